/* x > alpha ? x : 0. Exact. */
#ifndef LANES_ACTIVATIONS_THRESHOLDED_RELU_H
#define LANES_ACTIVATIONS_THRESHOLDED_RELU_H

#include "activation.h"

VALUE(thresholded_relu_value) { return v_zero_where(v_less_equal(x, v_set(p.alpha)), x); }

GRADIENT(thresholded_relu_gradient) {
    return unless_nan(x, v_keep_where(v_less(v_set(p.alpha), x), dy));
}

#endif
