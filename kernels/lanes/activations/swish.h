/* x sigmoid(alpha x), by silu's method. Within 5 ULP, and its slope 8; both 2 |alpha x| more unless
 * alpha is 1. */
#ifndef LANES_ACTIVATIONS_SWISH_H
#define LANES_ACTIVATIONS_SWISH_H

#include "silu.h"

VALUE(swish_value) {
    return times_logistic(v_at_least(x, v_splat(-REAL_MAX)), v_mul(x, v_set(p.alpha)));
}

GRADIENT(swish_gradient) { return silu_gradient(v_mul(x, v_set(p.alpha)), dy, p); }

#endif
