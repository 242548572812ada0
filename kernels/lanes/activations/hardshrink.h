/* |x| > alpha ? x : 0. Exact. */
#ifndef LANES_ACTIVATIONS_HARDSHRINK_H
#define LANES_ACTIVATIONS_HARDSHRINK_H

#include "thresholded_relu.h"

VALUE(hardshrink_value) { return v_zero_where(v_less_equal(v_abs(x), v_set(p.alpha)), x); }

GRADIENT(hardshrink_gradient) { return thresholded_relu_gradient(v_abs(x), dy, p); }

#endif
