/* clip(alpha x + beta, 0, 1), with the ramp rounded once. Within 5 ULP, and its slope 8. */
#ifndef LANES_ACTIVATIONS_HARDSIGMOID_H
#define LANES_ACTIVATIONS_HARDSIGMOID_H

#include "activation.h"

VALUE(hardsigmoid_value) {
    if (RARELY(p.alpha == 0))
        x = made_finite(x);
    return v_clamp(v_fma_exact(x, v_set(p.alpha), v_set(p.beta)), 0, 1);
}

GRADIENT(hardsigmoid_gradient) {
    /* Rounding the ramp next to 1 would move the upper kink, far if alpha is small, so each kink
     * has a ramp that is 0 there. beta - 1 = shifted + lost exactly. */
    real beta = (real)p.beta, shifted = beta - 1, one = beta - shifted;
    real lost = (beta - (shifted + one)) + (one - 1);
    /* The margin puts +-3 outside the default ramp, though 1/6 is rounded. */
    real size = (real)fabs(p.alpha);
    real margin = size / (1 + size) * (real)1e-15;
    real flat = (real)(size == 0) * REAL_MAX; /* no branch, so this stays out of the loop */
    vec alpha = v_set(p.alpha);
    vec_mask above_0 = v_less(v_splat(margin + flat), v_fma_exact(x, alpha, v_set(p.beta)));
    vec_mask below_1 = v_less(v_fma_exact(x, alpha, v_splat(shifted)), v_splat(-lost - margin));
    return unless_nan(x, v_keep_where(above_0, v_keep_where(below_1, v_mul(dy, alpha))));
}

#endif
