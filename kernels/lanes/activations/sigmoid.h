/* 1 / (1 + e^-x), as written, so the left tail keeps its relative accuracy. The slope comes from
 * e^-|x|. Within 5 ULP, and its slope 8. */
#ifndef LANES_ACTIVATIONS_SIGMOID_H
#define LANES_ACTIVATIONS_SIGMOID_H

#include "../math/logistic.h"
#include "activation.h"

VALUE(sigmoid_value) {
#ifdef HAS_BRIEF_LOGISTIC
    if (!p.wide)
        return over_one_plus(v_set(1),
                             place_of(v_at_least(x, v_set(BRIEF_LOGISTIC_ZERO)), -1, GROWTH));
#endif
    return logistic(x, 1);
}

GRADIENT(sigmoid_gradient) { return v_mul(dy, logistic_slope(x, 1)); }

FROM_OUTPUT(sigmoid_from_output) { return v_mul(dy, v_mul(y, v_sub(v_set(1), y))); }

#endif
