/* beta elu(x), by elu's method. Within 5 ULP, and its slope 8. */
#ifndef LANES_ACTIVATIONS_SELU_H
#define LANES_ACTIVATIONS_SELU_H

#include "elu.h"

VALUE(selu_value) { return exponential_linear(x, x, p.alpha * p.beta, v_mul(x, v_set(p.beta))); }

GRADIENT(selu_gradient) { return exponential_linear_gradient(x, x, dy, p.alpha * p.beta, p.beta); }

FROM_OUTPUT(selu_from_output) {
    vec left = v_fma_exact(v_set(p.alpha), v_set(p.beta), y);
    return v_mul(dy, v_select(is_positive(y), v_set(p.beta), left));
}

#endif
