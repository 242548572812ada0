/* Softmax and log_softmax down columns: of a panel, or of a strip where the axis is too long. */
#ifndef LOOPS_SOFTMAX_SOFTMAX_COLUMNS_H
#define LOOPS_SOFTMAX_SOFTMAX_COLUMNS_H

#include "panels.h"

INLINE void put_columns(step s, column_extent rows, real *scores, result_of result, vec first,
                        vec second) {
    ROLLED
    for (size_t row = 0; row < rows.end; row += rows.stride)
        put_scratch(s, scores + row, result(fetch_scratch(s, scores + row), first, second));
}

INLINE void normalise_bundle(step s, column_extent rows, const lane_groups *groups, bool logarithm,
                             real *scores) {
    vec max = fetch_scratch(s, scores);
    ROLLED
    for (size_t row = rows.stride; row < rows.end; row += rows.stride)
        max = v_at_least(fetch_scratch(s, scores + row), max);
    score_columns c = {scores, fold_groups(max, groups, true), v_set(0)};
    if (logarithm) {
        vec sum = sum_of_few_rows(s, rows, lifted_term, &c);
        split_sum parts = split_off_maxima(sum, c.held);
        parts.maxima = fold_groups(parts.maxima, groups, false);
        parts.others = fold_groups(parts.others, groups, false);
        UNROLLED
        for (size_t k = 0; k < REGS; k++) {
            if (s.whole || k == 0)
                sum.r[k] = r_log_of_sum(parts.maxima.r[k], parts.others.r[k]);
        }
        put_columns(s, rows, scores, log_share, c.max, sum);
    } else {
        vec sum = fold_groups(sum_of_few_rows(s, rows, replace_by_weight, &c), groups, false);
        put_columns(s, rows, scores, flushed_share, v_div(v_set(1), sum), sum);
    }
}

OUTLINE void normalise_panels(const panel_plan *plan, bool logarithm, elem *y, const elem *x) {
    SCRATCH(scores, DEEPEST_PANEL * BUNDLE + LANES);
    FOR_EACH_PANEL (p, plan) {
        load_panel(scores, plan, &p, x);
        column_extent rows = {p.width, plan->depth * p.width};
        FOR_WHOLE_STEPS (s, 0, p.width)
            normalise_bundle(s, rows, &plan->groups, logarithm, scores);
        store_panel(y, plan, &p, scores);
    }
}

/* f64 has no permutes to fill a panel with. Where its columns fill no register, they are copied an
 * element at a time. Lanes past the last column repeat it. */
#ifdef TYPE_F64
INLINE bool suits_copied_columns(simdact_shape shape) {
    return shape.inner < LANES && shape.axis <= 2 * (size_t)PLAIN_STEPS;
}

OUTLINE void normalise_copied_columns(simdact_shape shape, bool logarithm, elem *y, const elem *x) {
    SCRATCH(scores, 2 * PLAIN_STEPS * LANES);
    const size_t slab = shape.axis * shape.inner, end = shape.outer * slab;
    for (size_t first = 0, column = 0; first < end;) {
        size_t top[LANES];
        for (size_t lane = 0; lane < LANES; lane++) {
            top[lane] = first < end ? first + column : end - slab + shape.inner - 1;
            column = column + 1 < shape.inner ? column + 1 : 0;
            first += column ? 0 : slab;
        }
        for (size_t i = 0; i < shape.axis * LANES; i++)
            scores[i] = x[top[i % LANES] + i / LANES * shape.inner];
        normalise_bundle((step){0, LANES, false}, (column_extent){LANES, shape.axis * LANES}, NULL,
                         logarithm, scores);
        for (size_t i = 0; i < shape.axis * LANES; i++)
            y[top[i % LANES] + i / LANES * shape.inner] = scores[i];
    }
}
#endif

/* ---- Strips ---- */

typedef struct {
    bool logarithm;
    elem *y;
    const elem *x;
    real *max, *held;
} strip_columns;

INLINE vec strip_score(step s, size_t row, const strip_columns *c) {
    return padded(s, fetch(s, c->x + row), -REAL_INFINITY);
}

INLINE vec weigh_strip(step s, size_t row, void *context) {
    const strip_columns *c = context;
    vec score = strip_score(s, row, c), max = fetch_scratch(s, c->max);
    if (c->logarithm) {
        vec held = fetch_scratch(s, c->held),
            term = hold_back_each(lifted_weight_of(score, max), &held);
        put_scratch(s, c->held, held);
        return term;
    }
    vec weight = weight_of(score, max);
    if (WEIGHTS_FIT_IN_Y)
        put(s, c->y + row, weight);
    return weight;
}

/* Merges the sums, and gives each lane its sum's inverse or logarithm. */
INLINE void find_factors(real *factors, real *sums, strip columns, const strip_columns *c) {
    real *maxima = c->held;
    if (c->logarithm) {
        FOR_EACH_REGISTER (s, columns.width) {
            split_sum parts = split_off_maxima(fetch_scratch(s, sums), fetch_scratch(s, c->held));
            put_scratch(s, maxima, parts.maxima);
            put_scratch(s, sums, parts.others);
        }
        merge_lanes(maxima, columns.period, columns.width, false);
    }
    merge_lanes(sums, columns.period, columns.width, false);
    FOR_EACH_REGISTER (s, columns.width) {
        reg sum = r_load_reals(sums + s.at);
        r_store_reals(factors + s.at, c->logarithm ? r_log_of_sum(r_load_reals(maxima + s.at), sum)
                                                   : r_div(r_set(1), sum));
    }
}

INLINE vec strip_result(step s, size_t row, const strip_columns *c, const real *factors,
                        const real *sums) {
    bool weights_wait = WEIGHTS_FIT_IN_Y && !c->logarithm;
    vec a = padded(s, fetch(s, (weights_wait ? c->y : c->x) + row), -REAL_INFINITY);
    vec factor = fetch_scratch(s, factors);
    if (c->logarithm)
        return log_share(a, fetch_scratch(s, c->max), factor);
    return flushed_share(WEIGHTS_FIT_IN_Y ? a : weight_of(a, fetch_scratch(s, c->max)), factor,
                         fetch_scratch(s, sums));
}

OUTLINE void normalise_strip(strip columns, bool logarithm, elem *y, const elem *x) {
    STRIP_LANES(max);
    STRIP_LANES(held);
    column_sums sums;
    strip_columns c = {logarithm, y, x, max, held};
    fill_lanes(max, columns.width, -REAL_INFINITY);
    for (size_t row = 0; row < columns.end; row += columns.stride) {
        size_t length = length_of_row(columns, row);
        FOR_EACH_STEP (s, length)
            put_scratch(s, max, v_at_least(strip_score(s, row, &c), fetch_scratch(s, max)));
    }
    merge_lanes(max, columns.period, columns.width, true);
    if (logarithm)
        fill_lanes(held, columns.width, 0);
    sum_down(&sums, columns, 1, weigh_strip, &c);
    real *factors = sums.excess;
    find_factors(factors, sums.sum, columns, &c);
    for (size_t row = 0; row < columns.end; row += columns.stride) {
        size_t length = length_of_row(columns, row);
        FOR_EACH_STEP (s, length)
            put(s, y + row, strip_result(s, row, &c, factors, sums.sum));
    }
}

#endif
