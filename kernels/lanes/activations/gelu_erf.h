/* x Phi(x) = relu(x) - |x| Phi(-|x|). The logarithm of Phi is fitted, so the negative tail keeps
 * its relative accuracy, which 1 + erf loses. Within 5 ULP, and its slope 8; both 4 x^2 more for x
 * < 0. */
#ifndef LANES_ACTIVATIONS_GELU_ERF_H
#define LANES_ACTIVATIONS_GELU_ERF_H

#include "../math/logistic.h"
#include "activation.h"

INLINE vec normal_tail_size(vec x) { return v_at_most(v_abs(x), v_set(NORMAL_TAIL_LIMIT)); }

FIRST_PASS(gelu_erf_first) {
    vec size = normal_tail_size(x);
    vec ratio = v_div(POLYNOMIAL(size, NORMAL_TAIL_TOP), POLYNOMIAL(size, NORMAL_TAIL_BOTTOM));
    return v_fma(size, v_add(ratio, v_set(NORMAL_TAIL_SLOPE)), v_set(NORMAL_TAIL_FIRST));
}

SECOND_PASS(gelu_erf_second) {
    vec size = normal_tail_size(x);
    exp_parts tail = split_exp2_of_product(size, first, 1, -1);
    return v_fnma(v_mul(size, tail.power), exp_of_remainder(tail, 1), positive_part(x));
}

#ifdef FAST_TIER
#define GELU_ERF_PASSES 1

VALUE(gelu_erf_value) {
    vec size = v_at_most(v_abs(x), v_set(FAST_NORMAL_TAIL_ROOT));
    return v_fnma(size, squared_times(POLYNOMIAL(size, FAST_NORMAL_TAIL), 4), positive_part(x));
}

GRADIENT(gelu_erf_gradient) {
    vec size = v_at_most(v_abs(x), v_set(FAST_GELU_SLOPE_ROOT));
    vec decay = squared_times(POLYNOMIAL(size, FAST_GELU_SLOPE), 4);
    return v_mul(dy, mirror_slope(x, v_mul(v_sub(v_set(GELU_SLOPE_ZERO), size), decay)));
}
#else
#define GELU_ERF_PASSES 2

VALUE(gelu_erf_value) { return gelu_erf_second(x, gelu_erf_first(x, p), p); }

GRADIENT(gelu_erf_gradient) {
    vec size = v_at_most(v_abs(x), v_set(sqrt(-2 * EXP_UNDERFLOW)));
    exp_parts bell = split_exp2_of_product(size, v_mul(size, v_set(-0.5 / LN2)), 1, 0);
    vec ratio =
        v_div_for_type(POLYNOMIAL(size, GELU_SLOPE_TOP), POLYNOMIAL(size, GELU_SLOPE_BOTTOM));
    return v_mul(dy, mirror_slope(x, v_mul(v_mul(ratio, exp_of_remainder(bell, 1)), bell.power)));
}
#endif

#endif
