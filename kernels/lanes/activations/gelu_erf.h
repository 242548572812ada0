/* x Phi(x) = relu(x) - |x| Phi(-|x|). A root or the logarithm of Phi is fitted, so the negative
 * tail keeps its relative accuracy, which 1 + erf loses. Within 5 ULP, and its slope 8; both 4 x^2
 * more for x < 0. */
#ifndef LANES_ACTIVATIONS_GELU_ERF_H
#define LANES_ACTIVATIONS_GELU_ERF_H

#include "../math/logistic.h"
#include "activation.h"

#if defined(GELU_ERF_TAIL)
#define GELU_ERF_PASSES 1

VALUE(gelu_erf_value) {
    vec size = SIZE_OR_LIMIT_FOR(GELU_ERF_TAIL, x);
    return below_relu(x, size, GELU_ERF_TAIL(size));
}
#elif defined(HAS_PLACES)
#define GELU_ERF_PASSES 1

VALUE(gelu_erf_value) {
    /* With the ratio divided out, the slow division runs beside the rest and not before it. */
    const double unit = DEEP_DECAY.unit, top = NORMAL_TAIL_TOP[0], pole = NORMAL_TAIL_BOTTOM[0];
    vec size = SIZE_OR_LIMIT_FOR(NORMAL_TAIL, x);
    vec ratio = v_div(v_set(unit * top * pole * pole), v_add(size, v_set(pole)));
    vec rate =
        v_fma(size, v_set(unit * NORMAL_TAIL_SLOPE), v_set(unit * (NORMAL_TAIL_FIRST + top)));
    vec rest = v_fma(size, rate, v_set(place_of_one(DEEP_DECAY) - unit * (1 + top * pole)));
    exp_factors tail = factors_at(v_add(rest, ratio), DEEP_DECAY);
    return below_relu(x, v_mul(size, tail.power), tail.rest);
}
#else
#define GELU_ERF_PASSES 2

#ifdef LOG_GELU_ERF_TAIL
FIRST_PASS(gelu_erf_first) {
    vec size = SIZE_OR_LIMIT_FOR(LOG_GELU_ERF_TAIL, x);
    return LOG_GELU_ERF_TAIL(size);
}

SECOND_PASS(gelu_erf_second) {
    return below_relu(x, SIZE_OR_LIMIT_FOR(LOG_GELU_ERF_TAIL, x), exp_of_fitted(first));
}
#else
INLINE vec normal_tail_size(vec x) { return v_at_most(v_abs(x), v_set(NORMAL_TAIL_LIMIT)); }

FIRST_PASS(gelu_erf_first) {
    vec size = normal_tail_size(x);
    vec ratio = v_div(POLYNOMIAL(size, NORMAL_TAIL_TOP), POLYNOMIAL(size, NORMAL_TAIL_BOTTOM));
    return v_fma(size, v_add(ratio, v_set(NORMAL_TAIL_SLOPE)), v_set(NORMAL_TAIL_FIRST));
}

SECOND_PASS(gelu_erf_second) {
    vec size = normal_tail_size(x);
    exp_parts tail = split_exp2_of_product(size, first, 1, -1);
    return below_relu(x, v_mul(size, tail.power), exp_of_remainder(tail, 1));
}
#endif

VALUE(gelu_erf_value) { return gelu_erf_second(x, gelu_erf_first(x, p), p); }
#endif

GRADIENT(gelu_erf_gradient) {
#if defined(LOG_GELU_ERF_SLOPE)
    vec size = SIZE_FOR(LOG_GELU_ERF_SLOPE, x), rest = exp_of_fitted(LOG_GELU_ERF_SLOPE(size));
    return v_mul(dy, slope_through_zero(x, size, GELU_ERF_SLOPE_ZERO, rest));
#elif defined(GELU_ERF_SLOPE)
    vec size = SIZE_FOR(GELU_ERF_SLOPE, x);
    return v_mul(dy, slope_through_zero(x, size, GELU_ERF_SLOPE_ZERO, GELU_ERF_SLOPE(size)));
#else
    vec size = v_at_most(v_abs(x), v_set(sqrt(-2 * EXP_UNDERFLOW)));
    exp_parts bell = split_exp2_of_product(size, v_mul(size, v_set(-0.5 / LN2)), 1, 0);
    vec ratio =
        v_div_for_type(POLYNOMIAL(size, GELU_SLOPE_TOP), POLYNOMIAL(size, GELU_SLOPE_BOTTOM));
    return v_mul(dy, mirror_slope(x, v_mul(v_mul(ratio, exp_of_remainder(bell, 1)), bell.power)));
#endif
}

#endif
