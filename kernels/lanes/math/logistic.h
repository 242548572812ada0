/* The sigmoid and its relatives, by the method that suits the target. Both headers define:
 *
 *   LOGISTIC_ZERO                 a z at which the sigmoid is exactly 0
 *   logistic(z, sign)             sigmoid(sign z)
 *   times_logistic(factor, z)     factor sigmoid(z), for a factor above -inf, and NaN if z is
 *   logistic_tail(z, rate)        sigmoid(-rate |z|), for a rate of 1 or 2
 *   logistic_at_half_odds(z)      1 / (1 + 2 e^|z|)
 *   fine_logistic(z)              sigmoid(z) with a true division, for z from LOGISTIC_ZERO to 60
 *   fine_silu_slope(x)            the slope of x sigmoid(x), in a form that does not cancel
 */
#ifndef LANES_MATH_LOGISTIC_H
#define LANES_MATH_LOGISTIC_H

#include "logistic_by_lookup.h"
#include "logistic_by_ratio.h"

#if defined(HAS_PLACES) && defined(TYPE_F16)
/* factor / (1 + e), from e's place in GROWTH. It is 0 from 2^-104 of the factor, so only f16 can
 * use it, and only if no wider factor follows. */
#define HAS_BRIEF_LOGISTIC
#define BRIEF_LOGISTIC_ZERO (-(GROWTH.lowest + LAST_PLACE + 1 - FIRST_PLACE) * LN2)

INLINE vec over_one_plus(vec factor, vec place) {
    exp_factors e = factors_at(from_first_place(place, GROWTH), GROWTH);
    return v_div_for_type(factor, v_fma(e.power, e.rest, v_set(1)));
}
#endif

/* sigmoid'(rate z) = s - s^2, where s is taken on the left so that nothing cancels. */
INLINE vec logistic_slope(vec z, double rate) {
#ifdef LOGISTIC_SLOPE
    vec size = SIZE_FOR(LOGISTIC_SLOPE, rate == 1 ? z : v_add(z, z));
    return LOGISTIC_SLOPE(size);
#else
    vec s = logistic_tail(z, rate);
    return v_fnma(s, s, s);
#endif
}

#endif
