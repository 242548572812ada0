/* sqrt(softplus(x)). Far to the left softplus underflows long before its root does, but there the
 * root is e^(x / 2), so the function is evaluated at a knee and carried on by that factor. Within 5
 * ULP, and its slope 8. */
#ifndef LANES_ACTIVATIONS_SQRT_SOFTPLUS_H
#define LANES_ACTIVATIONS_SQRT_SOFTPLUS_H

#include "../math/bump.h"
#include "activation.h"

#ifdef TYPE_16_BIT
#define SQRT_SOFTPLUS_KNEE (-20)
#else
#define SQRT_SOFTPLUS_KNEE (-40)
#endif

INLINE vec from_knee(vec x) { return v_at_least(x, v_set(SQRT_SOFTPLUS_KNEE)); }

INLINE vec beyond_knee(vec x) {
    return exp_below_overflow(
        v_at_most(v_fma(x, v_set(0.5), v_set(-0.5 * SQRT_SOFTPLUS_KNEE)), v_set(0)));
}

FIRST_PASS(sqrt_softplus_first) {
    return v_sqrt(with_bump(positive_part(x), 1, bump_argument(from_knee(x))));
}

SECOND_PASS(sqrt_softplus_second) { return v_mul(first, beyond_knee(x)); }
VALUE(sqrt_softplus_value) { return sqrt_softplus_second(x, sqrt_softplus_first(x, p), p); }

GRADIENT(sqrt_softplus_gradient) {
    vec root = sqrt_softplus_first(x, p);
    return v_mul(dy, v_mul(v_div(logistic(from_knee(x), 1), v_add(root, root)), beyond_knee(x)));
}

#endif
