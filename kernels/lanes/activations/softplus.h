/* log(1 + e^(alpha x)) / alpha, as relu plus a bump, so that nothing overflows. Within 5 ULP, and
 * its slope 8; both 2 |alpha x| more unless alpha is 1. */
#ifndef LANES_ACTIVATIONS_SOFTPLUS_H
#define LANES_ACTIVATIONS_SOFTPLUS_H

#include "../math/bump.h"
#include "activation.h"

FIRST_PASS(softplus_first) { return bump_argument(p.unit ? x : v_mul(x, v_set(p.alpha))); }

SECOND_PASS(softplus_second) {
    if (p.unit)
        return with_bump(positive_part(x), 1, first);
    return v_add(positive_part(x), v_div(with_bump(v_set(0), 1, first), v_set(p.alpha)));
}

VALUE(softplus_value) { return softplus_second(x, softplus_first(x, p), p); }

GRADIENT(softplus_gradient) { return v_mul(dy, logistic(v_mul(x, v_set(p.alpha)), 1)); }

#endif
