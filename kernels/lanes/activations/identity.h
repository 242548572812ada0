/* x. Exact. */
#ifndef LANES_ACTIVATIONS_IDENTITY_H
#define LANES_ACTIVATIONS_IDENTITY_H

#include "activation.h"

VALUE(identity_value) { return x; }

GRADIENT(identity_gradient) { return dy; }

#endif
