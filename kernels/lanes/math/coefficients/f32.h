/* Written by scripts/fit_coefficients.py. */
#ifndef LANES_MATH_COEFFICIENTS_F32_H
#define LANES_MATH_COEFFICIENTS_F32_H

#include "../../attributes.h"

/* e^r = 1 + r P(r) for |r| < ln 2 / 2, relative; error 9.2e-08 */
TABLE EXP[] = {
    0.999999706933564,
    0.49999149118080055,
    0.16667636822680965,
    0.041897982500551705,
    0.008290291072411329,
};

/* e^r - 1 = r P(r) for |r| < ln 2 / 2, relative; error 1.1e-08 */
TABLE EXPM1[] = {
    1.0000000106307372,
    0.4999999809035263,
    0.1666650617943631,
    0.041667147551918006,
    0.008369073710063893,
    0.00138881278855584,
};

/* e^r = (P(r^2) + r) / (P(r^2) - r) for |r| < ln 2 / 2, relative; error 1.8e-09 */
TABLE COTH[] = {
    2.000000003545671,
    0.16666613351815904,
    -0.002765911814564904,
};

/* 2 atanh(w / 2) = w (1 + w^2 P(w^2)) for w < 2 / 3, relative; error 4.5e-09 */
TABLE ATANH[] = {
    0.08333301639516245,
    0.01250678117083815,
    0.002187432208474503,
    0.0005473534095196699,
};

/* tanh x = x (LINEAR + P(x^2) / Q(x^2)) up to the limit, roundings included; error 2.8e-07 */
TABLE FUSED_TANH_TOP[] = {
    1184302.25,
    151906.09375,
    3723.577392578125,
    18.74688720703125,
};
TABLE FUSED_TANH_BOTTOM[] = {
    1205591.25,
    563724.375,
    31441.54296875,
    406.7513427734375,
    1.0,
};
#define FUSED_TANH_LINEAR 0.01765858195722103
#define FUSED_TANH_LIMIT 8.020322799682617

/* log2(2 Phi(-a)) = a (FIRST + a (SLOPE + P(a) / Q(a))), over 1 + 1 a^2; error 5.5e-08 */
TABLE NORMAL_TAIL_TOP[] = {
    22.376353447699078,
    7.778390393707288,
    1.0951291105770398,
};
TABLE NORMAL_TAIL_BOTTOM[] = {
    85.53973032928961,
    46.85156423768623,
    11.346571300317763,
    1.0,
};
#define NORMAL_TAIL_FIRST (-1.1511016526130606)
#define NORMAL_TAIL_SLOPE (-0.7208377080616195)
#define NORMAL_TAIL_LIMIT 13.0031 /* Phi(-a) = 2^-127 */

/* gelu'(-a) = e^(-a^2 / 2) P(a) / Q(a), as its bound counts; error 4.4e-08 */
TABLE GELU_SLOPE_TOP[] = {
    5.9926827657028605,
    -2.547995263017891,
    -5.170931328189807,
    -2.4173601570510037,
    -0.39885756649868837,
};
TABLE GELU_SLOPE_BOTTOM[] = {
    11.985364986704758,
    14.02992452411126,
    6.053513157204561,
    1.0,
};

#endif
