/* tanh x, as a ratio of polynomials, or with lookups a polynomial on each cell. Its slope comes
 * from e^-2|x|, since 1 - tanh^2 loses the tails. Within 5 ULP, and its slope 8. */
#ifndef LANES_ACTIVATIONS_TANH_H
#define LANES_ACTIVATIONS_TANH_H

#include "../math/logistic.h"
#include "activation.h"

#ifdef TANH_LIMIT
INLINE vec tanh_ratio(vec x, vec square) {
    return v_div_for_type(v_mul(x, POLYNOMIAL(square, TANH_TOP)), POLYNOMIAL(square, TANH_BOTTOM));
}
#endif

INLINE vec hyperbolic_tangent(vec x) {
#if defined(TANH_CURVE)
    vec size = SIZE_FOR(TANH_CURVE, x);
    return v_times_sign(TANH_CURVE(size), x);
#elif defined(FAST_TIER)
    exp_ratio e = as_ratio(split_exp(v_clamp(x, -20, 20), 2, 0, ROUGH_FAR_OUT));
    return v_div(v_fms(e.power, e.top, e.bottom), v_fma(e.power, e.top, e.bottom));
#elif defined(TANH_LIMIT)
    /* Past the limit the ratio stays put, so the product grows until the clamp takes over. */
    vec square = v_at_most(v_mul(x, x), v_set(TANH_LIMIT * TANH_LIMIT));
    return v_clamp(tanh_ratio(x, square), -1, 1);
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

VALUE(tanh_value) {
#if defined(FUSED_TANH_LIMIT) && !defined(FMA_ROUNDS_TWICE) && !defined(FAST_TIER) &&              \
    !defined(TANH_CURVE)
    /* Two operations shorter, but with no error to spare for scaled_tanh. Its limit is fitted to
     * exactly these roundings. */
    vec inside = v_clamp(x, -FUSED_TANH_LIMIT, FUSED_TANH_LIMIT), square = v_mul(inside, inside);
    vec top = v_mul(inside, POLYNOMIAL(square, FUSED_TANH_TOP));
    return v_fma(inside, v_set(FUSED_TANH_LINEAR),
                 v_div(top, POLYNOMIAL(square, FUSED_TANH_BOTTOM)));
#elif defined(TANH_LIMIT) && !defined(TANH_CURVE)
    /* At the limit this is only near 1, which narrowing mends. scaled_tanh's would not be mended.
     */
    vec inside = v_clamp(x, -TANH_LIMIT, TANH_LIMIT);
    return tanh_ratio(inside, v_mul(inside, inside));
#else
    return hyperbolic_tangent(x);
#endif
}

GRADIENT(tanh_gradient) { return v_mul(dy, v_mul(logistic_slope(x, 2), v_set(4))); }

FROM_OUTPUT(tanh_from_output) { return v_mul(dy, v_mul(v_sub(v_set(1), y), v_add(v_set(1), y))); }

#endif
