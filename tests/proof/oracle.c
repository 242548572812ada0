#include "oracle.h"

#include "../reference/bounds.h"
#include "../support/random.h"

#define SCALAR double
#include "../reference/sleef_numbers.h"
#include "../reference/formulas.h"

void oracle(kernel_id kernel, size_t n, double *truth, const double *x) {
    FORMULAS[kernel.act.kind][kernel.way](n / WIDTH, (num *)truth, (const num *)x,
                                          exactly((float)kernel.act.alpha),
                                          exactly((float)kernel.act.beta));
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
