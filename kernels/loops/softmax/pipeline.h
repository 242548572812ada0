/* Softmax of rows that are not short. A row takes three passes: for its maximum, its weights and
 * its results. The first and last would wait for memory, and the second for arithmetic, so one loop
 * makes all three at once, each on a different row. */
#ifndef LOOPS_SOFTMAX_PIPELINE_H
#define LOOPS_SOFTMAX_PIPELINE_H

#include "rows.h"

/* Rows of n, which is LANES at least. */
typedef struct {
    size_t rows, n;
    elem *y;
    const elem *x, *mask;
    size_t y_stride, x_stride, mask_stride;
    real scale, mask_scale, sink; /* these and the mask are attention's */
} equal_rows;

typedef enum { SOFTMAX, LOG_SOFTMAX, ATTENTION } row_form;

/* A row on its way through. x is NULL while a pass has none. */
typedef struct {
    const elem *x, *mask;
    elem *y;
    real *weights; /* where they wait for the last pass, or NULL if it computes them again */
    real max, sum, factor; /* the factor is the sum's inverse, or its logarithm */
    reg ragged_weights;
} passing_row;

typedef struct {
    row_form form;
    real scale, mask_scale;
    passing_row newest, middle, oldest;
    reg max, held; /* of the newest row, and for log_softmax of the middle one */
} pipeline;

INLINE vec score_in(step s, const pipeline *p, passing_row row) {
    vec x = fetch_shuffled(s, row.x);
    if (p->form != ATTENTION)
        return x;
    if (!row.mask)
        return v_mul(x, v_splat(p->scale));
    return masked_score(x, p->scale, fetch_shuffled(s, row.mask), p->mask_scale);
}

INLINE vec weight_in(step s, const pipeline *p, passing_row row) {
    vec score = score_in(s, p, row), max = v_splat(row.max);
    return p->form == LOG_SOFTMAX ? lifted_weight_of(score, max) : weight_of(score, max);
}

INLINE vec term_for(step s, pipeline *p, vec weight) {
    if (p->form != LOG_SOFTMAX)
        return weight;
    weight.r[0] = hold_back(weight.r[0], &p->held);
    if (!s.whole)
        return weight;
    UNROLLED
    for (size_t k = 1; k < REGS; k++)
        weight.r[k] = hold_back(weight.r[k], &p->held);
    return weight;
}

typedef enum { KEPT_RAGGED, KEPT, KEPT_OR_COMPUTED } weights_source;

INLINE vec result_in(step s, const pipeline *p, weights_source source) {
    const passing_row row = p->oldest;
    if (p->form == LOG_SOFTMAX)
        return log_share(score_in(s, p, row), v_splat(row.max), v_splat(row.factor));
    bool kept = source == KEPT || WEIGHTS_FIT_IN_Y || row.weights;
    vec weight = source == KEPT_RAGGED ? v_repeat(row.ragged_weights)
                 : kept                ? fetch_scratch(s, row.weights)
                                       : weight_in(s, p, row);
    if (USUALLY(row.sum <= SAFE_SUM))
        return v_mul(weight, v_splat(row.factor));
    return flushed_share(weight, v_splat(row.factor), v_splat(row.sum));
}

INLINE void find_maximum(step s, pipeline *p) {
    p->max = r_at_least(max_of_step(s, score_in(s, p, p->newest)), p->max);
}

/* The oldest row's weights are read before the middle row's take their place. */
INLINE vec pipeline_step(step s, void *context) {
    pipeline *p = context;
    if (p->newest.x)
        find_maximum(s, p);
    if (p->oldest.x)
        put_shuffled(s, p->oldest.y, result_in(s, p, KEPT));
    vec weight = weight_in(s, p, p->middle);
    if (p->form != LOG_SOFTMAX && (WEIGHTS_FIT_IN_Y || p->middle.weights))
        put_scratch(s, p->middle.weights, weight);
    return term_for(s, p, weight);
}

/* Returns the middle row's sum in lanes. The ragged registers are read before the bodies are
 * written, and written after them, since y may be x. */
INLINE reg make_passes(pipeline *p, size_t n) {
    const step last = {n - LANES, LANES, false};
    vec results = v_set(0), terms = v_set(0);
    p->max = r_set(-REAL_INFINITY);
    p->held = r_set(0);
    if (is_ragged(n)) {
        if (p->newest.x)
            p->max = score_in(last, p, p->newest).r[0];
        if (p->oldest.x)
            results = result_in(last, p, KEPT_RAGGED);
        if (p->middle.x) {
            p->middle.ragged_weights = weight_in(last, p, p->middle).r[0];
            terms = term_for(last, p, counted_lanes(v_repeat(p->middle.ragged_weights), n));
        }
    }
    reg sum = r_set(0);
    if (p->middle.x) {
        sum = sum_along(body_of(n), false, pipeline_step, p);
    } else if (p->newest.x) {
        FOR_BODY_STEPS (s, n)
            find_maximum(s, p);
    } else {
        FOR_BODY_STEPS (s, n)
            put_shuffled(s, p->oldest.y, result_in(s, p, KEPT_OR_COMPUTED));
    }
    if (is_ragged(n) && p->oldest.x)
        put(last, p->oldest.y, results);
    return r_add(sum, terms.r[0]);
}

INLINE reg total_of(reg lanes) { return r_set(r_sum_of_lanes(lanes)); }

INLINE void finish_sum(pipeline *p, reg lanes, real sink) {
    if (p->form == LOG_SOFTMAX) {
        split_sum parts = split_off_maxima(v_repeat(lanes), v_repeat(p->held));
        p->middle.factor =
            r_first_lane(r_log_of_sum(total_of(parts.maxima.r[0]), total_of(parts.others.r[0])));
        return;
    }
    reg sum = total_of(lanes);
    if (p->form == ATTENTION)
        sum = attention_divisor(sum, sink, r_set(p->middle.max));
    p->middle.sum = r_first_lane(sum);
    p->middle.factor = isnan(p->middle.sum) ? REAL_NAN : 1 / p->middle.sum;
}

INLINE void run_pipeline(row_form form, equal_rows a, real scratch[SCORE_CAPACITY]) {
    const passing_row none = {.ragged_weights = r_set(0)};
    pipeline p = {form, a.scale, a.mask_scale, none, none, none, r_set(0), r_set(0)};
    /* A row too long for scratch goes through alone, so that it stays in the cache. */
    const size_t gap = a.n <= SCORE_CAPACITY ? 1 : 3;
    for (size_t i = 0, wait = 0; i < a.rows || p.newest.x || p.middle.x; wait--) {
        p.oldest = p.middle;
        p.middle = p.newest;
        p.newest.x = NULL;
        if (i < a.rows && wait == 0) {
            p.newest.x = a.x + i * a.x_stride;
            p.newest.mask = a.mask ? a.mask + i * a.mask_stride : NULL;
            p.newest.y = a.y + i++ * a.y_stride;
            wait = gap;
            real *in_y = WEIGHTS_FIT_IN_Y ? (real *)(void *)p.newest.y : NULL;
            p.newest.weights = a.n <= SCORE_CAPACITY ? scratch : in_y;
        }
        reg sum = make_passes(&p, a.n);
        p.newest.max = r_max_of_lanes(form == ATTENTION ? attention_shift(p.max, a.sink) : p.max);
        if (p.middle.x)
            finish_sum(&p, sum, a.sink);
    }
}

#endif
