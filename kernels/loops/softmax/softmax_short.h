/* Short rows. A block of them is packed in scratch, so the exponentials fill every lane and run
 * apart from the reductions. A row's last register overlaps the one before, in place of a tail. */
#ifndef LOOPS_SOFTMAX_SOFTMAX_SHORT_H
#define LOOPS_SOFTMAX_SOFTMAX_SHORT_H

#include "weights.h"

#define SHORT_ROW (8 * BUNDLE < SAFE_SUM ? 8 * BUNDLE : SAFE_SUM)
#define SHORT_BLOCK (4096 / sizeof(real))

/* Two blocks, whose addresses differ by half a page. Just over a whole page apart, each store to
 * one would look to the CPU like the source of the next load from the other, which can triple the
 * time. */
#define TWO_BLOCKS(first, second)                                                                  \
    SCRATCH(first, SHORT_BLOCK * 5 / 2 + LANES);                                                   \
    real *second = first + SHORT_BLOCK * 3 / 2

/* The rows' length, as whole registers and then a last one with these lanes. */
typedef struct {
    size_t n, body;
    reg_mask last;
} short_row;

INLINE short_row short_row_of(size_t n, size_t body) {
    return (short_row){n, body, r_first_lanes(n - body)};
}

/* Runs the statement with `row`. Rows of one or two registers get their own copies of it, in which
 * the loops along a row vanish. */
#define WITH_SHORT_ROW(row, n, ...)                                                                \
    if (LANES > 1 && (n) <= LANES) {                                                               \
        short_row row = short_row_of(n, 0);                                                        \
        __VA_ARGS__;                                                                               \
    } else if (LANES > 1 && (n) <= 2 * (size_t)LANES) {                                            \
        short_row row = short_row_of(n, LANES);                                                    \
        __VA_ARGS__;                                                                               \
    } else {                                                                                       \
        short_row row = short_row_of(n, ((n)-1) / LANES * LANES);                                  \
        __VA_ARGS__;                                                                               \
    }

INLINE real short_row_sum(short_row row, const real *from) {
    reg sum = r_keep_where(row.last, r_load_reals(from + row.body));
    size_t i = 0;
    if (row.body >= BUNDLE) {
        vec sums = v_load_reals(from);
        ROLLED
        for (i = BUNDLE; i + BUNDLE <= row.body; i += BUNDLE)
            sums = v_add(sums, v_load_reals(from + i));
        ROLLED
        for (; i < row.body; i += LANES)
            sum = r_add(sum, r_load_reals(from + i));
        sum = r_add(sum, v_sum_of_regs(sums));
    }
    ROLLED
    for (; i < row.body; i += LANES)
        sum = r_add(sum, r_load_reals(from + i));
    return r_sum_of_lanes(sum);
}

/* As FOR_EACH_STEP, for a row of at least LANES. */
#define FOR_OVERLAPPING_STEPS(s, row, ...)                                                         \
    do {                                                                                           \
        step s = {0, LANES, true};                                                                 \
        if ((row).body > LANES) {                                                                  \
            ROLLED                                                                                 \
            for (; s.at + BUNDLE <= (row).n; s.at += BUNDLE)                                       \
                __VA_ARGS__;                                                                       \
        }                                                                                          \
        s.whole = false;                                                                           \
        ROLLED                                                                                     \
        for (; s.at < (row).body; s.at += LANES)                                                   \
            __VA_ARGS__;                                                                           \
        if (s.at == (row).body) {                                                                  \
            s.at = (row).n - LANES;                                                                \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
    } while (0)

INLINE reg max_of_step(step s, vec a) { return s.whole ? v_max_of_regs(a) : a.r[0]; }

INLINE void subtract_row_max(short_row row, real *to, const elem *x) {
    reg max = r_set(-REAL_INFINITY);
    if (row.body == 0 && row.n < LANES) {
        reg few = r_load_part(x, row.n);
        r_store_reals(to, r_sub(few, r_set(r_max_of_lanes(r_select(row.last, few, max)))));
        return;
    }
    FOR_OVERLAPPING_STEPS(s, row, max = r_at_least(max_of_step(s, fetch(s, x)), max));
    vec shift = v_splat(r_max_of_lanes(max));
    FOR_OVERLAPPING_STEPS(s, row, put_scratch(s, to, v_sub(fetch(s, x), shift)));
}

/* y = from factor + offset */
INLINE void put_short_row(short_row row, elem *y, const real *from, real factor, real offset) {
    if (row.body == 0 && row.n < LANES)
        r_store_part(y, r_fma(r_load_reals(from), r_set(factor), r_set(offset)), row.n);
    else
        FOR_OVERLAPPING_STEPS(
            s, row, put(s, y, v_fma(fetch_scratch(s, from), v_splat(factor), v_splat(offset))));
}

INLINE void subtract_row_maxima(short_row row, size_t rows, real *to, const elem *x) {
    for (size_t at = 0; at < rows * row.n; at += row.n)
        subtract_row_max(row, to + at, x + at);
}

INLINE void sum_short_rows(short_row row, size_t rows, real *sums, const real *from) {
    for (size_t i = 0; i < rows; i++, from += row.n)
        sums[i] = short_row_sum(row, from);
}

INLINE void put_short_rows(short_row row, size_t rows, bool logarithm, elem *y, const real *from,
                           const real *sums) {
    for (size_t i = 0; i < rows; i++, y += row.n, from += row.n)
        put_short_row(row, y, from, logarithm ? 1 : 1 / sums[i], logarithm ? -sums[i] : 0);
}

OUTLINE void weigh_shifted(real *weights, const real *shifted, size_t n, upcoming soon) {
    FOR_EACH_STEP (s, n)
        keep_weight(s, 0, weights, (gathered){shifted, shifted}, (weighing){0, false}, soon);
}

static void normalise_short_rows(size_t rows, size_t n, bool logarithm, elem *y, const elem *x) {
    TWO_BLOCKS(shifted, weights);
    SCRATCH(sums, SHORT_BLOCK);
    for (size_t block = SHORT_BLOCK / n; rows; rows -= block, x += block * n, y += block * n) {
        block = smaller(block, rows);
        WITH_SHORT_ROW(row, n, subtract_row_maxima(row, block, shifted, x))
        upcoming soon = {rows >= 2 * block ? x + block * n : x, y};
        weigh_shifted(weights, shifted, block * n, soon);
        WITH_SHORT_ROW(row, n, sum_short_rows(row, block, sums, weights))
        if (logarithm)
            take_logarithms(sums, sums, block);
        WITH_SHORT_ROW(
            row, n, put_short_rows(row, block, logarithm, y, logarithm ? shifted : weights, sums))
    }
}

#endif
