/* Written by scripts/fit_sine.py. */
#ifndef LANES_MATH_COEFFICIENTS_SINE_H
#define LANES_MATH_COEFFICIENTS_SINE_H

#include "../../attributes.h"

/* (sin(pi r) / r)^1 = P(r^2) for |r| <= 1 / 2, relative; error 5.3e-09 */
TABLE SINE_F32[] = {
    3.141592636895382,
    -5.167709684799831,
    2.5500697263717913,
    -0.5982421267159348,
    0.07756038766273371,
};

/* (sin(pi r) / r)^1 = P(r^2) for |r| <= 1 / 2, relative; error 2.6e-19 */
TABLE SINE_F64[] = {
    3.141592653589793,
    -5.167712780049969,
    2.550164039877294,
    -0.5992645293187382,
    0.08214588656989258,
    -0.007370430478760826,
    0.0004662996887620262,
    -2.1903185389520318e-05,
    7.694727006151167e-07,
};

/* (sin(pi r) / r)^2 = P(r^2) for |r| <= 1 / 2, relative; error 5.2e-05 */
TABLE SQUARED_SINE[] = {
    9.869088772380481,
    -32.41432856645671,
    41.716385857059905,
    -23.87130809887398,
};

#endif
