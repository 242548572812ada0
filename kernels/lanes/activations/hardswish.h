/* x clip(x + 3, 0, 6) / 6, with x held at the lower kink so that -inf gives 0. Within 5 ULP, and
 * its slope 8. */
#ifndef LANES_ACTIVATIONS_HARDSWISH_H
#define LANES_ACTIVATIONS_HARDSWISH_H

#include "activation.h"

VALUE(hardswish_value) {
    vec from_kink = v_at_least(x, v_set(-3));
    vec ramp = v_mul(v_add(from_kink, v_set(3)), v_set(1.0 / 6));
    return v_mul(from_kink, v_at_most(ramp, v_set(1)));
}

GRADIENT(hardswish_gradient) {
    vec slope = v_select(v_less_equal(v_set(3), x), v_set(1), v_fma(x, v_set(1.0 / 3), v_set(0.5)));
    return v_zero_where(v_less_equal(x, v_set(-3)), v_mul(dy, slope));
}

#endif
