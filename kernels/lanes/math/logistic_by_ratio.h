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

/* e / (1 + e) */
INLINE vec share_of(exp_ratio e) {
    vec top = v_mul(e.power, e.top);
    return v_div_for_type(top, v_add(top, e.bottom));
}

/* 1 / (1 + e^(sign z) / weight), which a fused multiply-add makes an operation shorter. A factor of
 * 2 moves from the ratio's top to the power. The top is then below 2, and the power turns infinite
 * by its bits, so nothing overflows on the way to 0. Only f32's accurate tier takes a weight. */
INLINE vec one_over_one_plus(vec z, double sign, double weight) {
    enum { TERMS = COUNT_OF(COTH_FOR_TIER) };
    exp_parts e = split_exp(z, sign, 1, ROUGH_FAR_OUT);
    vec top, rest; /* The bottom is 2 rest - sign r. */
    if (TERMS == 2) {
        vec slope = v_fma(e.r, v_set(COTH_FOR_TIER[TERMS - 1] / 4), v_set(sign / 4));
        top = rest = v_fma(slope, e.r, v_set(COTH_FOR_TIER[0] / 4));
    } else {
        rest = SCALED_POLYNOMIAL(v_mul(e.r, e.r), COTH_FOR_TIER, 0.5, 1);
        top = v_fma(e.r, v_set(sign / 2), rest);
    }
    vec bottom;
    if (TERMS == 1)
        bottom = sign > 0 ? v_sub(even_part(e), e.r) : v_add(even_part(e), e.r);
    else
        bottom =
            sign > 0 ? v_fms(rest, v_set(2 * weight), e.r) : v_fma(rest, v_set(2 * weight), e.r);
    return v_div_for_type(bottom, v_fma(e.power, top, bottom));
}

/* sigmoid(sign z), for sign z from LOGISTIC_ZERO to 60. A long ratio keeps the multipliers so busy
 * that the shorter form gains nothing. */
INLINE vec logistic_within(vec z, double sign) {
#if (defined(TYPE_16_BIT) || defined(FAST_TIER)) && !defined(FMA_ROUNDS_TWICE)
    return one_over_one_plus(z, -sign, 1);
#else
    return share_of(as_ratio(split_exp(z, sign, 0, ROUGH_FAR_OUT)));
#endif
}

INLINE vec logistic(vec z, double sign) {
    return logistic_within(
        sign > 0 ? v_clamp(z, LOGISTIC_ZERO, 60) : v_clamp(z, -60, -LOGISTIC_ZERO), sign);
}

/* The product needs room in the bound for one more rounding. The drift only ever raises the
 * sigmoid, so lowering all results by an ULP leaves a smaller worst error. */
INLINE vec times_logistic(vec factor, vec z) {
    vec inside = v_clamp(z, LOGISTIC_ZERO, 60);
#ifdef ROUGH_EXP_DRIFTS
    return v_mul(factor, one_over_one_plus(inside, -1, 1 - 0x1p-24));
#else
    return v_mul(factor, logistic_within(inside, 1));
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
