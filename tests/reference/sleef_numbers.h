/* Numbers for formulas.h: the widest vectors of SCALAR that the compiler's flags allow, with
 * SLEEF's functions. SCALAR is double, or float if SINGLE is defined. */
#include <math.h>
#include <sleef.h>

#if defined(__AVX512F__)
#define VECTOR_BYTES 64
#define SLEEF_DOUBLE(name, accuracy) Sleef_##name##d8_##accuracy
#define SLEEF_SINGLE(name, accuracy) Sleef_##name##f16_##accuracy
#elif defined(__AVX__)
#define VECTOR_BYTES 32
#define SLEEF_DOUBLE(name, accuracy) Sleef_##name##d4_##accuracy
#define SLEEF_SINGLE(name, accuracy) Sleef_##name##f8_##accuracy
#else
#define VECTOR_BYTES 16
#define SLEEF_DOUBLE(name, accuracy) Sleef_##name##d2_##accuracy
#define SLEEF_SINGLE(name, accuracy) Sleef_##name##f4_##accuracy
#endif
#ifdef SINGLE
#define SLEEF SLEEF_SINGLE
#else
#define SLEEF SLEEF_DOUBLE
#endif

#define WIDTH (VECTOR_BYTES / sizeof(SCALAR))
typedef SCALAR num __attribute__((vector_size(VECTOR_BYTES), aligned(sizeof(SCALAR)), may_alias));
#include "operators.h"

static inline num if_above(num a, num b, num yes, num no) {
    typedef __typeof__(a > b) choice;
    return (num)(((a > b) & (choice)yes) | (~(a > b) & (choice)no));
}

static inline num n_sqrt(num a) {
    for (size_t lane = 0; lane < WIDTH; lane++)
        a[lane] = (SCALAR)sqrt(a[lane]);
    return a;
}
#define n_exp SLEEF(exp, u10)
#define n_expm1 SLEEF(expm1, u10)
#define n_log1p SLEEF(log1p, u10)
#define n_tanh SLEEF(tanh, u35)
#define n_erfc SLEEF(erfc, u15)
