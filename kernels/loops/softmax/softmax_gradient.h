/* The gradients of softmax, y (dy - sum(y dy)), and of log_softmax, dy - e^y sum(dy). */
#ifndef LOOPS_SOFTMAX_SOFTMAX_GRADIENT_H
#define LOOPS_SOFTMAX_SOFTMAX_GRADIENT_H

#include "../../base/softmax_job.h"
#include "softmax_short.h"

INLINE vec gradient_term(step s, bool logarithm, const elem *y, const elem *dy) {
    return logarithm ? fetch(s, dy) : v_mul(fetch(s, y), fetch(s, dy));
}

INLINE vec gradient_given_sum(bool logarithm, vec y, vec dy, vec sum) {
    return logarithm ? v_fnma(exp_of_any(y), sum, dy) : v_mul(y, v_sub(dy, sum));
}

INLINE void put_gradient(step s, bool logarithm, elem *dx, const elem *y, const elem *dy, vec sum) {
    put(s, dx, gradient_given_sum(logarithm, fetch(s, y), fetch(s, dy), sum));
}

INLINE void strip_gradient(strip columns, bool logarithm, elem *dx, const elem *y, const elem *dy) {
    column_sums sums;
    SUM_COLUMNS(sums, s, row, columns, 8, gradient_term(s, logarithm, y + row, dy + row))
    FOR_STRIP(s, row, columns,
              put_gradient(s, logarithm, dx + row, y + row, dy + row, fetch_scratch(s, sums.sum)))
}

#define FEW_ROWS 8

/* Whether a step's columns can be finished while they are in the nearest cache. Many rows are too
 * many streams for memory, and at a multiple of 2 KiB apart they share too few of the cache's sets.
 */
INLINE bool columns_stay_near(simdact_shape shape) {
    size_t stride = shape.inner * sizeof(elem);
    bool small =
        shape.axis <= 4 * (size_t)FEW_ROWS && shape.axis * stride <= 1 << 20 && stride % 2048;
    return shape.inner >= 2 * BUNDLE && (shape.axis <= FEW_ROWS || small);
}

/* So short a sum is within its bound when taken in two levels. */
INLINE void columns_gradient(step s, simdact_shape shape, elem *dx, const elem *y, const elem *dy) {
    size_t end = shape.axis * shape.inner;
    vec total = v_set(0);
    for (size_t row = 0; row < end;) {
        vec sum = v_set(0);
        ROLLED
        for (size_t stop = smaller(row + FEW_ROWS * shape.inner, end); row < stop;
             row += shape.inner)
            sum = v_add(sum, gradient_term(s, false, y + row, dy + row));
        total = v_add(total, sum);
    }
    ROLLED
    for (size_t row = 0; row < end; row += shape.inner)
        put_gradient(s, false, dx + row, y + row, dy + row, total);
}

INLINE void row_gradient(size_t n, bool logarithm, elem *dx, const elem *y, const elem *dy) {
    running_sum total = empty_sum();
    ADD_ROW(total, s, from, n, gradient_term(s, logarithm, y + from, dy + from))
    real sum = row_total(total);
    FOR_EACH_STEP (s, n)
        put_gradient(s, logarithm, dx, y, dy, v_splat(sum));
}

/* Gives each of `count` elements the sum of its row. */
INLINE void spread_row_sums(short_row row, size_t count, real *sums, const real *terms) {
    for (size_t at = 0; at < count; at += row.n) {
        reg sum = r_set(short_row_sum(row, terms + at));
        /* The last register runs on into the next row, which then overwrites it. */
        ROLLED
        for (size_t i = 0; i <= row.body; i += LANES)
            r_store_reals(sums + at + i, sum);
    }
}

/* Packed in scratch, as softmax_short.h does. */
INLINE void short_rows_gradient(size_t rows, size_t n, bool logarithm, elem *dx, const elem *y,
                                const elem *dy) {
    TWO_BLOCKS(terms, sums);
    size_t block = SHORT_BLOCK / n * n, total = rows * n;
    for (size_t first = 0; first < total; first += block) {
        size_t count = smaller(block, total - first);
        FOR_EACH_STEP (s, count)
            put_scratch(s, terms, gradient_term(s, logarithm, y + first, dy + first));
        WITH_SHORT_ROW(row, n, spread_row_sums(row, count, sums, terms))
        FOR_EACH_STEP (s, count)
            put_gradient(s, logarithm, dx + first, y + first, dy + first, fetch_scratch(s, sums));
    }
}

INLINE void shape_gradient(simdact_shape shape, bool logarithm, elem *dx, const elem *y,
                           const elem *dy) {
    size_t n = shape.axis, slab = n * shape.inner;
    /* log_softmax's is bound by its exponentials, in any order. */
    if (!logarithm && columns_stay_near(shape)) {
        for (size_t at = 0; at < shape.outer * slab; at += slab)
            FOR_EACH_STEP (s, shape.inner)
                columns_gradient(s, shape, dx + at, y + at, dy + at);
    } else if (shape.inner > 1) {
        for (size_t at = 0; at < shape.outer * slab; at += slab) {
            for (size_t i = at; i < at + shape.inner;) {
                strip columns = strip_from(n, shape.inner, i - at);
                strip_gradient(columns, logarithm, dx + i, y + i, dy + i);
                i += columns.period;
            }
        }
    } else if (n <= SHORT_ROW) {
        short_rows_gradient(shape.outer, n, logarithm, dx, y, dy);
    } else {
        for (size_t at = 0; at < shape.outer * n; at += n)
            row_gradient(n, logarithm, dx + at, y + at, dy + at);
    }
}

/* A copy for each function keeps the choice out of the loops. */
static void run_softmax_gradient(simdact_shape shape, bool logarithm, void *dx, const void *y,
                                 const void *dy) {
    if (logarithm)
        shape_gradient(shape, true, dx, y, dy);
    else
        shape_gradient(shape, false, dx, y, dy);
    leave_vector_code();
}

#endif
