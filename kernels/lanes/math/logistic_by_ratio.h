/* The functions of logistic.h, for any instruction set. Each needs a division anyway, so its
 * exponential is a ratio and the two divisions become one. */
#ifndef LANES_MATH_LOGISTIC_BY_RATIO_H
#define LANES_MATH_LOGISTIC_BY_RATIO_H

#include "exp.h"
#include "piecewise.h"

/* The slope of x sigmoid(z(x)), from e = e^z and steepness = x z'(x). z stops where the slope has
 * become exactly 1, which is before e^2 overflows. */
INLINE vec self_gated_slope(exp_ratio e, vec steepness) {
    vec top = v_mul(e.power, e.top), sum = v_add(top, e.bottom);
    return v_div_for_type(v_mul(top, v_fma(steepness, e.bottom, sum)), v_mul(sum, sum));
}

#ifndef HAS_LOOKUPS
#define LOGISTIC_ZERO EXP_UNDERFLOW

/* e / (1 + e). As 1 / (1 + 1 / e) it would save an addition, but overflow on the way to 0. */
INLINE vec share_of(exp_ratio e) {
    vec top = v_mul(e.power, e.top);
    return v_div_for_type(top, v_add(top, e.bottom));
}

/* e^(sign z), which is 0 at one end and dwarfs 1 at the other */
INLINE exp_parts odds_of(vec z, double sign) {
    vec inside = sign > 0 ? v_clamp(z, LOGISTIC_ZERO, 60) : v_clamp(z, -60, -LOGISTIC_ZERO);
    return split_exp(inside, sign, 0, ROUGH_FAR_OUT);
}

INLINE vec logistic(vec z, double sign) { return share_of(as_ratio(odds_of(z, sign))); }

/* The product needs room in the bound for one more rounding. The drift only ever raises the
 * sigmoid, so lowering all results by an ULP leaves a smaller worst error. */
INLINE vec times_logistic(vec factor, vec z) {
#ifdef ROUGH_EXP_DRIFTS
    exp_parts e = odds_of(z, 1);
    vec even = even_part(e), lowered = v_fma(even, v_set(1 - 0x1p-24), e.r);
    return v_mul(factor, share_of(MAKE(exp_ratio){e.power, lowered, v_sub(even, e.r)}));
#else
    return v_mul(factor, logistic(z, 1));
#endif
}

INLINE vec logistic_tail(vec z, double rate) {
    return share_of(decay_ratio(z, rate, 0, ROUGH_FAR_OUT));
}

INLINE vec logistic_at_half_odds(vec z) { return share_of(decay_ratio(z, 1, -1, ROUGH_FAR_OUT)); }

INLINE vec fine_logistic(vec z) {
    exp_ratio e = as_ratio(split_exp(z, 1, 0, ROUGH_FAR_OUT));
    vec top = v_mul(e.power, e.top);
    return v_div(top, v_add(top, e.bottom));
}

INLINE vec fine_silu_slope(vec x) {
    vec inside = v_clamp(x, EXP_UNDERFLOW, (MANTISSA_BITS + 9) * LN2);
    return self_gated_slope(as_ratio(split_exp(inside, 1, 0, EXACT_FAR_OUT)), inside);
}
#endif

#endif
