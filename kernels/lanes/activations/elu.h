/* x > 0 ? x : alpha (e^x - 1), and what celu and selu share with it. e^x - 1 has its own
 * polynomial, so nothing cancels near 0. Within 5 ULP, and its slope 8. */
#ifndef LANES_ACTIVATIONS_ELU_H
#define LANES_ACTIVATIONS_ELU_H

#include "../math/exp.h"
#include "activation.h"

/* `right` for x > 0, else left (e^z - 1) */
INLINE vec exponential_linear(vec z, double left, vec right) {
    return v_select_by_sign(z, v_mul(expm1_of_negative(z), v_set(left)), right);
}

/* dy right for x > 0, else dy left e^z */
INLINE vec exponential_linear_gradient(vec x, vec z, vec dy, double left, double right) {
    vec inside = v_at_least(z, v_set(EXP_UNDERFLOW - HEADROOM * LN2));
    exp_parts e = split_exp(inside, 1, HEADROOM, EXACT_FAR_OUT);
    vec slope = v_mul(e.power, v_mul(exp_of_remainder(e, 1), v_set(left / (1 << HEADROOM))));
    return v_mul(dy, v_select(is_positive(x), v_set(right), slope));
}

VALUE(elu_value) {
#ifdef FAST_TIER
    vec root = SCALED_POLYNOMIAL(v_clamp(x, -FAST_DECAY_ROOT, 0), FAST_DECAY, 1, -1);
    vec half_way = squared_times(root, 2);
    /* e^x - 1 is never below x, so a maximum chooses the side, on less busy ports than a blend. */
    return v_at_least(x, v_fms(half_way, half_way, v_set(1)));
#else
    return exponential_linear(x, p.alpha, x);
#endif
}

GRADIENT(elu_gradient) { return exponential_linear_gradient(x, x, dy, p.alpha, 1); }

FROM_OUTPUT(elu_from_output) {
    return v_mul(dy, v_select(is_positive(y), v_set(1), v_add(y, v_set(p.alpha))));
}

#endif
