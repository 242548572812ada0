/* min(max(x, alpha), beta). Exact. */
#ifndef LANES_ACTIVATIONS_CLIP_H
#define LANES_ACTIVATIONS_CLIP_H

#include "activation.h"

VALUE(clip_value) { return v_clamp(x, p.alpha, p.beta); }

GRADIENT(clip_gradient) {
    /* An infinite limit is no kink, so it is made NaN, which no x reaches. */
    vec low = v_set(p.alpha), high = v_set(p.beta), zero = v_set(0);
    low = v_add(low, v_mul(v_at_most(low, zero), zero));
    high = v_add(high, v_mul(positive_part(high), zero));
    return unless_nan(x,
                      v_zero_where(v_less_equal(x, low), v_zero_where(v_less_equal(high, x), dy)));
}

FROM_OUTPUT(clip_from_output) { return clip_gradient(y, dy, p); }

#endif
