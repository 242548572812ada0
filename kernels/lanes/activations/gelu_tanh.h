/* x / 2 (1 + tanh u) = x sigmoid(2 u), which keeps the negative tail. Within 5 ULP, and its slope
 * 8; both 4 x^2 more for x < 0. */
#ifndef LANES_ACTIVATIONS_GELU_TANH_H
#define LANES_ACTIVATIONS_GELU_TANH_H

#include "../math/logistic.h"
#include "activation.h"

#define GELU_LINEAR 1.5957691216057308 /* 2 u = x (LINEAR + CUBIC x^2) */
#define GELU_CUBIC (GELU_LINEAR * 0.044715)
/* CUBIC / ln 2, rounded only once: the exponent magnifies its error. */
#define GELU_CUBIC_LOG2 0.1029432395800235

/* Where e^-2u overflows and underflows, and an x from which the slope is 1. */
#ifdef TYPE_F64
#define GELU_TANH_LOW (-21.16)
#define GELU_TANH_HIGH 21.153
#define GELU_TANH_STRAIGHT 10
#else
#define GELU_TANH_LOW (-10.06)
#define GELU_TANH_HIGH 10.032
#define GELU_TANH_STRAIGHT 7
#endif

/* 2 u / (CUBIC x) */
INLINE vec gelu_cubic_rate(vec x) { return v_fma_for_bound(x, x, v_set(1 / 0.044715)); }

/* e^(2u sign). `shrink`, a power of two, divides both sides of the ratio by at least as much. */
INLINE exp_ratio gelu_tanh_odds(vec x, double sign, double shrink) {
    vec slope = v_mul(x, v_set(sign * GELU_CUBIC_LOG2 / shrink));
    return as_ratio(split_exp2_of_product(slope, gelu_cubic_rate(x), shrink, 0));
}

VALUE(gelu_tanh_value) {
#if defined(GELU_TANH_TAIL)
    vec size = SIZE_OR_LIMIT_FOR(GELU_TANH_TAIL, x);
    return below_relu(x, size, GELU_TANH_TAIL(size));
#elif defined(HAS_LOOKUPS)
    vec from_low = v_at_least(x, v_set(-10.1)), inside = v_up_to_positive(from_low, 9);
    vec slope = v_mul(inside, v_set(-GELU_CUBIC_LOG2));
    return v_div(from_low, exp_plus(split_product_for_lookup(slope, gelu_cubic_rate(inside)), 1));
#elif defined(HAS_BRIEF_LOGISTIC)
    vec from_low = v_at_least(x, v_set(-9.3514)); /* 2 u is BRIEF_LOGISTIC_ZERO there. */
    vec rate = v_fma(v_mul(from_low, from_low), v_set(-GELU_CUBIC * place_rate(GROWTH)),
                     v_set(-GELU_LINEAR * place_rate(GROWTH)));
    return over_one_plus(from_low, v_fma(from_low, rate, v_set(place_of_one(GROWTH))));
#else
    /* With the ratio's sides below 1, x can join the numerator, ahead of the slow division. */
    vec from_low = v_at_least(x, v_set(GELU_TANH_LOW));
    exp_ratio e = gelu_tanh_odds(v_at_most(from_low, v_set(GELU_TANH_HIGH)), -1, 8);
    return v_div_for_type(v_mul(from_low, e.bottom), v_fma(e.power, e.top, e.bottom));
#endif
}

GRADIENT(gelu_tanh_gradient) {
#if defined(LOG_GELU_TANH_SLOPE)
    vec size = SIZE_FOR(LOG_GELU_TANH_SLOPE, x), rest = exp_of_fitted(LOG_GELU_TANH_SLOPE(size));
    return v_mul(dy, slope_through_zero(x, size, GELU_TANH_SLOPE_ZERO, rest));
#elif defined(GELU_TANH_SLOPE)
    vec size = SIZE_FOR(GELU_TANH_SLOPE, x);
    return v_mul(dy, slope_through_zero(x, size, GELU_TANH_SLOPE_ZERO, GELU_TANH_SLOPE(size)));
#else
    vec inside = v_clamp(x, -GELU_TANH_HIGH, GELU_TANH_STRAIGHT);
    vec rate = v_fma(v_mul(inside, inside), v_set(3 * GELU_CUBIC), v_set(GELU_LINEAR));
    return v_mul(dy, self_gated_slope(gelu_tanh_odds(inside, 1, 1), v_mul(inside, rate)));
#endif
}

#endif
