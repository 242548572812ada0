/* x > 0 ? x : alpha (e^x - 1), and what celu and selu share with it. e^x - 1 has its own
 * polynomial or ratio, so nothing cancels near 0. Within 5 ULP, and its slope 8. */
#ifndef LANES_ACTIVATIONS_ELU_H
#define LANES_ACTIVATIONS_ELU_H

#include "../math/exp.h"
#include "activation.h"

/* `right` unless x < 0, and then left (e^z - 1) */
INLINE vec exponential_linear(vec x, vec z, double left, vec right) {
    return v_select(v_less(x, v_set(0)), v_mul(expm1_of_negative(z), v_set(left)), right);
}

/* dy right for x > 0, else dy left e^z */
INLINE vec exponential_linear_gradient(vec x, vec z, vec dy, double left, double right) {
    return v_mul(dy, v_select(is_positive(x), v_set(right), scaled_decay(z, left)));
}

/* e^x - 1 is never below x, so for alpha = 1 a maximum chooses the side. */
VALUE(elu_value) {
#if defined(FAST_TIER) && !defined(EXPM1_CURVE)
    vec root = SCALED_POLYNOMIAL(v_clamp(x, -FAST_DECAY_ROOT, 0), FAST_DECAY, 1, -1);
    vec half_way = squared_times(root, 2);
    return v_at_least(x, v_fms(half_way, half_way, v_set(1)));
#elif LANES == 1
    return exponential_linear(x, x, p.alpha, x); /* Here the maximum is a branch. */
#elif defined(ELU_LIMIT) && !defined(EXPM1_CURVE) && !defined(ON_NEON) /* which divides slowly */
    if (!p.unit) /* The ratio ends only near -1, which narrowing mends for no other alpha. */
        return exponential_linear(x, x, p.alpha, x);
    vec inside = v_negative_from(x, -ELU_LIMIT);
    vec top = COUNT_OF(ELU_TOP) > 1 ? v_mul(inside, POLYNOMIAL(inside, ELU_TOP)) : inside;
    return v_at_least(x, v_div_for_type(top, POLYNOMIAL(inside, ELU_BOTTOM)));
#else
    return p.unit ? v_at_least(x, expm1_of_negative(x)) : exponential_linear(x, x, p.alpha, x);
#endif
}

GRADIENT(elu_gradient) { return exponential_linear_gradient(x, x, dy, p.alpha, 1); }

FROM_OUTPUT(elu_from_output) {
    return v_mul(dy, v_select(is_positive(y), v_set(1), v_add(y, v_set(p.alpha))));
}

#endif
