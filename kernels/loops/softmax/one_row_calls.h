/* row_max and exp_sum: a flash-attention loop, one row at a time. */
#ifndef LOOPS_SOFTMAX_ONE_ROW_CALLS_H
#define LOOPS_SOFTMAX_ONE_ROW_CALLS_H

#include "../sums.h"
#include "weights.h"

static void run_row_max(size_t n, void *result, const void *x) {
    vec max = v_splat(-REAL_INFINITY), size = v_set(1);
    /* A maximum can drop a NaN, but a sum of magnitudes is NaN exactly when one of them is. They
     * are scaled down, so that large masks do not overflow it. */
    FOR_EACH_STEP (s, n) {
        vec a = padded(s, fetch(s, x), -REAL_INFINITY);
        max = v_at_least(a, max);
        size = v_fma(v_abs(a), v_set(0x1p-64), size);
    }
    bool any_nan = isnan(r_sum_of_lanes(v_sum_of_regs(size)));
    *(real *)result = any_nan ? REAL_NAN : r_max_of_lanes(v_max_of_regs(max));
    leave_vector_code();
}

typedef struct {
    elem *y;
    const elem *x;
    real scale, m;
} exp_sum_job;

/* The product is rounded, as the caller's was when it made m. Otherwise a large score would differ
 * from its own maximum. The sum has the compute type, so its terms have that precision. */
INLINE vec put_exponential(step s, void *context) {
    const exp_sum_job *job = context;
    vec score = padded(s, v_mul(fetch_shuffled(s, job->x), v_splat(job->scale)), -REAL_INFINITY);
    vec z = v_at_most(v_sub(score, v_splat(job->m)), v_set(EXP_OVERFLOW + LN2));
    vec weight = exp_with_guard(without_deep_masks(z), 1, AS_COMPUTE_TYPE);
    put_shuffled(s, job->y, weight);
    return weight;
}

static void run_exp_sum(size_t n, void *y, void *sum, const void *x, double scale, double m) {
    if (RARELY(m == -HUGE_VAL)) {
        real max;
        run_row_max(n, &max, x);
        memset(y, 0, n * sizeof(elem));
        *(real *)sum = isnan(max) ? REAL_NAN : 0;
        return;
    }
    /* The caller's NaN might not survive narrowing. */
    exp_sum_job job = {y, x, (real)scale, isnan(m) ? REAL_NAN : (real)m};
    *(real *)sum = r_sum_of_lanes(sum_along(n, true, put_exponential, &job));
    leave_vector_code();
}

#endif
