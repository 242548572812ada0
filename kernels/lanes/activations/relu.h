/* max(x, 0). Exact. */
#ifndef LANES_ACTIVATIONS_RELU_H
#define LANES_ACTIVATIONS_RELU_H

#include "activation.h"

VALUE(relu_value) { return positive_part(x); }

GRADIENT(relu_gradient) {
    x = in_step(x); /* to load it once */
    /* Where x is not positive, its positive part is 0 or NaN, as dx must be. */
    return v_select(is_positive(x), dy, positive_part(x));
}

#endif
