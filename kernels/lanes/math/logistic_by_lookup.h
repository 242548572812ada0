/* The functions of logistic.h where lookups are cheap. The fast tier fits them directly. */
#ifndef LANES_MATH_LOGISTIC_BY_LOOKUP_H
#define LANES_MATH_LOGISTIC_BY_LOOKUP_H

#include "exp.h"
#include "piecewise.h"

#ifdef HAS_LOOKUPS
#define LOGISTIC_ZERO (-EXP_OVERFLOW)

/* 1 / (1 + e^(rate x)), for rate x from -80 to EXP_OVERFLOW */
INLINE vec one_over_one_plus_exp(vec x, double rate, exp_care care) {
    lookup_parts e = split_for_lookup(x, rate, care);
    if (takes_a_line(e))
        return v_div_for_type(v_set(1), exp_plus(e, 1));
    /* As a ratio, e^(rate r) takes two additions, which spares the busier multiply ports. */
    vec even = v_set(EXP_EVEN_PART / fabs(rate)), plus = v_add(even, e.r), minus = v_sub(even, e.r);
    vec top = rate > 0 ? plus : minus, bottom = rate > 0 ? minus : plus;
    return v_div(bottom, v_fma_quietly(power_of(e), top, bottom));
}

INLINE vec logistic(vec z, double sign) {
#ifdef LOGISTIC_RISE
    vec size = SIZE_FOR(LOGISTIC_RISE, z), rise = v_times_sign(LOGISTIC_RISE(size), z);
    return sign > 0 ? v_add(v_set(0.5), rise) : v_sub(v_set(0.5), rise);
#elif defined(TYPE_16_BIT)
    /* Far out the exponent alone decides, so one limit on the remainder does for two on z. */
    lookup_parts e = split_for_lookup(z, -sign, ROUGH_FAR_OUT);
    e.r = v_within(e.r, v_set(0.5));
    return v_div_for_type(v_set(1), exp_plus(e, 1));
#else
    vec inside = sign > 0 ? v_clamp(z, -EXP_OVERFLOW, 80) : v_clamp(z, -80, EXP_OVERFLOW);
    return one_over_one_plus_exp(inside, -sign, EXACT_FAR_OUT);
#endif
}

INLINE vec times_logistic(vec factor, vec z) {
    vec inside = v_up_to_positive(v_at_least(z, v_set(-EXP_OVERFLOW)), 80);
    lookup_parts e = split_for_lookup(inside, -1, EXACT_FAR_OUT);
    return v_div_for_type(factor, exp_plus(e, 1));
}

INLINE vec logistic_tail(vec z, double rate) {
    vec size = v_abs(z);
#ifdef TYPE_16_BIT /* A line has no coefficient to take the rate. */
    size = rate == 1 ? size : v_add(size, size);
    rate = 1;
#endif
    return one_over_one_plus_exp(v_at_most(size, v_set(EXP_OVERFLOW / rate)), rate, ROUGH_FAR_OUT);
}

INLINE vec logistic_at_half_odds(vec z) {
    lookup_parts e = split_for_lookup(v_at_most(v_abs(z), v_set(EXP_OVERFLOW)), 1, EXACT_FAR_OUT);
    return v_div_for_type(v_set(0.5), exp_plus(e, 0.5));
}

INLINE vec fine_logistic(vec z) {
    return v_div(v_set(1), exp_plus(split_for_lookup(z, -1, ROUGH_FAR_OUT), 1));
}

/* Taken at -|x|, and mirrored. */
INLINE vec fine_silu_slope(vec x) {
    /* The size only has to be finite, and its NaN is not needed. */
    vec e = exp_or_zero(v_abs(x), -1, 1 - EXPONENT_BIAS, EXACT_FAR_OUT), sum = v_add(e, v_set(1));
    vec left = v_mul(e, v_sub(sum, v_size_at_most(x, v_set(100))));
    return mirror_slope(x, v_div(left, v_mul(sum, sum)));
}
#endif

#endif
