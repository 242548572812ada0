#include "harness.h"

void expect_same(const char *what, simdact_type type, size_t n, const void *got,
                 const void *wanted) {
    if (!memcmp(got, wanted, n * format_of(type)->size))
        return;
    for (size_t i = 0; i < n; i++) {
        double a = value_at(type, got, i), b = value_at(type, wanted, i);
        EXPECT(bits_at(type, got, i) == bits_at(type, wanted, i) || (isnan(a) && isnan(b)),
               "%s, %s: element %d of %d is %a, not %a", what, format_of(type)->name, (int)i,
               (int)n, a, b);
    }
}

void expect_near(const char *what, size_t index, double got, long double wanted, double error) {
    EXPECT(got == wanted || fabsl(got - wanted) <= error || (isnan(got) && isnan(wanted)),
           "%s: element %d is %.17g, not %.17g within %.3g", what, (int)index, got, (double)wanted,
           error);
}

void expect_product(const char *what, kernel_id kernel, double x, double factor, double got) {
    long double truth = true_value(kernel, x), wanted = truth * factor;
    if (isinf(got) && got == rounded(kernel.type, wanted * 1.001))
        return;
    double error = product_tolerance(kernel, x, truth, factor);
    EXPECT(fabsl(got - wanted) <= error,
           "%s, %s %s %s at %a, times %a: %.17g, not %.17g within %.3g", what,
           simdact_name(kernel.act), direction_name(kernel.way), format_of(kernel.type)->name, x,
           factor, got, (double)wanted, error);
}

void expect_share(simdact_type type, size_t index, double got, long double wanted, double below,
                  size_t n) {
    const number_format *format = format_of(type);
    double tiny = type == SIMDACT_F64 ? 1e-300 : 1e-35;
    double ulps = format->size == 2 ? 1 : 8 + fmin(below, 750) + 2 * log((double)n);
    if (below > (type == SIMDACT_F64 ? 750 : 100) && !isnan(wanted))
        expect_near("a share far below the maximum", index, got, 0, 0);
    expect_near(format->name, index, got, wanted,
                fmax(ulps * ulp_of(type, wanted), wanted < tiny ? tiny : 0));
    EXPECT(type == SIMDACT_F16 || !(got > 0 && got < ldexp(1, format->min_exponent)),
           "a subnormal share");
}

double sum_tolerance(simdact_type type, long double size) {
    return (format_of(type)->size == 2 ? 1 : 16) * ulp_of(type, size);
}
