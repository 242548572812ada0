/* The functions of logistic.h, for any instruction set. Each needs a division anyway, so its
 * exponential is a ratio and the two divisions become one. */
#ifndef LANES_MATH_LOGISTIC_BY_RATIO_H
#define LANES_MATH_LOGISTIC_BY_RATIO_H

#include "exp.h"
#include "piecewise.h"

/* The slope of x sigmoid(z(x)) for odd z, from e = e^-|z| and steepness = |x| z'(x). */
INLINE vec self_gated_slope(vec x, exp_ratio e, vec steepness) {
    vec top = v_mul(e.power, e.top), sum = v_add(top, e.bottom);
    vec left = v_mul(top, v_fnma(steepness, e.bottom, sum));
    return mirror_slope(x, v_div_for_type(left, v_mul(sum, sum)));
}

#ifndef HAS_LOOKUPS
/* 1 / (1 + e) */
INLINE vec one_over_one_plus(exp_ratio e) {
    return v_div_for_type(e.bottom, v_fma(e.power, e.top, e.bottom));
}

/* e^(-sign z), which is 0 and infinite at the ends */
INLINE exp_parts odds_against(vec z, double sign) {
    vec inside = sign > 0 ? v_clamp(z, -EXP_OVERFLOW, -EXP_UNDERFLOW)
                          : v_clamp(z, EXP_UNDERFLOW, EXP_OVERFLOW);
    return split_exp(inside, -sign, 0, ROUGH_FAR_OUT);
}

INLINE vec logistic(vec z, double sign) {
    return one_over_one_plus(as_ratio(odds_against(z, sign)));
}

/* The product needs room in the bound for one more rounding. The drift only ever raises the
 * sigmoid, so lowering all results by an ULP leaves a smaller worst error. */
INLINE vec times_logistic(vec factor, vec z) {
#ifdef ROUGH_EXP_DRIFTS
    exp_parts e = odds_against(z, 1);
    vec even = even_part(e), lowered = v_fma(even, v_set(1 - 0x1p-24), e.r);
    return v_mul(factor, one_over_one_plus(MAKE(exp_ratio){e.power, v_sub(even, e.r), lowered}));
#else
    return v_mul(factor, logistic(z, 1));
#endif
}

INLINE vec logistic_tail(vec size, double rate) {
    vec inside = v_at_most(size, v_set(EXP_OVERFLOW / rate));
    return one_over_one_plus(as_ratio(split_exp(inside, rate, 0, ROUGH_FAR_OUT)));
}

INLINE vec fine_logistic(vec z) {
    exp_ratio e = as_ratio(split_exp(z, -1, 0, ROUGH_FAR_OUT));
    return v_div(e.bottom, v_fma(e.power, e.top, e.bottom));
}

INLINE vec mirrored_silu_slope(vec x) {
    vec size = v_at_most(v_abs(x), v_set(-EXP_UNDERFLOW));
    return self_gated_slope(x, decay_ratio(x, 1, 0, EXACT_FAR_OUT), size);
}

INLINE vec logistic_at_half_odds(vec size) {
    vec inside = v_at_most(size, v_set(EXP_OVERFLOW - LN2));
    return one_over_one_plus(as_ratio(split_exp(inside, 1, 1, ROUGH_FAR_OUT)));
}
#endif

#endif
