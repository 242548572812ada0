/* The two steps of a flash-attention loop. */
#ifndef LOOPS_SOFTMAX_FLASH_H
#define LOOPS_SOFTMAX_FLASH_H

#include "../../lanes/math/exp.h"
#include "../sums.h"

static void run_row_max(size_t n, void *result, const void *x) {
    vec max = v_splat(-REAL_INFINITY), size = v_set(0);
    /* A maximum can drop a NaN, but a sum of magnitudes is NaN exactly when one of them is. */
    FOR_EACH_STEP (s, n) {
        vec a = padded(s, fetch(s, x), -REAL_INFINITY);
        max = v_at_least(a, max);
        size = v_add(size, v_abs(a));
    }
    bool any_nan = isnan(r_sum_of_lanes(v_sum_of_regs(size)));
    *(real *)result = any_nan ? REAL_NAN : r_max_of_lanes(v_max_of_regs(max));
    leave_vector_code();
}

/* The sum has the compute type, so its terms have that precision whatever y's type is. */
INLINE vec flash_weight(step s, elem *y, const elem *x, real scale, real m) {
    vec z = v_fma_exact(fetch(s, x), v_splat(scale), v_splat(-m));
    vec weight = exp_with_guard(v_at_most(z, v_set(EXP_OVERFLOW + LN2)), 1, AS_COMPUTE_TYPE);
    put(s, y, weight);
    return padded(s, weight, 0);
}

static void run_exp_sum(size_t n, void *out, void *sum, const void *in, double scale, double m) {
    elem *y = out;
    const elem *x = in;
    running_sum total = empty_sum();
    real shift = isnan(m) ? REAL_NAN : (real)m; /* a NaN that survives narrowing */
    if (m == -HUGE_VAL) {
        memset(y, 0, n * sizeof(elem));
    } else {
        ADD_ROW(total, s, from, n, flash_weight(s, y + from, x + from, (real)scale, shift))
    }
    *(real *)sum = row_total(total);
    leave_vector_code();
}

#endif
