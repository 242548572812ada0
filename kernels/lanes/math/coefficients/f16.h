/* Written by scripts/fit_coefficients.py. */
#ifndef LANES_MATH_COEFFICIENTS_F16_H
#define LANES_MATH_COEFFICIENTS_F16_H

#include "../../attributes.h"

/* e^r = 1 + r P(r) for |r| < ln 2 / 2, relative; error 2.8e-06 */
TABLE EXP[] = {
    0.9999668099730809,
    0.500030150126594,
    0.16787512320517953,
    0.041513845353724335,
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

/* e^r - 1 = r P(r) for |r| < ln 2 / 2, relative; error 1.5e-05 */
TABLE EXPM1[] = {
    0.9999851014866766,
    0.5000125262802599,
    0.16766733118526003,
    0.04166655898272513,
};

/* e^r = (P(r^2) + r) / (P(r^2) - r) for |r| < ln 2 / 2, relative; error 4.3e-07 */
TABLE COTH[] = {
    2.0000125107060627,
    0.16625041655098968,
};

/* 2 atanh(w / 2) = w (1 + w^2 P(w^2)) for w < 2 / 3, relative; error 9.0e-06 */
TABLE ATANH[] = {
    0.08311386336180712,
    0.014034762847672307,
};

/* log(1 + e) = e P(e) for e <= 1, relative; error 8.4e-06 */
TABLE LOG1P[] = {
    0.9999915947875577,
    -0.49936119819096664,
    0.3252053608310726,
    -0.21004502066210368,
    0.10121811259716944,
    -0.023867489387040107,
};

/* tanh x = x P(x^2) / Q(x^2) up to TANH_LIMIT, relative; error 5.2e-05 */
TABLE TANH_TOP[] = {
    78.00040039191431,
    7.989005534510728,
    0.05230634424437748,
};
TABLE TANH_BOTTOM[] = {
    78.00445969945743,
    33.96563520524539,
    1.0,
};
#define TANH_LIMIT 5.0

/* e^x - 1 = x P(x) / Q(x) from -ELU_LIMIT to 0, relative; error 4.2e-05 */
TABLE ELU_TOP[] = {
    36.318835776515854,
    -2.8659276472284656,
    1.0,
};
TABLE ELU_BOTTOM[] = {
    36.3173002329707,
    -21.053858582040295,
    5.382286324784253,
    -0.8097566417727856,
    0.0054951378991117865,
};
#define ELU_LIMIT 11.0

/* Phi(-a) = P(a)^32, relative; error 3.5e-05 */
TABLE NORMAL_ROOT[] = {
    0.9785731477159455,
    -0.024416220304737755,
    -0.00938444022179971,
    -0.0009288148476277734,
    0.0002647528881516632,
    -1.6651093708258242e-05,
    3.391888670524991e-07,
};
#define NORMAL_ROOT_LIMIT 7.5068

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
