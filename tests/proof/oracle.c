#include "oracle.h"

#include "../reference/bounds.h"
#include "../support/random.h"

#include <sleef.h>

#ifdef __AVX__
#define WIDTH 4
#define SLEEF(name, accuracy) Sleef_##name##d4_##accuracy
#else
#define WIDTH 2
#define SLEEF(name, accuracy) Sleef_##name##d2_##accuracy
#endif

typedef double num __attribute__((vector_size(8 * WIDTH)));
typedef int64_t choice __attribute__((vector_size(8 * WIDTH)));

static num exactly(double a) { return a + (num){0}; }
static num plus(num a, num b) { return a + b; }
static num minus(num a, num b) { return a - b; }
static num times(num a, num b) { return a * b; }
static num over(num a, num b) { return a / b; }
static num if_above(num a, num b, num yes, num no) {
    choice above = (choice)(a > b);
    return (num)((above & (choice)yes) | (~above & (choice)no));
}
static num n_pi(void) { return exactly(3.14159265358979323846); }
static num n_sqrt(num a) {
    for (int lane = 0; lane < WIDTH; lane++)
        a[lane] = sqrt(a[lane]);
    return a;
}
#define n_exp SLEEF(exp, u10)
#define n_expm1 SLEEF(expm1, u10)
#define n_log1p SLEEF(log1p, u10)
#define n_tanh SLEEF(tanh, u35)
#define n_erfc SLEEF(erfc, u15)

#include "../reference/formulas.h"

void oracle(kernel_id kernel, size_t n, double *truth, const double *x) {
    formula f = FORMULAS[kernel.act.kind][kernel.way];
    num alpha = exactly((float)kernel.act.alpha), beta = exactly((float)kernel.act.beta);
    for (size_t i = 0; i < n; i += WIDTH) {
        num value;
        memcpy(&value, x + i, sizeof value);
        value = f(value, alpha, beta);
        memcpy(truth + i, &value, sizeof value);
    }
}

bool oracle_agrees_with_mpfr(kernel_id kernel) {
    enum { SAMPLE = 512 };
    double x[SAMPLE], truth[SAMPLE];
    for (size_t i = 0; i < SAMPLE; i++) {
        double size =
            i % 2 ? random_between(0, i % 4 == 1 ? 14 : 100) : exp2(random_between(-149, 127));
        x[i] = (float)(random_below(2) ? size : -size);
    }
    oracle(kernel, SAMPLE, truth, x);
    error_bound bound = bound_of(kernel);
    for (size_t i = 0; i < SAMPLE; i++) {
        long double wanted = mpfr_true_value(kernel, x[i]);
        bool both_overflow = isinf((float)truth[i]) && (float)truth[i] == (float)wanted;
        if (!both_overflow &&
            !(fabsl(truth[i] - wanted) <= error_unit(&bound, x[i], truth[i]) / 2000))
            return false;
    }
    return true;
}
