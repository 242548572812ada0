#include "reference.h"

#include <math.h>
#include <mpfr.h>
#include <stdlib.h>

/* Temporaries come from a pool that each evaluation starts afresh. Not for use from two threads. */
typedef mpfr_ptr num;
enum { POOL = 256, BITS = 160 };
static mpfr_t pool[POOL];
static size_t used, initialised;

static num fresh(void) {
    if (used == POOL)
        abort();
    if (used == initialised)
        mpfr_init2(pool[initialised++], BITS);
    return pool[used++];
}

#define OPERATION(name, parameters, call, ...)                                                     \
    static num name parameters {                                                                   \
        num result = fresh();                                                                      \
        (call)(result, __VA_ARGS__);                                                               \
        return result;                                                                             \
    }
OPERATION(exactly, (double a), mpfr_set_d, a, MPFR_RNDN)
OPERATION(plus, (num a, num b), mpfr_add, a, b, MPFR_RNDN)
OPERATION(minus, (num a, num b), mpfr_sub, a, b, MPFR_RNDN)
OPERATION(times, (num a, num b), mpfr_mul, a, b, MPFR_RNDN)
OPERATION(over, (num a, num b), mpfr_div, a, b, MPFR_RNDN)
OPERATION(n_pi, (void), mpfr_const_pi, MPFR_RNDN)
OPERATION(n_sqrt, (num a), mpfr_sqrt, a, MPFR_RNDN)
OPERATION(n_exp, (num a), mpfr_exp, a, MPFR_RNDN)
OPERATION(n_expm1, (num a), mpfr_expm1, a, MPFR_RNDN)
OPERATION(n_log1p, (num a), mpfr_log1p, a, MPFR_RNDN)
OPERATION(n_tanh, (num a), mpfr_tanh, a, MPFR_RNDN)
OPERATION(n_erfc, (num a), mpfr_erfc, a, MPFR_RNDN)
OPERATION(power_of_two_times, (num a, long exponent), mpfr_mul_2si, a, exponent, MPFR_RNDN)
static num if_above(num a, num b, num yes, num no) { return mpfr_greater_p(a, b) ? yes : no; }

#include "formulas.h"

long double mpfr_true_value(kernel_id kernel, double x) {
    if (isnan(x))
        return true_value(kernel, x);
    used = 0;
    simdact_type wide = compute_type_of(kernel.type);
    num at = isinf(x) ? power_of_two_times(exactly(copysign(1, x)), 4000) : exactly(x);
    num alpha = exactly(rounded(wide, kernel.act.alpha));
    num beta = exactly(rounded(wide, kernel.act.beta));
    FORMULAS[kernel.act.kind][kernel.way](1, &at, &at, alpha, beta);
    return mpfr_get_ld(at, MPFR_RNDN);
}
