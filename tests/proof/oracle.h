/* True values in bulk, from SLEEF's double-precision vector functions. */
#ifndef ORACLE_H
#define ORACLE_H

#include "../reference/reference.h"

/* n is a multiple of 8, and x is finite. */
void oracle(kernel_id kernel, size_t n, double *truth, const double *x);

/* Whether it agrees with MPFR on a sample, to a thousandth of the f32 bound. */
bool oracle_agrees_with_mpfr(kernel_id kernel);

#endif
