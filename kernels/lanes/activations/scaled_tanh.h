/* alpha tanh(beta x), from a tanh with room for two more roundings. Within 5 ULP, and its slope 8;
 * both 2 |beta x| more unless beta is 1. */
#ifndef LANES_ACTIVATIONS_SCALED_TANH_H
#define LANES_ACTIVATIONS_SCALED_TANH_H

#include "../math/logistic.h"
#include "activation.h"

VALUE(scaled_tanh_value) {
    return v_mul(hyperbolic_tangent(v_mul(x, v_set(p.beta))), v_set(p.alpha));
}

GRADIENT(scaled_tanh_gradient) {
    vec slope = logistic_slope(v_mul(x, v_set(p.beta)), 2, 2 + HEADROOM, EXACT_FAR_OUT);
    return v_mul(dy, v_mul(slope, v_set(p.alpha * p.beta / (1 << HEADROOM))));
}

#endif
