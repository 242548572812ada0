/* Every fact about an activation but its formulas. Names, constructors, checks, kernel tables and
 * the functions of simdact_inline.h all come from this list. Its columns are:
 *
 *   name, kind
 *   takes        the constructor's arguments, with a rule and a default for each parameter
 *   passes       1, or a macro of the activation's file that says where it runs in 2
 *   invertible   whether its slope follows from its output: NO, YES, or by the SAME formula
 *   kernels      which of the optional kernels below it has
 */
#ifndef LANES_ACTIVATION_LIST_H
#define LANES_ACTIVATION_LIST_H

#define BIASED 1 /* f(x + bias); with UNIT, for alpha = 1. Others test for a bias at each step. */
#define UNIT 2   /* A quicker value for alpha = 1. */
#define FAST_VALUE 4 /* A SIMDACT_FAST value, for alpha >= 1; with UNIT, for alpha = 1 only. */
#define FAST_SLOPE 8 /* A SIMDACT_FAST gradient. */
#define NARROWS 16   /* A tile from f32 straight to a 16-bit type, at that type's precision. */
#define CHEAP 32     /* So few operations that a test in a loop shows, in f64 and plain C too. */
#define FAST_BOTH (FAST_VALUE | FAST_SLOPE)

/* Each gives the number of arguments, then the rule and the default of alpha and of beta. */
#define TAKES_0 0, RULE_UNUSED, 0, RULE_UNUSED, 0
#define TAKES_1(rule, alpha) 1, RULE_##rule, alpha, RULE_UNUSED, 0
#define TAKES_2(a_rule, alpha, b_rule, beta) 2, RULE_##a_rule, alpha, RULE_##b_rule, beta
#define SELU_CONSTANTS 0, RULE_SCALE, 1.6732632423543772848, RULE_SCALE, 1.0507009873554804934

/* clang-format off */
#define ACTIVATIONS(X)                                                                             \
    X(identity, SIMDACT_IDENTITY, TAKES_0, 1, NO, BIASED | NARROWS | CHEAP)                        \
    X(relu, SIMDACT_RELU, TAKES_0, 1, SAME, BIASED | NARROWS | CHEAP)                              \
    X(leaky_relu, SIMDACT_LEAKY_RELU, TAKES_1(FINITE, 0.01), 1, SAME, BIASED | CHEAP)              \
    X(relu2, SIMDACT_RELU2, TAKES_0, 1, NO, BIASED | CHEAP)                                        \
    X(clip, SIMDACT_CLIP, TAKES_2(LOWER_LIMIT, -1, UPPER_LIMIT, 1), 1, SAME, BIASED | CHEAP)       \
    X(thresholded_relu, SIMDACT_THRESHOLDED_RELU, TAKES_1(FINITE, 1), 1, NO, 0)                    \
    X(hardsigmoid, SIMDACT_HARDSIGMOID, TAKES_2(FINITE, 1.0 / 6, FINITE, 0.5), 1, NO, 0)           \
    X(hardswish, SIMDACT_HARDSWISH, TAKES_0, 1, NO, BIASED | CHEAP)                                \
    X(hardshrink, SIMDACT_HARDSHRINK, TAKES_1(NOT_NEGATIVE, 0.5), 1, NO, 0)                        \
    X(softshrink, SIMDACT_SOFTSHRINK, TAKES_1(NOT_NEGATIVE, 0.5), 1, NO, 0)                        \
    X(softsign, SIMDACT_SOFTSIGN, TAKES_0, 1, NO, 0)                                               \
    X(sigmoid, SIMDACT_SIGMOID, TAKES_0, 1, YES, BIASED | NARROWS | FAST_BOTH)                     \
    X(log_sigmoid, SIMDACT_LOG_SIGMOID, TAKES_0, BUMP_PASSES, NO, FAST_BOTH)                       \
    X(softplus, SIMDACT_SOFTPLUS, TAKES_1(SCALE, 1), BUMP_PASSES, NO, BIASED | UNIT | FAST_BOTH)   \
    X(tanh, SIMDACT_TANH, TAKES_0, 1, YES, BIASED | NARROWS | FAST_BOTH)                           \
    X(scaled_tanh, SIMDACT_SCALED_TANH, TAKES_2(SCALE, 1, SCALE, 1), 1, NO, 0)                     \
    X(exp, SIMDACT_EXP, TAKES_0, 1, YES, BIASED)                                                   \
    X(elu, SIMDACT_ELU, TAKES_1(SIGNED_SCALE, 1), 1, YES, BIASED | UNIT | FAST_VALUE)              \
    X(celu, SIMDACT_CELU, TAKES_1(SCALE, 1), 1, YES, 0)                                            \
    X(selu, SIMDACT_SELU, SELU_CONSTANTS, 1, YES, 0)                                               \
    X(xielu, SIMDACT_XIELU, TAKES_2(SCALE, 0.8, SCALE, 0.8), 1, NO, 0)                             \
    X(silu, SIMDACT_SILU, TAKES_0, 1, NO, BIASED | NARROWS | FAST_BOTH)                            \
    X(swish, SIMDACT_SWISH, TAKES_1(SCALE, 1), 1, NO, FAST_BOTH)                                   \
    X(gelu_erf, SIMDACT_GELU_ERF, TAKES_0, GELU_ERF_PASSES, NO, BIASED | NARROWS | FAST_BOTH)      \
    X(gelu_tanh, SIMDACT_GELU_TANH, TAKES_0, 1, NO, BIASED | NARROWS | FAST_VALUE)                 \
    X(mish, SIMDACT_MISH, TAKES_0, 1, NO, BIASED | FAST_VALUE)                                     \
    X(sqrt_softplus, SIMDACT_SQRT_SOFTPLUS, TAKES_0, BUMP_PASSES, NO, 0)
/* clang-format on */

#endif
