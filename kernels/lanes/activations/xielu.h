/* x > 0 ? alpha x^2 + x / 2 : beta (e^min(x, -1e-6) - 1) + (1 / 2 - beta) x, as written. Within 5
 * ULP, and its slope 8, counted on the left in ULPs of at least 2 max(1, beta). */
#ifndef LANES_ACTIVATIONS_XIELU_H
#define LANES_ACTIVATIONS_XIELU_H

#include "../math/exp.h"
#include "activation.h"

#define XIELU_KINK (-1e-6)

VALUE(xielu_value) {
    vec curve = v_mul(expm1_of_negative(v_at_most(x, v_set(XIELU_KINK))), v_set(p.beta));
    double line = 0.5 - p.beta;
    vec left = RARELY(line == 0) ? curve : v_fma(x, v_set(line), curve);
    return v_select(v_less_equal(x, v_set(0)), left,
                    v_mul(x, v_fma(x, v_set(p.alpha), v_set(0.5))));
}

GRADIENT(xielu_gradient) {
    vec curve = v_select(v_less(v_set(XIELU_KINK), x), v_set(-1), expm1_of_negative(x));
    vec left = v_fma(curve, v_set(p.beta), v_set(0.5));
    vec right = v_fma(x, v_set(2 * p.alpha), v_set(0.5));
    return v_mul(dy, v_select(v_less_equal(x, v_set(0)), left, right));
}

#endif
