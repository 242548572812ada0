/* The three passes over a row that fits in scratch: gathering its scores, weighing them, and
 * writing the results. Each pass is made for a group of rows before the next, so that their
 * reductions share registers, and one row's latency hides behind another's arithmetic. */
#ifndef LOOPS_SOFTMAX_ROWS_H
#define LOOPS_SOFTMAX_ROWS_H

#include "../folds.h"
#include "../sums.h"
#include "weights.h"

#define SCORE_CAPACITY (16384 / sizeof(real))

/* The scratch that a row of n takes. */
INLINE size_t slot_size(size_t n) { return round_up(n, LANES); }

/* How many rows of n make a group. Half the scratch leaves room in the cache for x and y. */
INLINE size_t rows_in_group(size_t n) {
    const size_t room = SCORE_CAPACITY / 2;
    return n <= room / LANES ? LANES : n >= room ? 1 : room / slot_size(n);
}

/* A row's body is its complete registers. */
INLINE size_t body_of(size_t n) { return n - n % LANES; }

/* As FOR_EACH_STEP, over the body of a row of n. */
#define FOR_BODY_STEPS(s, n)                                                                       \
    UNROLLED                                                                                       \
    for (int s##_in_tail = 0; s##_in_tail <= (REGS > 1); s##_in_tail++)                            \
        ROLLED                                                                                     \
    for (step s = s##_in_tail ? (step){(n) - (n) % BUNDLE, LANES, false} : first_whole_step(0);    \
         s.at + (s.whole ? BUNDLE : LANES) <= (n); s.at += s.whole ? BUNDLE : LANES)

/* What is left after the body is taken as one more register, which overlaps the body if there is
 * one. In scratch it follows the body. */
INLINE bool is_ragged(size_t n) { return n % LANES != 0; }

INLINE step ragged_step(size_t n) {
    return n < LANES ? (step){0, n, false} : (step){n - LANES, LANES, false};
}

/* 0 in the lanes of that register that count, and -inf in those that repeat or lie past the end. */
INLINE reg ragged_filler(size_t n) {
#define SIXTEEN(a) a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a
    static const real fillers[] = {SIXTEEN(-INFINITY), SIXTEEN(0), SIXTEEN(-INFINITY)};
    return r_load_reals(fillers + (n < LANES ? 32 - n : 16 - LANES + n % LANES));
}

/* bf16 converts faster if the lanes of a bundle may be shuffled. That suits a row whose scores and
 * results both do it. */
INLINE vec fetch_in_order(step s, const elem *from, bool shuffled) {
    return shuffled && s.whole ? v_load_shuffled(from + s.at) : fetch(s, from);
}

INLINE void put_in_order(step s, elem *to, vec a, bool shuffled) {
    if (shuffled && s.whole)
        v_store_shuffled(to + s.at, a, false);
    else
        put(s, to, a);
}

/* Stores the n scores that `score` gives, and returns their maximum in lanes. The scores may be
 * made from what the slot holds, which is why the ragged register is read first. */
INLINE reg gather_row(real *slot, size_t n, row_term score, void *context) {
    reg last = r_set(-REAL_INFINITY);
    if (is_ragged(n)) {
        last = r_add(score(ragged_step(n), context).r[0], ragged_filler(n));
        r_store_reals(slot + body_of(n), last);
    }
    reg max = last;
    FOR_BODY_STEPS (s, n) {
        vec a = score(s, context);
        put_scratch(s, slot, a);
        max = r_at_least(max_of_step(s, a), max);
    }
    return max;
}

/* Memory that the passes before and after the weighing will want. They have too little arithmetic
 * to hide the wait, so the weighing asks for it. */
typedef struct {
    const elem *next_input, *output;
} wanted_soon;

typedef struct {
    real *slot;
    real max;
    wanted_soon memory;
    reg held; /* for log_softmax */
} row_weights;

INLINE vec fetch_to_weigh(step s, const row_weights *row) {
    prefetch_step(s, row->memory.next_input, 0);
    prefetch_step(s, row->memory.output, 0);
    return fetch_scratch(s, row->slot);
}

INLINE vec replace_by_weight(step s, void *context) {
    row_weights *row = context;
    vec weight = weight_of(fetch_to_weigh(s, row), v_splat(row->max));
    put_scratch(s, row->slot, weight);
    return weight;
}

/* Turns the scores into weights, and returns their sum in lanes. */
INLINE reg weigh_row(real *slot, size_t n, real max, wanted_soon memory) {
    row_weights row = {slot, max, memory, r_set(0)};
    return sum_along(slot_size(n), false, replace_by_weight, &row);
}

/* A result from a step of scratch and two numbers of its row. */
typedef vec (*result_of)(vec a, vec first, vec second);

/* The ragged register goes first, so that the body overwrites the lanes that do not count. */
INLINE void put_row(elem *y, const real *slot, size_t n, bool shuffled, result_of result,
                    real first, real second) {
    if (is_ragged(n)) {
        vec last = v_repeat(r_load_reals(slot + body_of(n)));
        put(ragged_step(n), y, result(last, v_splat(first), v_splat(second)));
    }
    FOR_BODY_STEPS (s, n)
        put_in_order(s, y, result(fetch_scratch(s, slot), v_splat(first), v_splat(second)),
                     shuffled);
}

INLINE vec safe_share(vec weight, vec inverse, vec sum MAYBE_UNUSED) {
    return v_mul(weight, inverse);
}

INLINE void put_shares(elem *y, const real *slot, size_t n, bool shuffled, real inverse, real sum) {
    if (USUALLY(sum <= SAFE_SUM))
        put_row(y, slot, n, shuffled, safe_share, inverse, sum);
    else
        put_row(y, slot, n, shuffled, flushed_share, inverse, sum);
}

#endif
