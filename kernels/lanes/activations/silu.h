/* x sigmoid(x). The slope is one ratio in e^x. Within 5 ULP, and its slope 8. */
#ifndef LANES_ACTIVATIONS_SILU_H
#define LANES_ACTIVATIONS_SILU_H

#include "../math/logistic.h"
#include "activation.h"

VALUE(silu_value) {
#ifdef SILU_TAIL
    vec size = SIZE_OR_LIMIT_FOR(SILU_TAIL, x);
    return below_relu(x, size, SILU_TAIL(size));
#else
    /* The sigmoid is exactly 0 at these clamps, which it shares. */
#ifdef HAS_BRIEF_LOGISTIC
    if (!p.wide) {
        vec from_low = v_at_least(x, v_set(BRIEF_LOGISTIC_ZERO));
        return over_one_plus(from_low, place_of(from_low, -1, GROWTH));
    }
#endif
    return times_logistic(v_at_least(x, v_set(LOGISTIC_ZERO)), x);
#endif
}

GRADIENT(silu_gradient) {
#if defined(SILU_SLOPE)
    vec size = SIZE_FOR(SILU_SLOPE, x);
    return v_mul(dy, mirror_slope(x, SILU_SLOPE(size)));
#elif defined(TYPE_16_BIT)
    /* s + x s (1 - s) as written. On the right it cancels, but only in digits that are not kept. */
    vec inside = v_clamp(x, LOGISTIC_ZERO, 60), s = fine_logistic(inside);
    return v_mul(dy, v_fma(inside, v_fnma(s, s, s), s));
#else
    return v_mul(dy, fine_silu_slope(x));
#endif
}

#endif
