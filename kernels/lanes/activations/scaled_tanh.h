/* alpha tanh(beta x), from a tanh with room for two more roundings. Within 5 ULP, and its slope 8;
 * both 2 |beta x| more unless beta is 1. */
#ifndef LANES_ACTIVATIONS_SCALED_TANH_H
#define LANES_ACTIVATIONS_SCALED_TANH_H

#include "tanh.h"

VALUE(scaled_tanh_value) {
    return v_mul(hyperbolic_tangent(v_mul(x, v_set(p.beta))), v_set(p.alpha));
}

GRADIENT(scaled_tanh_gradient) {
    /* 4 e / (1 + e)^2 with e = e^-2|beta x|, which unlike tanh's own slope can have headroom. */
    exp_ratio e = decay_ratio(v_mul(x, v_set(p.beta)), 2, 2 + HEADROOM, EXACT_FAR_OUT);
    vec top = v_mul(e.power, e.top), sum = v_fma(top, v_set(0.25 / (1 << HEADROOM)), e.bottom);
    vec slope = v_div_for_type(v_mul(top, e.bottom), v_mul(sum, sum));
    return v_mul(dy, v_mul(slope, v_set(p.alpha * p.beta / (1 << HEADROOM))));
}

#endif
