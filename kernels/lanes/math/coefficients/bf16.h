/* Written by scripts/fit_coefficients.py. */
#ifndef LANES_MATH_COEFFICIENTS_BF16_H
#define LANES_MATH_COEFFICIENTS_BF16_H

#include "../../attributes.h"

/* e^r = 1 + r P(r) for |r| < ln 2 / 2, relative; error 1.0e-04 */
TABLE EXP[] = {
    1.000195927077231,
    0.5041312187374661,
    0.16517938773371035,
};

/* e^r = 1 + r P(r) for |r| < ln 2 / 2, relative; error 9.2e-08 */
TABLE F32_EXP[] = {
    0.999999706933564,
    0.49999149118080055,
    0.16667636822680965,
    0.041897982500551705,
    0.008290291072411329,
};

/* 2^(u - 1 + LOG2) = P(u) for u from 1 to 2, relative; error 9.5e-05 */
TABLE PLACE_CUBIC[] = {
    6.003732623820742,
    6.10409427595366,
    0.0,
    1.0,
};
#define PLACE_CUBIC_LOG2 3.7122887676230607

/* e^r - 1 = r P(r) for |r| < ln 2 / 2, relative; error 4.3e-04 */
TABLE EXPM1[] = {
    1.0000454498847586,
    0.5037518921506289,
    0.16665729128110687,
};

/* e^r = (P(r^2) + r) / (P(r^2) - r) for |r| < ln 2 / 2, relative; error 8.7e-04 */
TABLE COTH[] = {
    2.01501458746069,
};

/* 2 atanh(w / 2) = w (1 + w^2 P(w^2)) for w < 2 / 3, relative; error 9.0e-06 */
TABLE ATANH[] = {
    0.08311386336180712,
    0.014034762847672307,
};

/* log(1 + e) = e P(e) for e <= 1, relative; error 3.9e-04 */
TABLE LOG1P[] = {
    0.999606988929003,
    -0.48641354968898937,
    0.2540234649768229,
    -0.07434208452710793,
};

/* tanh x = x P(x^2) / Q(x^2) up to TANH_LIMIT, relative; error 5.1e-04 */
TABLE TANH_TOP[] = {
    159.88874052851912,
    12.966180777131289,
};
TABLE TANH_BOTTOM[] = {
    159.97083935451508,
    65.87812349812758,
    1.0,
};
#define TANH_LIMIT 4.3

/* e^x - 1 = x P(x) / Q(x) from -ELU_LIMIT to 0, relative; error 7.8e-04 */
TABLE ELU_TOP[] = {
    1.0,
};
TABLE ELU_BOTTOM[] = {
    1.0007852025004735,
    -0.49058222190923834,
    0.09919503166626248,
    0.008576969870326346,
    0.00027419002982092487,
};
#define ELU_LIMIT 9.5

/* log2(2 Phi(-a)) = a (FIRST + a (SLOPE + P(a) / Q(a))), over 1 + 0 a^2; error 8.1e-04 */
TABLE NORMAL_TAIL_TOP[] = {
    1.0945018295211695,
};
TABLE NORMAL_TAIL_BOTTOM[] = {
    3.8648749169976737,
    1.0,
};
#define NORMAL_TAIL_FIRST (-1.1598539984347576)
#define NORMAL_TAIL_SLOPE (-0.7209087632341709)
#define NORMAL_TAIL_LIMIT 12.7786 /* Phi(-a) = 2^-122.8 */

/* gelu'(-a) = e^(-a^2 / 2) P(a) / Q(a), as its bound counts; error 4.0e-05 */
TABLE GELU_SLOPE_TOP[] = {
    1.675146054283757,
    -1.0167864676604346,
    -1.311188994420452,
    -0.39932350032142644,
};
TABLE GELU_SLOPE_BOTTOM[] = {
    3.3504291152333545,
    3.3094583021203685,
    1.0,
};

#endif
