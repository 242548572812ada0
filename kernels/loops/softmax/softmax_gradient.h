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

INLINE void packed_rows_gradient(size_t rows, size_t n, gradient_buffers all) {
    PACKED_BLOCKS(terms, sums);
    const size_t block = packed_length(n), total = rows * n;
    for (size_t first = 0; first < total; first += block) {
        size_t count = smaller(block, total - first);
        gradient_buffers b = moved_on(all, first);
        r_store_reals(terms + count, r_set(0));
        r_store_reals(sums + count, r_set(0));
        FOR_EACH_STEP (s, count)
            put_scratch(s, terms, term_along(s, &b));
        spread_sums(sums, terms, count, n);
        FOR_EACH_STEP (s, count)
            put(s, b.dx, gradient_at(s, b, fetch_scratch(s, sums)));
    }
}

/* ---- Panels ---- */

/* There are two at once. */
#define DEEPEST_GRADIENT_PANEL (DEEPEST_PANEL / 2)

typedef struct {
    bool logarithm;
    real *y, *dy;
} gradient_panels;

INLINE vec panel_term(step s, size_t row, void *context) {
    const gradient_panels *c = context;
    return gradient_term(c->logarithm, fetch_scratch(s, c->y + row), fetch_scratch(s, c->dy + row));
}

OUTLINE void panels_gradient(const panel_plan *plan, gradient_buffers b) {
    SCRATCH(y, DEEPEST_GRADIENT_PANEL * BUNDLE + LANES);
    SCRATCH(dy, DEEPEST_GRADIENT_PANEL * BUNDLE + LANES);
    gradient_panels c = {b.logarithm, y, dy};
    FOR_EACH_PANEL (p, plan) {
        load_panel(y, plan, &p, b.y, 0);
        load_panel(dy, plan, &p, b.dy, 0);
        column_extent rows = {p.width, plan->depth * p.width};
        FOR_WHOLE_STEPS (s, 0, p.width) {
            vec sum = fold_groups(sum_of_few_rows(s, rows, panel_term, &c), &plan->groups, false);
            ROLLED
            for (size_t row = 0; row < rows.end; row += rows.stride)
                put_scratch(s, dy + row,
                            gradient_given_sum(b.logarithm, fetch_scratch(s, y + row),
                                               fetch_scratch(s, dy + row), sum));
        }
        store_panel(b.dx, plan, &p, dy);
    }
}

/* ---- Wide slabs ---- */

/* Whether a step's columns can be finished while they are in the nearest cache. Many rows are too
 * many streams for memory, and at a multiple of 2 KiB apart they share too few of the cache's sets.
 */
INLINE bool columns_stay_near(simdact_shape shape) {
    size_t stride = shape.inner * sizeof(elem);
    bool small =
        shape.axis <= DEEPEST_GRADIENT_PANEL && shape.axis * stride <= 1 << 20 && stride % 2048;
    if (shape.inner <
        2 * BUNDLE) /* Without panels, only a few rows are worth the part registers. */
        return IS_KEPT_SMALL && (shape.axis <= PLAIN_STEPS || (small && shape.inner >= LANES));
    return shape.axis <= PLAIN_STEPS || small;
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

/* Without panels, columns that fill no register are quicker one element at a time. */
#ifdef TYPE_F64
OUTLINE void few_columns_gradient(simdact_shape shape, elem *dx, const elem *y, const elem *dy) {
    const size_t slab = shape.axis * shape.inner;
    for (size_t first = 0; first < shape.outer * slab; first += slab) {
        for (size_t top = first; top < first + shape.inner; top++) {
            real sum = 0;
            for (size_t at = top; at < first + slab; at += shape.inner)
                sum += y[at] * dy[at];
            for (size_t at = top; at < first + slab; at += shape.inner)
                dx[at] = y[at] * (dy[at] - sum);
        }
    }
}
#endif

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

INLINE void shape_gradient(simdact_shape shape, gradient_buffers b) {
    panel_plan plan;
    bool many_to_a_register = !IS_KEPT_SMALL && LANES > 8 && is_tiny(shape.axis);
    if (shape.inner == 1 && shape.axis <= PACKED_ROW && !many_to_a_register) {
        packed_rows_gradient(shape.outer, shape.axis, b);
    } else if (shape.inner == 1 && shape.axis > PACKED_ROW) {
        rows_gradient(shape.outer, shape.axis, b);
#ifdef TYPE_F64
    } else if (!b.logarithm && shape.inner < LANES && shape.axis <= PLAIN_STEPS) {
        few_columns_gradient(shape, b.dx, b.y, b.dy);
#endif
    } else if (!b.logarithm && columns_stay_near(shape)) {
        /* log_softmax's is bound by its exponentials, in any order. */
        near_columns_gradient(shape, b.dx, b.y, b.dy);
    } else if (suits_panels(shape) && plan_panels(&plan, shape, DEEPEST_GRADIENT_PANEL)) {
        panels_gradient(&plan, b);
    } else {
        FOR_EACH_STRIP (at, shape)
            strip_gradient(strip_at(at, shape), moved_on(b, at.slab + at.column));
    }
}

/* A copy for each function keeps the choice out of the loops. */
static void run_softmax_gradient(simdact_shape shape, bool logarithm, void *dx, const void *y,
                                 const void *dy) {
    if (logarithm)
        shape_gradient(shape, (gradient_buffers){true, dx, y, dy});
    else
        shape_gradient(shape, (gradient_buffers){false, dx, y, dy});
    leave_vector_code();
}

#endif
