/* Written by scripts/fit_half.py. */
#ifndef LANES_HALF_COEFFICIENTS_H
#define LANES_HALF_COEFFICIENTS_H

#include "arithmetic.h"

/* clang-format off */
/* sigmoid(-a) = P(a / 8)^4; error 0.81 of the bound */
static const MAYBE_UNUSED halves HALF_SIGMOID[] = {
    IN_EACH_LANE(0.8408203125),
    IN_EACH_LANE(-0.82275390625),
    IN_EACH_LANE(-1.62890625),
    IN_EACH_LANE(4.32421875),
    IN_EACH_LANE(-3.666015625),
    IN_EACH_LANE(1.0625),
};
#define HALF_SIGMOID_LIMIT 11

/* sigmoid(-a) = P(a / 8)^4; error 0.94 of the bound */
static const MAYBE_UNUSED halves HALF_SILU[] = {
    IN_EACH_LANE(0.84033203125),
    IN_EACH_LANE(-0.8076171875),
    IN_EACH_LANE(-1.7998046875),
    IN_EACH_LANE(5.140625),
    IN_EACH_LANE(-5.44140625),
    IN_EACH_LANE(2.734375),
    IN_EACH_LANE(-0.533203125),
};
#define HALF_SILU_LIMIT 14

/* Phi(-a) = P(a)^4; error 0.91 of the bound */
static const MAYBE_UNUSED halves HALF_GELU_ERF[] = {
    IN_EACH_LANE(0.8388671875),
    IN_EACH_LANE(-0.156005859375),
    IN_EACH_LANE(-0.07244873046875),
    IN_EACH_LANE(0.0221710205078125),
    IN_EACH_LANE(-0.0016117095947265625),
};
#define HALF_GELU_ERF_LIMIT 5.5

/* gelu_tanh(-a) = -a P(a)^4; error 0.83 of the bound */
static const MAYBE_UNUSED halves HALF_GELU_TANH[] = {
    IN_EACH_LANE(0.83935546875),
    IN_EACH_LANE(-0.1585693359375),
    IN_EACH_LANE(-0.06854248046875),
    IN_EACH_LANE(0.0203094482421875),
    IN_EACH_LANE(-0.001392364501953125),
};
#define HALF_GELU_TANH_LIMIT 5.5

/* softplus(-a) = P(a / 8)^4; error 0.79 of the bound */
static const MAYBE_UNUSED halves HALF_SOFTPLUS[] = {
    IN_EACH_LANE(0.912109375),
    IN_EACH_LANE(-1.310546875),
    IN_EACH_LANE(-0.295654296875),
    IN_EACH_LANE(2.578125),
    IN_EACH_LANE(-2.607421875),
    IN_EACH_LANE(0.818359375),
};
#define HALF_SOFTPLUS_LIMIT 12

/* tanh a = t (2 - t), with t = a P(a); error 0.50 of the bound */
static const MAYBE_UNUSED halves HALF_TANH[] = {
    IN_EACH_LANE(0.498046875),
    IN_EACH_LANE(0.14794921875),
    IN_EACH_LANE(-0.1805419921875),
    IN_EACH_LANE(0.051239013671875),
    IN_EACH_LANE(-0.004810333251953125),
};
#define HALF_TANH_LIMIT 3.5

/* e^z - 1 = t (2 + t), with t = z P(z); error 0.73 of the bound */
static const MAYBE_UNUSED halves HALF_ELU[] = {
    IN_EACH_LANE(0.49853515625),
    IN_EACH_LANE(0.11859130859375),
    IN_EACH_LANE(0.01507568359375),
    IN_EACH_LANE(0.0007719993591308594),
};
#define HALF_ELU_LIMIT 7

/* 2 e^r = P(r) for |r| < ln 2 / 2 */
static const MAYBE_UNUSED halves HALF_EXP[] = {
    IN_EACH_LANE(2.0),
    IN_EACH_LANE(2.029296875),
    IN_EACH_LANE(0.99853515625),
};

/* clang-format on */

#endif
