/* x > 0 ? x : alpha x. Correctly rounded. PReLU is the same with a slope for each lane. */
#ifndef LANES_ACTIVATIONS_LEAKY_RELU_H
#define LANES_ACTIVATIONS_LEAKY_RELU_H

#include "activation.h"

INLINE vec leaky(vec x, vec slope, bool may_be_zero) {
    if (!RARELY(may_be_zero))
        return v_select_by_sign(x, v_mul(x, slope), x);
    /* A slope of 0 gives 0 at -inf too. */
    vec scaled = v_zero_where(v_less_equal(v_abs(slope), v_set(0)), v_mul(x, slope));
    return v_select(v_less_equal(x, v_set(0)), scaled, x);
}

INLINE vec leaky_slope(vec x, vec slope) {
    return unless_nan(x, v_select(is_positive(x), v_set(1), slope));
}

VALUE(leaky_relu_value) { return leaky(x, v_set(p.alpha), p.alpha == 0); }

GRADIENT(leaky_relu_gradient) { return v_mul(dy, leaky_slope(x, v_set(p.alpha))); }

#endif
