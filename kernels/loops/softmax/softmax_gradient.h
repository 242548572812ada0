/* The gradients of softmax, y (dy - sum(y dy)), and of log_softmax, dy - e^y sum(dy). */
#ifndef LOOPS_SOFTMAX_SOFTMAX_GRADIENT_H
#define LOOPS_SOFTMAX_SOFTMAX_GRADIENT_H

#include "packed_rows.h"
#include "panels.h"

INLINE vec gradient_term(bool logarithm, vec y, vec dy) { return logarithm ? dy : v_mul(y, dy); }

INLINE vec gradient_given_sum(bool logarithm, vec y, vec dy, vec sum) {
    return logarithm ? v_fnma(exp_of_any(without_deep_masks(y)), sum, dy)
                     : v_mul(y, v_sub(dy, sum));
}

typedef struct {
    bool logarithm;
    elem *dx;
    const elem *y, *dy;
} gradient_buffers;

INLINE gradient_buffers moved_on(gradient_buffers b, size_t elements) {
    return (gradient_buffers){b.logarithm, b.dx + elements, b.y + elements, b.dy + elements};
}

INLINE vec term_down(step s, size_t row, void *context) {
    const gradient_buffers *b = context;
    vec dy = fetch(s, b->dy + row);
    return gradient_term(b->logarithm, b->logarithm ? dy : fetch(s, b->y + row), dy);
}

INLINE vec term_along(step s, void *context) { return term_down(s, 0, context); }

INLINE vec gradient_at(step s, gradient_buffers b, vec sum) {
    return gradient_given_sum(b.logarithm, fetch(s, b.y), fetch(s, b.dy), sum);
}

/* ---- Rows ---- */

INLINE reg sum_of_row(size_t n, gradient_buffers b) {
    reg sum = sum_along(body_of(n), false, term_along, &b);
    return is_ragged(n) ? r_add(sum, counted_lanes(term_along(ragged_step(n), &b), n).r[0]) : sum;
}

/* The ragged register overlaps the body, so it is read before that is written. */
INLINE void put_row_gradient(size_t n, gradient_buffers b, vec sum) {
    vec last = is_ragged(n) ? gradient_at(ragged_step(n), b, sum) : sum;
    FOR_BODY_STEPS (s, n)
        put(s, b.dx, gradient_at(s, b, sum));
    if (is_ragged(n))
        put(ragged_step(n), b.dx, last);
}

/* The next row's sum is started first, so that nothing waits for this one's reduction. A long row
 * goes alone, since two would crowd the nearest cache. */
INLINE void rows_gradient(size_t rows, size_t n, gradient_buffers b) {
    const size_t lag = n * sizeof(elem) <= 2048;
    real sum = 0;
    for (size_t i = 0; i < rows + lag; i++) {
        real next = i < rows ? r_sum_of_lanes(sum_of_row(n, moved_on(b, i * n))) : 0;
        if (i >= lag)
            put_row_gradient(n, moved_on(b, (i - lag) * n), v_splat(lag ? sum : next));
        sum = next;
    }
}

/* ---- Small slabs ---- */

INLINE void packed_gradient(simdact_shape shape, gradient_buffers all) {
    PACKED_BLOCKS(terms, sums);
    const size_t slab = shape.axis * shape.inner;
    const size_t block = packed_length(slab), total = shape.outer * slab;
    for (size_t first = 0; first < total; first += block) {
        size_t count = smaller(block, total - first);
        gradient_buffers b = moved_on(all, first);
        r_store_reals(terms + count, r_set(0));
        r_store_reals(sums + count, r_set(0));
        FOR_EACH_STEP (s, count)
            put_scratch(s, terms, term_along(s, &b));
        if (shape.inner == 1)
            spread_sums(sums, terms, count, shape.axis);
        else
            spread_sums_down(sums, terms, count, (column_extent){shape.inner, slab});
        FOR_EACH_STEP (s, count)
            put(s, b.dx, gradient_at(s, b, fetch_scratch(s, sums)));
    }
}

/* ---- Wide slabs ---- */

/* Whether a step's columns can be finished while they are in the nearest cache. Many rows are too
 * many streams for memory, and at a multiple of 2 KiB apart they share too few of the cache's sets.
 */
INLINE bool columns_stay_near(simdact_shape shape) {
    size_t stride = shape.inner * sizeof(elem);
    bool small = shape.axis <= 32 && shape.axis * stride <= 1 << 20 && stride % 2048;
    return shape.inner >= BUNDLE && (shape.axis <= PLAIN_STEPS || small);
}

OUTLINE void near_columns_gradient(simdact_shape shape, elem *dx, const elem *y, const elem *dy) {
    gradient_buffers b = {false, dx, y, dy};
    column_extent rows = {shape.inner, shape.axis * shape.inner};
    for (size_t i = 0; i < shape.outer; i++, b = moved_on(b, rows.end)) {
        FOR_EACH_STEP (s, shape.inner) {
            vec sum = sum_of_few_rows(s, rows, term_down, &b);
            ROLLED
            for (size_t row = 0; row < rows.end; row += rows.stride)
                put(s, b.dx + row, gradient_at(s, moved_on(b, row), sum));
        }
    }
}

INLINE void strip_gradient(strip columns, gradient_buffers b) {
    column_sums sums;
    sum_down(&sums, columns, PLAIN_STEPS, term_down, &b);
    merge_lanes(sums.sum, columns.period, columns.width, false);
    for (size_t row = 0; row < columns.end; row += columns.stride) {
        size_t length = length_of_row(columns, row);
        FOR_EACH_STEP (s, length)
            put(s, b.dx + row, gradient_at(s, moved_on(b, row), fetch_scratch(s, sums.sum)));
    }
}

INLINE bool goes_along_rows(simdact_shape shape) {
    return shape.inner == 1 && shape.axis > PACKED_ROW;
}

INLINE void shape_gradient(simdact_shape shape, gradient_buffers b) {
    if (goes_along_rows(shape)) {
        rows_gradient(shape.outer, shape.axis, b);
    } else if (!b.logarithm && columns_stay_near(shape)) {
        /* log_softmax's is bound by its exponentials, in any order. */
        near_columns_gradient(shape, b.dx, b.y, b.dy);
    } else if (can_be_packed(shape)) {
        packed_gradient(shape, b);
    } else {
        FOR_EACH_STRIP (at, shape)
            strip_gradient(strip_at(at, shape), moved_on(b, at.slab + at.column));
    }
}

/* A copy for each function keeps the choice out of the loops, where clang would compute both sides,
 * and the unused one may raise a flag. */
static void run_softmax_gradient(simdact_shape shape, bool logarithm, void *dx, const void *y,
                                 const void *dy) {
    if (logarithm)
        shape_gradient(shape, (gradient_buffers){true, dx, y, dy});
    else
        shape_gradient(shape, (gradient_buffers){false, dx, y, dy});
    leave_vector_code();
}

#endif
