/* The sigmoid and its relatives. Each needs a division anyway, so its exponential is a ratio and
 * the two divisions become one. */
#ifndef LANES_MATH_LOGISTIC_H
#define LANES_MATH_LOGISTIC_H

#include "exp.h"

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

/* sigmoid(sign z) */
INLINE vec logistic(vec z, double sign) {
    return one_over_one_plus(as_ratio(odds_against(z, sign)));
}

/* sigmoid(z), with room in the bound for one more rounding. The drift only ever raises the result,
 * so lowering all results by an ULP leaves a smaller worst error. */
INLINE vec logistic_as_factor(vec z) {
#ifdef ROUGH_EXP_DRIFTS
    exp_parts e = odds_against(z, 1);
    vec even = even_part(e), lowered = v_fma(even, v_set(1 - 0x1p-24), e.r);
    return one_over_one_plus(MAKE(exp_ratio){e.power, v_sub(even, e.r), lowered});
#else
    return logistic(z, 1);
#endif
}

/* sigmoid'(rate z) 2^shift */
INLINE vec logistic_slope(vec z, double rate, int shift, exp_care care) {
    exp_ratio e = decay_ratio(z, rate, shift, care);
    vec top = v_mul(e.power, e.top);
    vec sum = shift ? v_fma(top, v_set(1.0 / (1 << shift)), e.bottom) : v_add(top, e.bottom);
    return v_div_for_type(v_mul(top, e.bottom), v_mul(sum, sum));
}

/* Where f(x) - f(-x) = x, the slope at x follows from that at -|x|, which has no cancellation. */
INLINE vec mirror_slope(vec x, vec slope_on_left) {
    return v_select_by_sign(x, slope_on_left, v_sub(v_set(1), slope_on_left));
}

/* The slope of x sigmoid(z(x)) for odd z, from e = e^-|z| and steepness = |x| z'(x). */
INLINE vec self_gated_slope(vec x, exp_ratio e, vec steepness) {
    vec top = v_mul(e.power, e.top), sum = v_add(top, e.bottom);
    vec left = v_mul(top, v_fnma(steepness, e.bottom, sum));
    return mirror_slope(x, v_div_for_type(left, v_mul(sum, sum)));
}

/* log(1 + e^-|z|) is the bump by which softplus exceeds relu. with_bump adds it, times `sign`, to
 * `base`, given bump_argument(z). */
#ifdef FAST_TIER
#define BUMP_PASSES 1
#else
#define BUMP_PASSES 2
#endif

#if defined(FAST_TIER)
INLINE vec bump_argument(vec z) {
    double scale = 1 / SOFTPLUS_BUMP[COUNT_OF(SOFTPLUS_BUMP) - 1];
    return v_div(v_set(scale), SCALED_POLYNOMIAL(v_abs(z), SOFTPLUS_BUMP, scale, 1));
}

INLINE vec with_bump(vec base, double sign, vec root) {
    return sign > 0 ? v_fma(root, root, base) : v_fnma(root, root, base);
}
#elif defined(TYPE_F64)
INLINE vec bump_argument(vec z) { return exp_below_overflow(v_sub(v_set(0), v_abs(z))); }
INLINE vec with_bump(vec base, double sign, vec e) { return v_fma(v_log1p(e), v_set(sign), base); }
#else
/* The bump is 2 atanh q, with q = 1 / (1 + 2 e^|z|). */
INLINE vec bump_argument(vec z) {
    vec size = v_at_most(v_abs(z), v_set(EXP_OVERFLOW - LN2));
    return one_over_one_plus(as_ratio(split_exp(size, 1, 1, ROUGH_FAR_OUT)));
}

INLINE vec with_bump(vec base, double sign, vec q) {
    vec square = v_mul(q, q);
    return v_fma(q, v_fma(square, SCALED_POLYNOMIAL(square, ATANH, 8 * sign, 4), v_set(2 * sign)),
                 base);
}
#endif

INLINE vec hyperbolic_tangent(vec x) {
#if defined(FAST_TIER)
    exp_ratio e = as_ratio(split_exp(v_clamp(x, -20, 20), 2, 0, ROUGH_FAR_OUT));
    return v_div(v_fms(e.power, e.top, e.bottom), v_fma(e.power, e.top, e.bottom));
#elif defined(TANH_LIMIT)
    /* Past the limit the ratio stays put, so the product grows until the clamp takes over. */
    vec square = v_at_most(v_mul(x, x), v_set(TANH_LIMIT * TANH_LIMIT));
    vec top = v_mul(x, POLYNOMIAL(square, TANH_TOP));
    return v_clamp(v_div_for_type(top, POLYNOMIAL(square, TANH_BOTTOM)), -1, 1);
#else
    /* (e - 1) / (e + 1) with e = e^2x, arranged so that nothing cancels near 0. At the upper clamp
     * r is 0 and the halves vanish in the rounding, which gives exactly 1 and never more. */
    vec inside = v_clamp(x, -20, (MANTISSA_BITS + 2) * LN2 / 2);
    exp_parts parts = split_exp(inside, 2, -1, ROUGH_FAR_OUT);
    exp_ratio e = as_ratio(parts);
    return v_div(v_fma(v_sub(e.power, v_set(0.5)), e.top, parts.r),
                 v_fms(v_add(e.power, v_set(0.5)), e.top, parts.r));
#endif
}

#endif
