/* The sigmoid and its relatives, by the method that suits the target. Both headers define:
 *
 *   logistic(z, sign)             sigmoid(sign z)
 *   times_logistic(factor, z)     factor sigmoid(z), for a factor above -inf, and NaN if z is
 *   logistic_tail(size, rate)     sigmoid(-rate size), for size >= 0 and a rate of 1 or 2
 *   logistic_at_half_odds(size)   1 / (1 + 2 e^size), for size >= 0
 *   fine_logistic(z)              sigmoid(z) with a true division, for z from -EXP_OVERFLOW to 80
 *   mirrored_silu_slope(x)        the slope of x sigmoid(x), taken at -|x|
 */
#ifndef LANES_MATH_LOGISTIC_H
#define LANES_MATH_LOGISTIC_H

#include "logistic_by_lookup.h"
#include "logistic_by_ratio.h"

/* sigmoid'(rate z) = s - s^2, where s is taken on the left so that nothing cancels. */
INLINE vec logistic_slope(vec z, double rate) {
#ifdef LOGISTIC_SLOPE
    vec size = SIZE_FOR(LOGISTIC_SLOPE, rate == 1 ? z : v_add(z, z));
    return LOGISTIC_SLOPE(size);
#else
    vec s = logistic_tail(v_abs(z), rate);
    return v_fnma(s, s, s);
#endif
}

#endif
