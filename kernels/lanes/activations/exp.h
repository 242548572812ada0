/* e^x, as a power of two times a polynomial. Within 5 ULP, and its slope 8. */
#ifndef LANES_ACTIVATIONS_EXP_H
#define LANES_ACTIVATIONS_EXP_H

#include "../math/exp.h"
#include "activation.h"

VALUE(exp_value) { return exp_of_any(x); }

GRADIENT(exp_gradient) { return v_mul(dy, exp_of_any(x)); }

FROM_OUTPUT(exp_from_output) { return v_mul(dy, y); }

#endif
