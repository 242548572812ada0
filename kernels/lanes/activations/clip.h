/* min(max(x, alpha), beta). Exact. */
#ifndef LANES_ACTIVATIONS_CLIP_H
#define LANES_ACTIVATIONS_CLIP_H

#include "activation.h"

VALUE(clip_value) { return v_clamp(x, p.alpha, p.beta); }

GRADIENT(clip_gradient) {
    /* An infinite limit is no kink: an x that equals it counts as inside. Clamping x keeps it off
     * such a limit, and still outside any other. */
    vec inside = v_clamp(x, p.alpha == -HUGE_VAL ? (double)-REAL_MAX : -HUGE_VAL,
                         p.beta == HUGE_VAL ? (double)REAL_MAX : HUGE_VAL);
    vec passed = v_zero_where(v_less_equal(v_set(p.beta), inside), dy);
    return unless_nan(x, v_zero_where(v_less_equal(inside, v_set(p.alpha)), passed));
}

#endif
