/* x tanh(softplus(x)) = x w / (w + 2), with w = e^x (e^x + 2), which needs no logarithm. Within 5
 * ULP, and its slope 8. */
#ifndef LANES_ACTIVATIONS_MISH_H
#define LANES_ACTIVATIONS_MISH_H

#include "../math/exp.h"
#include "activation.h"

#define MISH_LOW (EXP_UNDERFLOW + LN2)
#define MISH_HIGH 21 /* the slope is 1 from here, and w^2 still fits */

VALUE(mish_value) {
#if defined(TYPE_F64) || defined(HAS_LOOKUPS)
    /* The ratio below would leave too little of the bound for f64, whose inputs cannot all be
     * tried. With lookups it would be no quicker. */
    vec e = exp_with_guard(v_up_to_positive(x, MISH_HIGH), 1, ONE_MORE_TERM);
    vec w = v_fma(e, e, v_add(e, e));
    return v_mul(v_at_least(x, v_set(MISH_LOW)), v_div_for_type(w, v_add(w, v_set(2))));
#elif defined(HAS_PLACES) && defined(TYPE_F16)
    vec from_low = v_at_least(x, v_set(lowest_exponent(GUARDED_DECAY)));
    vec e = exp_at(place_of(v_at_most(from_low, v_set(6.5)), 1, GUARDED_DECAY), GUARDED_DECAY);
    vec two_more = v_add(e, v_set(2));
    return v_mul(from_low, v_div_for_type(v_mul(e, two_more), v_fma(e, two_more, v_set(2))));
#else
    vec from_low = v_at_least(x, v_set(EXP_UNDERFLOW));
    exp_ratio e = as_ratio(split_exp(v_at_most(from_low, v_set(MISH_HIGH)), 1, 0, EXACT_FAR_OUT));
    vec top = v_mul(e.power, e.top);
    vec half_w = v_mul(top, v_fma(top, v_set(0.5), e.bottom)); /* times bottom^2 */
    return v_mul(from_low, v_div_for_type(half_w, v_fma(e.bottom, e.bottom, half_w)));
#endif
}

GRADIENT(mish_gradient) {
    vec inside = v_clamp(x, MISH_LOW, MISH_HIGH);
    vec e = exp_with_guard(inside, 1, ONE_MORE_TERM);
    vec half_w_slope = v_fma(e, e, e), w = v_add(half_w_slope, e), bottom = v_add(w, v_set(2));
    vec top = v_fma(v_mul(inside, v_set(4)), half_w_slope, v_mul(w, bottom));
    return v_mul(dy, v_div(top, v_mul(bottom, bottom)));
}

#endif
