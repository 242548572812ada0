/* The later steps of a softmax row: exponentiating its scores, and scaling the results. */
#ifndef LOOPS_SOFTMAX_WEIGHTS_H
#define LOOPS_SOFTMAX_WEIGHTS_H

#include "../../lanes/math/exp.h"
#include "../sums.h"

/* Weights are 0 or at least 2^(WEIGHT_GUARD - 1) times the smallest normal number, so dividing them
 * by up to SAFE_SUM makes no subnormals, which would slow the next matrix product. */
#define WEIGHT_GUARD 9
#define SAFE_SUM 256

INLINE vec weight_of(vec score, vec max) {
    return exp_with_guard(v_sub(score, max), WEIGHT_GUARD, ROUGH_FAR_OUT);
}

/* A row whose scores span no more than this is tame: nothing underflows, so its weights need no
 * clamp and no guard. */
#define TAME_SPAN 60

INLINE vec tame_weight(step s, vec score, vec max) {
    vec z = v_sub(score, max);
    if (!s.whole) /* for the padding */
        z = v_at_least(z, v_set(EXP_UNDERFLOW));
    return exp_of_moderate(z);
}

typedef struct {
    real max;
    bool tame;
} weighing;

/* Memory that the steps on either side of the exponentials will want, as long as the scores.
 * Fetching it meanwhile hides the time that those steps would spend waiting. */
typedef struct {
    const elem *next_input, *output;
} upcoming;

/* Where a row's whole bundles are, and where the rest is, at the same indices. */
typedef struct {
    const real *bundles, *rest;
} gathered;

INLINE vec keep_weight(step s, size_t from, real *weights, gathered scores, weighing how,
                       upcoming soon) {
    prefetch_step(s, soon.next_input, from);
    prefetch_step(s, soon.output, from);
    vec score = fetch_scratch(s, (s.whole ? scores.bundles : scores.rest) + from);
    vec weight =
        how.tame ? tame_weight(s, score, v_splat(how.max)) : weight_of(score, v_splat(how.max));
    put_scratch(s, weights + from, weight);
    return weight;
}

INLINE reg sum_weights_inline(real *weights, gathered scores, size_t n, weighing how,
                              upcoming soon) {
    running_sum total = empty_sum();
    ADD_ROW(total, s, from, n, keep_weight(s, from, weights, scores, how, soon))
    return total.sum.r[0];
}

OUTLINE reg sum_tame_weights(real *weights, gathered scores, size_t n, real max, upcoming soon) {
    return sum_weights_inline(weights, scores, n, (weighing){max, true}, soon);
}

OUTLINE reg sum_shifted_weights(real *weights, gathered scores, size_t n, real max, upcoming soon) {
    return sum_weights_inline(weights, scores, n, (weighing){max, false}, soon);
}

/* Stores the weights of n scores, and returns their sum in lanes. */
INLINE reg sum_weights(real *weights, gathered scores, size_t n, weighing how, upcoming soon) {
    return how.tame ? sum_tame_weights(weights, scores, n, how.max, soon)
                    : sum_shifted_weights(weights, scores, n, how.max, soon);
}

/* weight / sum, where `inverse` is 1 / sum */
INLINE vec flushed_share(vec weight, vec inverse, vec sum) {
    return v_mul(v_zero_where(v_less(weight, v_mul(sum, v_splat(2 * REAL_MIN))), weight), inverse);
}

/* A sum of 0, from a fully masked row, gives zeros. */
OUTLINE void put_shares(elem *y, const real *weights, size_t n, weighing how, real sum) {
    vec inverse = v_splat(sum == 0 ? 0 : 1 / sum);
    if (isnan(sum)) /* A wider mask's NaN might not survive narrowing. */
        FOR_EACH_STEP (s, n)
            put(s, y, v_splat(REAL_NAN));
    else if (how.tame || sum <= SAFE_SUM)
        FOR_EACH_STEP (s, n)
            put(s, y, v_mul(fetch_scratch(s, weights), inverse));
    else
        FOR_EACH_STEP (s, n)
            put(s, y, flushed_share(fetch_scratch(s, weights), inverse, v_splat(sum)));
}

/* libm may be SSE code, which is slow while the upper halves of the registers are in use. */
OUTLINE void take_logarithms(real *to, const real *sums, size_t n) {
    leave_vector_code();
    for (size_t i = 0; i < n; i++)
        to[i] = sizeof(real) == sizeof(double) ? (real)log((double)sums[i]) : logf((float)sums[i]);
}

INLINE vec log_share(vec score, vec max, vec log_sum) { return v_sub(v_sub(score, max), log_sum); }

OUTLINE void put_log_shares(elem *y, const elem *x, size_t n, real max, real sum) {
    real log_sum;
    take_logarithms(&log_sum, &sum, 1);
    FOR_EACH_STEP (s, n)
        put(s, y, log_share(fetch(s, x), v_splat(max), v_splat(log_sum)));
}

#endif
