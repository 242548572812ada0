/* x / (1 + |x|), with x kept finite. Within 5 ULP, and its slope 8. */
#ifndef LANES_ACTIVATIONS_SOFTSIGN_H
#define LANES_ACTIVATIONS_SOFTSIGN_H

#include "activation.h"

VALUE(softsign_value) {
    vec finite = v_clamp(x, -0x1p60, 0x1p60);
    return v_div(finite, v_add(v_abs(finite), v_set(1)));
}

GRADIENT(softsign_gradient) {
    vec root = v_add(v_abs(x), v_set(1));
    return v_mul(dy, v_div(v_set(1), v_mul(root, root)));
}

#endif
