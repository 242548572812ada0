/* Softmax and log_softmax down columns: of a panel, or of a strip where the axis is too long. */
#ifndef LOOPS_SOFTMAX_SOFTMAX_COLUMNS_H
#define LOOPS_SOFTMAX_SOFTMAX_COLUMNS_H

#include "panels.h"
#include "softmax_rows.h"

typedef struct {
    real *scores;
    vec max, held;
} panel_columns;

INLINE vec panel_weight(step s, size_t row, void *context) {
    panel_columns *c = context;
    vec weight = weight_of(fetch_scratch(s, c->scores + row), c->max);
    put_scratch(s, c->scores + row, weight);
    return weight;
}

INLINE vec panel_lifted_term(step s, size_t row, void *context) {
    panel_columns *c = context;
    return hold_back_each(lifted_weight_of(fetch_scratch(s, c->scores + row), c->max), &c->held);
}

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
    panel_columns c = {scores, fold_groups(max, groups, true), v_set(0)};
    if (logarithm) {
        vec sum = sum_of_few_rows(s, rows, panel_lifted_term, &c);
        split_sum parts = split_off_maxima(sum, c.held);
        parts.maxima = fold_groups(parts.maxima, groups, false);
        parts.others = fold_groups(parts.others, groups, false);
        put_columns(s, rows, scores, log_share, c.max, log_of_sum(parts));
    } else {
        vec sum = fold_groups(sum_of_few_rows(s, rows, panel_weight, &c), groups, false);
        put_columns(s, rows, scores, flushed_share, v_div(v_set(1), sum), sum);
    }
}

OUTLINE void normalise_panels(const panel_plan *plan, bool logarithm, elem *y, const elem *x) {
    SCRATCH(scores, DEEPEST_PANEL * BUNDLE + LANES);
    FOR_EACH_PANEL (p, plan) {
        load_panel(scores, plan, &p, x, -REAL_INFINITY);
        column_extent rows = {p.width, plan->depth * p.width};
        FOR_WHOLE_STEPS (s, 0, p.width)
            normalise_bundle(s, rows, &plan->groups, logarithm, scores);
        store_panel(y, plan, &p, scores);
    }
}

/* ---- Strips ---- */

typedef struct {
    elem *y;
    const elem *x;
    real *max, *held;
} strip_columns;

INLINE vec strip_score(step s, size_t row, const strip_columns *c) {
    return padded(s, fetch(s, c->x + row), -REAL_INFINITY);
}

INLINE vec strip_weight(step s, size_t row, void *context) {
    strip_columns *c = context;
    vec weight = weight_of(strip_score(s, row, c), fetch_scratch(s, c->max));
    if (WEIGHTS_FIT_IN_Y)
        put(s, c->y + row, weight);
    return weight;
}

INLINE vec strip_lifted_term(step s, size_t row, void *context) {
    strip_columns *c = context;
    vec weight = lifted_weight_of(strip_score(s, row, c), fetch_scratch(s, c->max));
    vec held = fetch_scratch(s, c->held), term = hold_back_each(weight, &held);
    put_scratch(s, c->held, held);
    return term;
}

/* The work that is done once for each column takes a register at a time, to keep it small. */
#define FOR_EACH_REGISTER(s, n)                                                                    \
    ROLLED                                                                                         \
    for (step s = {0, LANES, false}; s.at < (n); s.at += LANES)

INLINE void finish_softmax_strip(strip columns, strip_columns c, column_sums *sums) {
    real *inverse = sums->excess;
    sum_down(sums, columns, 1, strip_weight, &c);
    merge_lanes(sums->sum, columns.period, columns.width, false);
    FOR_EACH_REGISTER (s, columns.width)
        put_scratch(s, inverse, v_div(v_set(1), fetch_scratch(s, sums->sum)));
    for (size_t row = 0; row < columns.end; row += columns.stride) {
        size_t length = length_of_row(columns, row);
        FOR_EACH_STEP (s, length) {
            vec weight = WEIGHTS_FIT_IN_Y ? fetch(s, c.y + row) : strip_weight(s, row, &c);
            put(s, c.y + row,
                flushed_share(weight, fetch_scratch(s, inverse), fetch_scratch(s, sums->sum)));
        }
    }
}

INLINE void finish_log_softmax_strip(strip columns, strip_columns c, column_sums *sums) {
    real *maxima = c.held, *others = sums->sum, *log_sum = sums->excess;
    fill_lanes(c.held, columns.width, 0);
    sum_down(sums, columns, 1, strip_lifted_term, &c);
    FOR_EACH_REGISTER (s, columns.width) {
        split_sum parts = split_off_maxima(fetch_scratch(s, sums->sum), fetch_scratch(s, c.held));
        put_scratch(s, maxima, parts.maxima);
        put_scratch(s, others, parts.others);
    }
    merge_lanes(maxima, columns.period, columns.width, false);
    merge_lanes(others, columns.period, columns.width, false);
    FOR_EACH_REGISTER (s, columns.width)
        put_scratch(s, log_sum,
                    log_of_sum((split_sum){fetch_scratch(s, maxima), fetch_scratch(s, others)}));
    for (size_t row = 0; row < columns.end; row += columns.stride) {
        size_t length = length_of_row(columns, row);
        FOR_EACH_STEP (s, length)
            put(s, c.y + row,
                log_share(strip_score(s, row, &c), fetch_scratch(s, c.max),
                          fetch_scratch(s, log_sum)));
    }
}

OUTLINE void normalise_strip(strip columns, bool logarithm, elem *y, const elem *x) {
    STRIP_LANES(max);
    STRIP_LANES(held);
    column_sums sums;
    strip_columns c = {y, x, max, held};
    fill_lanes(max, columns.width, -REAL_INFINITY);
    for (size_t row = 0; row < columns.end; row += columns.stride) {
        size_t length = length_of_row(columns, row);
        FOR_EACH_STEP (s, length)
            put_scratch(s, max, v_at_least(strip_score(s, row, &c), fetch_scratch(s, max)));
    }
    merge_lanes(max, columns.period, columns.width, true);
    if (logarithm)
        finish_log_softmax_strip(columns, c, &sums);
    else
        finish_softmax_strip(columns, c, &sums);
}

#endif
