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
