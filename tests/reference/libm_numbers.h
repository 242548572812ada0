/* Numbers for formulas.h: SCALAR, with the libm functions that LIBM(name) names. */
#include <math.h>

typedef SCALAR num;
#define WIDTH 1
#include "operators.h"

static inline num if_above(num a, num b, num yes, num no) { return a > b ? yes : no; }
#define n_sqrt LIBM(sqrt)
#define n_exp LIBM(exp)
#define n_expm1 LIBM(expm1)
#define n_log1p LIBM(log1p)
#define n_tanh LIBM(tanh)
#define n_erfc LIBM(erfc)
