/* x > 0 ? x : alpha (e^(x / alpha) - 1), by elu's method. Within 5 ULP, and its slope 8; both 2 |x
 * / alpha| more unless alpha is 1. */
#ifndef LANES_ACTIVATIONS_CELU_H
#define LANES_ACTIVATIONS_CELU_H

#include "elu.h"

VALUE(celu_value) { return exponential_linear(x, v_div(x, v_set(p.alpha)), p.alpha, x); }

GRADIENT(celu_gradient) {
    return exponential_linear_gradient(x, v_div(x, v_set(p.alpha)), dy, 1, 1);
}

FROM_OUTPUT(celu_from_output) {
    vec left = v_div(v_add(y, v_set(p.alpha)), v_set(p.alpha));
    return v_mul(dy, v_select(is_positive(y), v_set(1), left));
}

#endif
