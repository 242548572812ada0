/* The exponential in the shapes that activations need, by the method that suits the target. */
#ifndef LANES_MATH_EXP_H
#define LANES_MATH_EXP_H

#include "curves.h"
#include "exp_by_bits.h"
#include "exp_by_halves.h"
#include "exp_by_lookup.h"

/* Two scales can multiply a slope by 2^22, which would lift what underflow has cut off above the
 * bound's floor. Such slopes are computed 2^HEADROOM too large, and scaled back with the rest. */
#define HEADROOM 4

/* e^z for z < EXP_OVERFLOW + ln 2. The results are 0 or over 2^(guard - 1) REAL_MIN. */
INLINE vec exp_with_guard(vec z, int guard, exp_care care) {
#ifdef HAS_LOOKUPS
    return exp_or_zero(z, 1, guard - EXPONENT_BIAS, care);
#else
    /* The guard's bits move from the power to the rest, so the largest do not overflow early. */
    exp_parts e = split_exp(v_at_least(z, v_set(EXP_UNDERFLOW + guard * LN2)), 1, -guard, care);
    double factor = 1 << guard;
#ifdef TYPE_16_BIT
    if (care == AS_COMPUTE_TYPE)
        return v_mul(e.power, REMAINDER_BY(F32_EXP, e, factor));
#endif
    return v_mul(e.power, care == ONE_MORE_TERM ? REMAINDER_BY(EXPM1, e, factor)
                                                : exp_of_remainder(e, factor));
#endif
}

/* e^z for z from EXP_UNDERFLOW to 0, which needs no clamp. It drifts as ROUGH_FAR_OUT does. */
INLINE vec exp_of_moderate(vec z) {
#ifdef HAS_LOOKUPS
    return exp_of_fitted(z);
#else
    exp_parts e = split_exp(z, 1, 0, ROUGH_FAR_OUT);
    return v_fma(v_mul(e.power, e.r), POLYNOMIAL(e.r, EXP), e.power);
#endif
}

INLINE vec exp_below_overflow(vec z) { return exp_with_guard(z, 1, EXACT_FAR_OUT); }

INLINE vec exp_of_any(vec z) { return exp_below_overflow(v_at_most(z, v_set(EXP_OVERFLOW + LN2))); }

/* factor e^z for z <= 0, where the factor is one or two scales. Larger z give rubbish, quietly. */
INLINE vec scaled_decay(vec z, double factor) {
#ifdef HAS_LOOKUPS
    lookup_parts e = split_for_lookup(z, 1, ROUGH_FAR_OUT);
    vec least = v_set(1 - EXPONENT_BIAS - HEADROOM);
    return v_scale_from(v_mul(unscaled_exp(e), v_set(factor)), e.n, least);
#else
    exp_parts e = split_exp(v_at_most(v_abs(z), v_set(HEADROOM * LN2 - EXP_UNDERFLOW)), -1,
                            HEADROOM, EXACT_FAR_OUT);
    return v_mul(e.power, v_mul(exp_of_remainder(e, 1), v_set(factor / (1 << HEADROOM))));
#endif
}

/* e^z - 1 for z < 0. Any other z gives a number from -1 to 0, or NaN. */
INLINE vec expm1_of_negative(vec z) {
#ifdef EXPM1_CURVE
    vec inside = v_negative_from(z, -EXPM1_CURVE_LIMIT);
    return EXPM1_CURVE(inside);
#else
    exp_parts e = split_exp(v_negative_from(z, EXP_UNDERFLOW), 1, 0, ROUGH_FAR_OUT);
    return v_fma(v_mul(e.power, e.r), POLYNOMIAL(e.r, EXPM1), v_sub(e.power, v_set(1)));
#endif
}

#endif
