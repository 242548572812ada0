/* Softmax and log_softmax where the axis is the last. */
#ifndef LOOPS_SOFTMAX_SOFTMAX_ROWS_H
#define LOOPS_SOFTMAX_SOFTMAX_ROWS_H

#include "rows.h"

INLINE vec plain_score(step s, void *x) { return fetch_in_order(s, *(const elem **)x, true); }

INLINE vec lifted_term(step s, vec score, real max, reg *held) {
    vec weight = lifted_weight_of(score, v_splat(max));
    weight.r[0] = hold_back(weight.r[0], held);
    if (!s.whole)
        return weight;
    UNROLLED
    for (size_t k = 1; k < REGS; k++)
        weight.r[k] = hold_back(weight.r[k], held);
    return weight;
}

INLINE vec lifted_term_of_slot(step s, void *context) {
    row_weights *row = context;
    return lifted_term(s, fetch_to_weigh(s, row), row->max, &row->held);
}

/* `count` rows of n, whose scores are in scratch. */
typedef struct {
    size_t count, n;
    real *scores;
    const real *max;
    elem *y;
    const elem *next_x;
} gathered_rows;

INLINE void finish_softmax(gathered_rows g) {
    reg partial[LANES];
    SCRATCH(sum, LANES);
    SCRATCH(inverse, LANES);
    size_t n = g.n, pitch = slot_size(n);
    for (size_t i = 0; i < g.count; i++)
        partial[i] = weigh_row(g.scores + i * pitch, n, g.max[i],
                               (wanted_soon){g.next_x + i * n, g.y + i * n});
    reg sums = sum_of_each(partial, g.count);
    r_store_reals(sum, sums);
    r_store_reals(inverse, inverse_of(v_repeat(sums)).r[0]);
    for (size_t i = 0; i < g.count; i++)
        put_shares(g.y + i * n, g.scores + i * pitch, n, true, inverse[i], sum[i]);
}

INLINE void finish_log_softmax(gathered_rows g) {
    reg maxima[LANES], others[LANES];
    SCRATCH(log_sum, LANES);
    size_t n = g.n, pitch = slot_size(n);
    for (size_t i = 0; i < g.count; i++) {
        row_weights row = {
            g.scores + i * pitch, g.max[i], {g.next_x + i * n, g.y + i * n}, r_set(0)};
        reg sum = sum_along(pitch, false, lifted_term_of_slot, &row);
        split_sum parts = split_off_maxima(v_repeat(sum), v_repeat(row.held));
        maxima[i] = parts.maxima.r[0];
        others[i] = parts.others.r[0];
    }
    split_sum sums = {v_repeat(sum_of_each(maxima, g.count)),
                      v_repeat(sum_of_each(others, g.count))};
    r_store_reals(log_sum, log_of_sum(sums).r[0]);
    for (size_t i = 0; i < g.count; i++)
        put_row(g.y + i * n, g.scores + i * pitch, n, true, log_share, g.max[i], log_sum[i]);
}

/* Rows of up to SCORE_CAPACITY. */
OUTLINE void normalise_rows(size_t rows, size_t n, bool logarithm, elem *y, const elem *x) {
    SCRATCH(scores, SCORE_CAPACITY);
    SCRATCH(max, LANES);
    reg partial[LANES];
    for (size_t count = rows_in_group(n); rows; rows -= count, y += count * n) {
        count = smaller(count, rows);
        for (size_t i = 0; i < count; i++, x += n)
            partial[i] = gather_row(scores + i * slot_size(n), n, plain_score, &x);
        r_store_reals(max, max_of_each(partial, count));
        gathered_rows group = {count, n, scores, max, y, rows >= 2 * count ? x : y};
        if (logarithm)
            finish_log_softmax(group);
        else
            finish_softmax(group);
    }
}

/* ---- A row too long for scratch, which each pass reads where it lies ---- */

/* The weights wait in y if its type can hold them, and are otherwise computed again. */
#define WEIGHTS_FIT_IN_Y (sizeof(elem) == sizeof(real))

typedef struct {
    elem *y;
    const elem *x;
    real max;
    reg held;
} long_row;

INLINE vec long_row_score(step s, const long_row *row) {
    return padded(s, fetch_in_order(s, row->x, true), -REAL_INFINITY);
}

INLINE vec long_row_weight(step s, void *context) {
    long_row *row = context;
    vec weight = weight_of(long_row_score(s, row), v_splat(row->max));
    if (WEIGHTS_FIT_IN_Y)
        put(s, row->y, weight);
    return weight;
}

INLINE vec long_row_lifted_term(step s, void *context) {
    long_row *row = context;
    return lifted_term(s, long_row_score(s, row), row->max, &row->held);
}

INLINE vec total_of(vec lanes) { return v_splat(r_sum_of_lanes(lanes.r[0])); }

OUTLINE void normalise_long_row(size_t n, bool logarithm, elem *y, const elem *x) {
    long_row row = {y, x, 0, r_set(0)};
    reg max = r_set(-REAL_INFINITY);
    FOR_EACH_STEP (s, n)
        max = r_at_least(max_of_step(s, long_row_score(s, &row)), max);
    row.max = r_max_of_lanes(max);
    if (logarithm) {
        reg sum = sum_along(n, true, long_row_lifted_term, &row);
        split_sum parts = split_off_maxima(v_repeat(sum), v_repeat(row.held));
        vec log_sum =
            v_repeat(log_of_sum((split_sum){total_of(parts.maxima), total_of(parts.others)}).r[0]);
        FOR_EACH_STEP (s, n)
            put_in_order(s, y, log_share(long_row_score(s, &row), v_splat(row.max), log_sum), true);
        return;
    }
    vec sum = total_of(v_repeat(sum_along(n, true, long_row_weight, &row)));
    vec inverse = v_repeat(inverse_of(sum).r[0]);
    FOR_EACH_STEP (s, n) {
        vec weight = WEIGHTS_FIT_IN_Y ? fetch(s, y) : long_row_weight(s, &row);
        put_in_order(s, y, flushed_share(weight, inverse, sum), true);
    }
}

#endif
