/* log sigmoid(x) = min(x, 0) - log(1 + e^-|x|), so that nothing overflows. Within 5 ULP, and its
 * slope 8. */
#ifndef LANES_ACTIVATIONS_LOG_SIGMOID_H
#define LANES_ACTIVATIONS_LOG_SIGMOID_H

#include "../math/bump.h"
#include "activation.h"

FIRST_PASS(log_sigmoid_first) { return bump_argument(x); }
SECOND_PASS(log_sigmoid_second) { return with_bump(v_at_most(x, v_set(0)), -1, first); }
VALUE(log_sigmoid_value) { return log_sigmoid_second(x, log_sigmoid_first(x, p), p); }

GRADIENT(log_sigmoid_gradient) { return v_mul(dy, logistic(x, -1)); }

#endif
