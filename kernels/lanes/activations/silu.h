/* x sigmoid(x). The slope is taken at -|x| and mirrored. Within 5 ULP, and its slope 8. */
#ifndef LANES_ACTIVATIONS_SILU_H
#define LANES_ACTIVATIONS_SILU_H

#include "../math/logistic.h"
#include "activation.h"

VALUE(silu_value) {
    /* The sigmoid is exactly 0 at this clamp, which it shares. */
    return v_mul(v_at_least(x, v_set(-EXP_OVERFLOW)), logistic_as_factor(x));
}

GRADIENT(silu_gradient) {
    vec size = v_at_most(v_abs(x), v_set(-EXP_UNDERFLOW));
    return v_mul(dy, self_gated_slope(x, decay_ratio(x, 1, 0, EXACT_FAR_OUT), size));
}

#endif
