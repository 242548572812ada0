/* The list of activations, from which names, constructors, checks and kernel tables all come. */
#ifndef SIMDACT_ACTIVATION_LIST_H
#define SIMDACT_ACTIVATION_LIST_H

/* name, kind, how its value is written (see activations/all.h), its constructor's arguments, then
 * the rule and the default of alpha and of beta */
/* clang-format off */
#define ACTIVATIONS(X)                                                                             \
    X(identity, SIMDACT_IDENTITY, WHOLE, 0, UNUSED, 0, UNUSED, 0)                                  \
    X(relu, SIMDACT_RELU, WHOLE, 0, UNUSED, 0, UNUSED, 0)                                          \
    X(leaky_relu, SIMDACT_LEAKY_RELU, WHOLE, 1, FINITE, 0.01, UNUSED, 0)                           \
    X(relu2, SIMDACT_RELU2, WHOLE, 0, UNUSED, 0, UNUSED, 0)                                        \
    X(clip, SIMDACT_CLIP, WHOLE, 2, LOWER_LIMIT, -1, UPPER_LIMIT, 1)                               \
    X(thresholded_relu, SIMDACT_THRESHOLDED_RELU, WHOLE, 1, FINITE, 1, UNUSED, 0)                  \
    X(hardsigmoid, SIMDACT_HARDSIGMOID, WHOLE, 2, FINITE, 1.0 / 6, FINITE, 0.5)                    \
    X(hardswish, SIMDACT_HARDSWISH, WHOLE, 0, UNUSED, 0, UNUSED, 0)                                \
    X(hardshrink, SIMDACT_HARDSHRINK, WHOLE, 1, NOT_NEGATIVE, 0.5, UNUSED, 0)                      \
    X(softshrink, SIMDACT_SOFTSHRINK, WHOLE, 1, NOT_NEGATIVE, 0.5, UNUSED, 0)                      \
    X(softsign, SIMDACT_SOFTSIGN, WHOLE, 0, UNUSED, 0, UNUSED, 0)                                  \
    X(sigmoid, SIMDACT_SIGMOID, WHOLE, 0, UNUSED, 0, UNUSED, 0)                                    \
    X(log_sigmoid, SIMDACT_LOG_SIGMOID, HALVES, 0, UNUSED, 0, UNUSED, 0)                           \
    X(softplus, SIMDACT_SOFTPLUS, HALVES, 1, SCALE, 1, UNUSED, 0)                                  \
    X(tanh, SIMDACT_TANH, WHOLE, 0, UNUSED, 0, UNUSED, 0)                                          \
    X(scaled_tanh, SIMDACT_SCALED_TANH, WHOLE, 2, SCALE, 1, SCALE, 1)                              \
    X(exp, SIMDACT_EXP, WHOLE, 0, UNUSED, 0, UNUSED, 0)                                            \
    X(elu, SIMDACT_ELU, WHOLE, 1, SIGNED_SCALE, 1, UNUSED, 0)                                      \
    X(celu, SIMDACT_CELU, WHOLE, 1, SCALE, 1, UNUSED, 0)                                           \
    X(selu, SIMDACT_SELU, WHOLE, 0, SCALE, SELU_A, SCALE, SELU_B)                                  \
    X(xielu, SIMDACT_XIELU, WHOLE, 2, SCALE, 0.8, SCALE, 0.8)                                      \
    X(silu, SIMDACT_SILU, WHOLE, 0, UNUSED, 0, UNUSED, 0)                                          \
    X(swish, SIMDACT_SWISH, WHOLE, 1, SCALE, 1, UNUSED, 0)                                         \
    X(gelu_erf, SIMDACT_GELU_ERF, HALVES, 0, UNUSED, 0, UNUSED, 0)                                 \
    X(gelu_tanh, SIMDACT_GELU_TANH, WHOLE, 0, UNUSED, 0, UNUSED, 0)                                \
    X(mish, SIMDACT_MISH, WHOLE, 0, UNUSED, 0, UNUSED, 0)                                          \
    X(sqrt_softplus, SIMDACT_SQRT_SOFTPLUS, HALVES, 0, UNUSED, 0, UNUSED, 0)

/* Those whose slope follows from their output. */
#define INVERTIBLE_ACTIVATIONS(X)                                                                  \
    X(relu, SIMDACT_RELU) X(leaky_relu, SIMDACT_LEAKY_RELU) X(clip, SIMDACT_CLIP)                  \
    X(sigmoid, SIMDACT_SIGMOID) X(tanh, SIMDACT_TANH) X(exp, SIMDACT_EXP)                          \
    X(elu, SIMDACT_ELU) X(celu, SIMDACT_CELU) X(selu, SIMDACT_SELU)

/* Those whose value is quicker at alpha = 1. */
#define UNIT_ACTIVATIONS(X)                                                                        \
    X(unit_softplus, SIMDACT_SOFTPLUS, HALVES, ) X(unit_elu, SIMDACT_ELU, WHOLE, )

/* Those whose value has a SIMDACT_FAST kernel. */
#define FAST_ACTIVATIONS(X)                                                                        \
    X(sigmoid, SIMDACT_SIGMOID) X(log_sigmoid, SIMDACT_LOG_SIGMOID) X(tanh, SIMDACT_TANH)          \
    X(unit_softplus, SIMDACT_SOFTPLUS) X(unit_elu, SIMDACT_ELU) X(silu, SIMDACT_SILU)              \
    X(swish, SIMDACT_SWISH) X(gelu_erf, SIMDACT_GELU_ERF) X(gelu_tanh, SIMDACT_GELU_TANH)          \
    X(mish, SIMDACT_MISH)

/* Those whose gradient has one. */
#define FAST_GRADIENTS(X)                                                                          \
    X(sigmoid, SIMDACT_SIGMOID) X(log_sigmoid, SIMDACT_LOG_SIGMOID) X(tanh, SIMDACT_TANH)          \
    X(softplus, SIMDACT_SOFTPLUS) X(silu, SIMDACT_SILU) X(swish, SIMDACT_SWISH)                    \
    X(gelu_erf, SIMDACT_GELU_ERF)
/* clang-format on */

#define SELU_A 1.6732632423543772848
#define SELU_B 1.0507009873554804934

/* Kinds count from 1, so that a zeroed simdact_act is refused. */
#define COUNT_ACTIVATION(name, ...) SLOT_OF_##name,
enum { SLOT_OF_NO_ACTIVATION, ACTIVATIONS(COUNT_ACTIVATION) KIND_LIMIT };

#endif
