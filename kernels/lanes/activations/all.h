/* Every activation. */
#ifndef LANES_ACTIVATIONS_ALL_H
#define LANES_ACTIVATIONS_ALL_H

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

#endif
