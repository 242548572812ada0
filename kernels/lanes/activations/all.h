/* Every activation. Each file gives the value, dy times the slope, and for some the same from the
 * output. They know nothing of loops, types or instruction sets. */
#include "../math/polynomial.h"
#include "../math/exp.h"
#include "../math/piecewise.h"
#include "../math/logistic.h"

typedef struct {
    real alpha, beta;
} parameters;

#define VALUE(name) INLINE vec name(vec x, parameters p MAYBE_UNUSED)
#define GRADIENT(name) INLINE vec name(vec x MAYBE_UNUSED, vec dy, parameters p MAYBE_UNUSED)
#define FROM_OUTPUT(name) INLINE vec name(vec y, vec dy, parameters p MAYBE_UNUSED)

/* A value with a long chain of dependent steps comes in two halves, which run as separate passes
 * over a block: the CPU cannot look far enough ahead to overlap the whole chains. */
#define FIRST_HALF(name) VALUE(name)
#define SECOND_HALF(name) INLINE vec name(vec x, vec first, parameters p MAYBE_UNUSED)
#define BOTH_HALVES(name) name##_second(x, name##_first(x, p), p)

#include "identity.h"
#include "relu.h"
#include "leaky_relu.h"
#include "relu2.h"
#include "clip.h"
#include "thresholded_relu.h"
#include "hardsigmoid.h"
#include "hardswish.h"
#include "hardshrink.h"
#include "softshrink.h"
#include "softsign.h"
#include "sigmoid.h"
#include "log_sigmoid.h"
#include "softplus.h"
#include "tanh.h"
#include "scaled_tanh.h"
#include "exp.h"
#include "elu.h"
#include "celu.h"
#include "selu.h"
#include "xielu.h"
#include "silu.h"
#include "swish.h"
#include "gelu_erf.h"
#include "gelu_tanh.h"
#include "mish.h"
#include "sqrt_softplus.h"
