/* tanh x, as a ratio of polynomials. Its slope comes from e^-2|x|, since 1 - tanh^2 loses the
 * tails. Within 5 ULP, and its slope 8. */
#ifndef LANES_ACTIVATIONS_TANH_H
#define LANES_ACTIVATIONS_TANH_H

#include "../math/logistic.h"
#include "activation.h"

VALUE(tanh_value) {
#if defined(FUSED_TANH_LIMIT) && !defined(FMA_ROUNDS_TWICE) && !defined(FAST_TIER)
    /* Two operations shorter, but with no error to spare for scaled_tanh. Its limit is fitted to
     * exactly these roundings. */
    vec inside = v_clamp(x, -FUSED_TANH_LIMIT, FUSED_TANH_LIMIT), square = v_mul(inside, inside);
    vec top = v_mul(inside, POLYNOMIAL(square, FUSED_TANH_TOP));
    return v_fma(inside, v_set(FUSED_TANH_LINEAR),
                 v_div(top, POLYNOMIAL(square, FUSED_TANH_BOTTOM)));
#else
    return hyperbolic_tangent(x);
#endif
}

GRADIENT(tanh_gradient) { return v_mul(dy, logistic_slope(x, 2, 2, ROUGH_FAR_OUT)); }

FROM_OUTPUT(tanh_from_output) { return v_mul(dy, v_mul(v_sub(v_set(1), y), v_add(v_set(1), y))); }

#endif
