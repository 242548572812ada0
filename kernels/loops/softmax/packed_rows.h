/* Rows of up to three registers, and small slabs, which stay packed in scratch. Only their
 * reductions go a row at a time, so the other steps fill every lane. */
#ifndef LOOPS_SOFTMAX_PACKED_ROWS_H
#define LOOPS_SOFTMAX_PACKED_ROWS_H

#include "simdact.h"

#include "rows.h"

#define PACKED_ROW (LANES > 1 ? 3 * (size_t)LANES : 0)
#define PACKED_BLOCK (4096 / sizeof(real))

/* The two blocks are half a page out of step. Otherwise each store to one would look to the CPU
 * like the source of the next load from the other. */
#define PACKED_BLOCKS(first, second)                                                               \
    SCRATCH(first, PACKED_BLOCK * 5 / 2 + LANES);                                                  \
    real *second = first + PACKED_BLOCK * 3 / 2

/* The elements in a block of whole rows. */
INLINE size_t packed_length(size_t n) { return (unsigned)PACKED_BLOCK / (unsigned)n * n; }

/* A row has `whole` elements before its last register. That register runs on into the next row,
 * which then overwrites it. */
INLINE void spread_by_registers(real *to, const real *from, size_t count, size_t n, size_t whole,
                                bool largest) {
    const reg_mask last = r_first_lanes(n - whole);
    for (size_t at = 0; at < count; at += n) {
        reg lanes = r_load_reals(from + at + whole);
        lanes = largest ? r_select(last, lanes, r_set(-REAL_INFINITY)) : r_keep_where(last, lanes);
        UNROLLED
        for (size_t i = 0; i < whole; i += LANES)
            lanes = r_combine(lanes, r_load_reals(from + at + i), largest);
        reg total = r_set(largest ? r_max_of_lanes(lanes) : r_sum_of_lanes(lanes));
        UNROLLED
        for (size_t i = 0; i <= whole; i += LANES)
            r_store_reals(to + at + i, total);
    }
}

/* Gives each of `count` elements the sum or the maximum of its row of n. */
INLINE void spread_reductions(real *to, const real *from, size_t count, size_t n, bool largest) {
    if (n <= LANES)
        spread_by_registers(to, from, count, n, 0, largest);
    else if (n <= 2 * (size_t)LANES)
        spread_by_registers(to, from, count, n, LANES, largest);
    else
        spread_by_registers(to, from, count, n, 2 * (size_t)LANES, largest);
}

/* This many rows are what sum_of_few_rows can take. */
INLINE bool can_be_packed(simdact_shape shape) {
    return shape.axis <= (size_t)PLAIN_STEPS * PLAIN_STEPS &&
           shape.axis * shape.inner <= PACKED_BLOCK;
}

INLINE vec packed_term(step s, size_t row, void *slab) {
    return fetch_scratch(s, (const real *)slab + row);
}

/* The same down the columns of slabs. A row's last register runs on into the next row, so it goes
 * first, and is overwritten there. */
OUTLINE void spread_sums_down(real *to, const real *from, size_t count, column_extent rows) {
    for (size_t first = 0; first < count; first += rows.end) {
        for (size_t column = slot_size(rows.stride); column > 0; column -= LANES) {
            const step s = {first + column - LANES, LANES, false};
            reg sum = sum_of_few_rows(s, rows, packed_term, (void *)from).r[0];
            ROLLED
            for (size_t row = 0; row < rows.end; row += rows.stride)
                r_store_reals(to + s.at + row, sum);
        }
    }
}

OUTLINE void spread_sums(real *to, const real *from, size_t count, size_t n) {
    spread_reductions(to, from, count, n, false);
}

/* Softmax, for f64, whose exponentials are too dear to spend on padding. */
OUTLINE void normalise_packed_rows(size_t rows, size_t n, elem *y, const elem *x) {
    PACKED_BLOCKS(values, reduced);
    const size_t block = packed_length(n), total = rows * n;
    for (size_t first = 0; first < total; first += block) {
        size_t count = smaller(block, total - first);
        r_store_reals(values + count, r_set(0));
        r_store_reals(reduced + count, r_set(1));
        FOR_EACH_STEP (s, count)
            put_scratch(s, values, fetch(s, x + first));
        spread_reductions(reduced, values, count, n, true);
        FOR_EACH_STEP (s, count) {
            vec score = padded(s, fetch_scratch(s, values), -REAL_INFINITY);
            put_scratch(s, values, weight_of(score, fetch_scratch(s, reduced)));
        }
        spread_sums(reduced, values, count, n);
        FOR_EACH_STEP (s, count)
            put(s, y + first, v_div(fetch_scratch(s, values), fetch_scratch(s, reduced)));
    }
}

#endif
