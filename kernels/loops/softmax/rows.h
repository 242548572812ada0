/* How rows are cut into registers, and how short ones are bundled.
 *
 * A row's body is its complete registers. What is left is taken as one more, the ragged register,
 * which overlaps the body if there is one. */
#ifndef LOOPS_SOFTMAX_ROWS_H
#define LOOPS_SOFTMAX_ROWS_H

#include "../folds.h"
#include "../sums.h"
#include "weights.h"

/* f64 and plain C do without the quickest paths, to keep the library small. */
#ifdef HAS_PERMUTES
#define IS_KEPT_SMALL false
#else
#define IS_KEPT_SMALL true
#endif

#define SCORE_CAPACITY (16384 / sizeof(real))

/* The scratch that a row of n takes. Its ragged register follows its body there. */
INLINE size_t slot_size(size_t n) { return round_up(n, LANES); }
INLINE size_t body_of(size_t n) { return n - n % LANES; }
INLINE bool is_ragged(size_t n) { return n % LANES != 0; }

/* As FOR_EACH_STEP, over the body of a row of n. */
#define FOR_BODY_STEPS(s, n)                                                                       \
    UNROLLED                                                                                       \
    for (int s##_in_tail = 0; s##_in_tail <= (REGS > 1); s##_in_tail++)                            \
        ROLLED                                                                                     \
    for (step s = s##_in_tail ? (step){(n) - (n) % BUNDLE, LANES, false} : first_whole_step(0);    \
         s.at + (s.whole ? BUNDLE : LANES) <= (n); s.at += s.whole ? BUNDLE : LANES)

/* The same, a register at a time. */
#define FOR_EACH_REGISTER(s, n)                                                                    \
    ROLLED                                                                                         \
    for (step s = {0, LANES, false}; s.at < (n); s.at += LANES)

INLINE step ragged_step(size_t n) {
    return n < LANES ? (step){0, n, false} : (step){n - LANES, LANES, false};
}

/* 0 in the ragged register's lanes that count, and -inf in those that repeat or lie past the end.
 */
INLINE reg ragged_filler(size_t n) {
#define SIXTEEN(a) a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a
    static const real fillers[] = {SIXTEEN(-REAL_INFINITY), SIXTEEN(0), SIXTEEN(-REAL_INFINITY)};
    return r_load_reals(fillers + (n < LANES ? 32 - n : 16 - LANES + n % LANES));
}

/* The ragged register `a`, with 0 in the lanes that do not count. */
INLINE vec counted_lanes(vec a, size_t n) {
    return v_zero_where(v_less(v_repeat(ragged_filler(n)), v_set(0)), a);
}

/* ---- Short rows ----
 *
 * A short row has too few registers to pay for a loop of its own, so a bundle takes one register
 * from each of REGS rows. LANES rows make a group, whose reductions share registers. In scratch, a
 * bundle of rows is a column of bundles. */

#define SHORT_ROW (IS_KEPT_SMALL ? 0 : LANES < 8 ? 16 * (size_t)LANES : SCORE_CAPACITY / 2 / LANES)

/* Rows that fill a bundle are quicker along their length, where their options allow. */
INLINE bool suits_pipeline(size_t n) { return n >= BUNDLE || n > SHORT_ROW; }

#define GROUP_ROOM (LANES + REGS) /* for a register of each row, and of its repeats */

/* Where a bundle's rows start, counted from its first. Past the end, the last row repeats. */
typedef struct {
    size_t start[REGS];
} row_bundle;

#define START_OF_ROW(k, last, stride) (smaller(k, last) * (stride))
INLINE row_bundle bundle_of(size_t rows_left, size_t stride) {
    if (USUALLY(rows_left >= REGS))
        return (row_bundle){EACH(START_OF_ROW, REGS, stride)};
    return (row_bundle){EACH(START_OF_ROW, rows_left - 1, stride)};
}

/* A group is reduced in whole bundles, so that a repeated row's numbers are right too. */
INLINE size_t rows_with_repeats(size_t count) { return smaller(round_up(count, REGS), LANES); }

#define NUMBER_OF_ROW(k, numbers) r_set((numbers)[k])
INLINE vec splat_across(const real *numbers) { return (vec){EACH(NUMBER_OF_ROW, numbers), true}; }

/* In these two, the step is one register long. */
#define STEP_OF_ROW(k, s, from, rows) r_load_up_to((from) + (rows).start[k] + (s).at, (s).left)
INLINE vec fetch_across(step s, const elem *from, row_bundle rows) {
    return (vec){EACH(STEP_OF_ROW, s, from, rows), true};
}

/* A row is written after its repeats, which in a flash step do not have its state. */
INLINE void put_across(step s, elem *to, row_bundle rows, vec a) {
    UNROLLED
    for (size_t k = 1; k <= REGS; k++)
        r_store_up_to(to + rows.start[REGS - k] + s.at, a.r[REGS - k], s.left);
}

/* The sum over a short row's registers. */
INLINE vec sum_across(step s, column_extent registers, column_term term, void *context) {
    if (SHORT_ROW > (size_t)PLAIN_STEPS * LANES)
        return sum_of_few_rows(s, registers, term, context);
    vec sum = v_set(0);
    ROLLED
    for (size_t at = 0; at < registers.end; at += registers.stride)
        sum = v_add(sum, term(s, at, context));
    return sum;
}

/* Leaves a register for each row, for sum_of_each or max_of_each. */
INLINE void keep_partials(reg *partial, vec a) {
    UNROLLED
    for (size_t k = 0; k < REGS; k++)
        partial[k] = a.r[k];
}

/* Stores the scores of a bundle of rows of n, and returns their maxima in lanes. */
INLINE vec gather_bundle(real *slot, size_t n, row_term score, void *context) {
    vec max = v_splat(-REAL_INFINITY);
    if (is_ragged(n)) {
        max = v_add(score(ragged_step(n), context), v_repeat(ragged_filler(n)));
        v_store_reals(slot + REGS * body_of(n), max);
    }
    FOR_EACH_REGISTER (s, body_of(n)) {
        vec a = score(s, context);
        v_store_reals(slot + REGS * s.at, a);
        max = v_at_least(a, max);
    }
    return max;
}

INLINE column_extent extent_of_bundle(size_t n) {
    return (column_extent){BUNDLE, REGS * slot_size(n)};
}

/* Columns of scores in scratch, which the two terms below weigh. */
typedef struct {
    real *scores;
    vec max;
    vec held; /* for log_softmax */
} score_columns;

INLINE vec replace_by_weight(step s, size_t row, void *context) {
    score_columns *c = context;
    vec weight = weight_of(fetch_scratch(s, c->scores + row), c->max);
    put_scratch(s, c->scores + row, weight);
    return weight;
}

INLINE vec lifted_term(step s, size_t row, void *context) {
    score_columns *c = context;
    return hold_back_each(lifted_weight_of(fetch_scratch(s, c->scores + row), c->max), &c->held);
}

/* `count` short rows of n in scratch, and where their results go. */
typedef struct {
    size_t count, n;
    real *scores;
    elem *y;
    size_t y_stride;
} short_group;

/* Turns the scores into weights, and returns each row's sum in its lane. */
OUTLINE reg weigh_short_rows(const short_group *group, reg maxima) {
    const short_group g = *group;
    reg partial[GROUP_ROOM];
    SCRATCH(max, LANES);
    r_store_reals(max, maxima);
    for (size_t i = 0; i < g.count; i += REGS) {
        score_columns c = {g.scores + i * slot_size(g.n), splat_across(max + i), v_set(0)};
        keep_partials(partial + i, sum_across(first_whole_step(0), extent_of_bundle(g.n),
                                              replace_by_weight, &c));
    }
    return sum_of_each(partial, rows_with_repeats(g.count));
}

/* A result from a step of scratch and two numbers of its row. */
typedef vec (*result_of)(vec a, vec first, vec second);

/* The ragged register goes first, so that the body overwrites the lanes that do not count. */
INLINE void put_short_rows(short_group g, result_of result, reg firsts, reg seconds) {
    SCRATCH(numbers, 2 * LANES);
    r_store_reals(numbers, firsts);
    r_store_reals(numbers + LANES, seconds);
    for (size_t i = 0; i < g.count; i += REGS) {
        const real *slot = g.scores + i * slot_size(g.n);
        elem *y = g.y + i * g.y_stride;
        row_bundle rows = bundle_of(g.count - i, g.y_stride);
        vec first = splat_across(numbers + i), second = splat_across(numbers + LANES + i);
        if (is_ragged(g.n))
            put_across(ragged_step(g.n), y, rows,
                       result(v_load_reals(slot + REGS * body_of(g.n)), first, second));
        FOR_EACH_REGISTER (s, body_of(g.n))
            put_across(s, y, rows, result(v_load_reals(slot + REGS * s.at), first, second));
    }
}

/* A short row's sum is never above SAFE_SUM. */
OUTLINE void put_short_shares(const short_group *group, reg inverses) {
    put_short_rows(*group, safe_share, inverses, inverses);
}

#endif
