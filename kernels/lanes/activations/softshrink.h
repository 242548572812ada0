/* sign(x) max(|x| - alpha, 0). Correctly rounded. */
#ifndef LANES_ACTIVATIONS_SOFTSHRINK_H
#define LANES_ACTIVATIONS_SOFTSHRINK_H

#include "hardshrink.h"

VALUE(softshrink_value) { return v_sub(x, v_clamp(x, -p.alpha, p.alpha)); }

GRADIENT(softshrink_gradient) { return hardshrink_gradient(x, dy, p); }

#endif
