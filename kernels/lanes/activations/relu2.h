/* max(x, 0)^2. Correctly rounded. */
#ifndef LANES_ACTIVATIONS_RELU2_H
#define LANES_ACTIVATIONS_RELU2_H

#include "activation.h"

VALUE(relu2_value) { return v_mul(positive_part(x), positive_part(x)); }

GRADIENT(relu2_gradient) { return v_zero_where(v_less_equal(x, v_set(0)), v_mul(dy, v_add(x, x))); }

#endif
