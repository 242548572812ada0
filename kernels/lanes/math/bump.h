/* log(1 + e^-|z|) is the bump by which softplus exceeds relu. with_bump adds it, times `sign`, to
 * `base`, given bump_argument(z). */
#ifndef LANES_MATH_BUMP_H
#define LANES_MATH_BUMP_H

#include "logistic.h"

#if defined(FAST_TIER) || (defined(HAS_LOOKUPS) && defined(TYPE_16_BIT))
#define BUMP_PASSES 1
#else
#define BUMP_PASSES 2
#endif

#if defined(BUMP)
INLINE vec bump_argument(vec z) {
    vec size = SIZE_OR_LIMIT_FOR(BUMP, z); /* Every base keeps a NaN. */
    return BUMP(size);
}

INLINE vec with_bump(vec base, double sign, vec bump) {
    return sign > 0 ? v_add(base, bump) : v_sub(base, bump);
}
#elif defined(FAST_TIER)
INLINE vec bump_argument(vec z) {
    double scale = 1 / SOFTPLUS_BUMP[COUNT_OF(SOFTPLUS_BUMP) - 1];
    return v_div(v_set(scale), SCALED_POLYNOMIAL(v_abs(z), SOFTPLUS_BUMP, scale, 1));
}

INLINE vec with_bump(vec base, double sign, vec root) {
    return sign > 0 ? v_fma(root, root, base) : v_fnma(root, root, base);
}
#elif defined(TYPE_16_BIT)
/* The bump is e P(e), with e = e^-|z|. */
INLINE vec bump_argument(vec z) {
#ifdef HAS_PLACES
    vec size = v_at_most(v_abs(z), v_set(-lowest_exponent(GUARDED_DECAY)));
    return exp_at(place_of(size, -1, GUARDED_DECAY), GUARDED_DECAY);
#else
    return exp_or_zero(v_abs(z), -1, 1 - EXPONENT_BIAS, ROUGH_FAR_OUT);
#endif
}

INLINE vec with_bump(vec base, double sign, vec e) {
    return v_fma(e, SCALED_POLYNOMIAL(e, LOG1P, sign, 1), base);
}
#elif defined(TYPE_F64)
INLINE vec bump_argument(vec z) { return exp_below_overflow(v_sub(v_set(0), v_abs(z))); }
INLINE vec with_bump(vec base, double sign, vec e) { return v_fma(v_log1p(e), v_set(sign), base); }
#else
/* The bump is 2 atanh q, with q = 1 / (1 + 2 e^|z|). */
INLINE vec bump_argument(vec z) { return logistic_at_half_odds(z); }

INLINE vec with_bump(vec base, double sign, vec q) {
    vec square = v_mul(q, q), curve = SCALED_POLYNOMIAL(square, ATANH, 8 * sign, 4);
#ifdef HAS_LOOKUPS /* This q leaves no room in the bound for rounding the series by itself. */
    return v_fma(v_mul(q, square), curve, v_fma(q, v_set(2 * sign), base));
#else
    return v_fma(q, v_fma(square, curve, v_set(2 * sign)), base);
#endif
}
#endif

#endif
