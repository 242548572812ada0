/* The norms' true values, and the error that their bounds allow. */
#ifndef NORM_REFERENCE_H
#define NORM_REFERENCE_H

#include "harness.h"

/* n = ((v - origin) unit - mean) scale, where long double need have no more range than double. */
typedef struct {
    long double origin, unit, mean, scale;
    bool is_centered;
} true_statistics;

static inline long double deviation(const true_statistics *s, double v) {
    return v * s->unit - s->origin * s->unit - s->mean;
}

static inline true_statistics statistics_of(size_t n, const double *v, double epsilon,
                                            bool is_centered) {
    double largest = fmax(sqrt(epsilon), 0x1p-1000);
    for (size_t i = 0; i < n; i++)
        largest = isfinite(v[i]) && !isnan(largest) ? fmax(largest, fabs(v[i])) : NAN;
    if (isnan(largest))
        return (true_statistics){0, 1, 0, NAN, is_centered};
    /* A huge row is scaled down less, or its smallest entries would become subnormal. */
    int exponent = ilogb(largest), headroom = exponent > 0 ? 100 : 0;
    true_statistics s = {0, ldexp(1, headroom - exponent), 0, 0, is_centered};
    for (int round = 0; is_centered && round < 2; round++) {
        s.origin = (double)(s.origin + s.mean / s.unit);
        s.mean = 0;
        careful_sum total = {0, 0};
        for (size_t i = 0; i < n; i++)
            add_carefully(&total, deviation(&s, v[i]));
        s.mean = total.sum / n;
    }
    careful_sum squares = {0, 0};
    for (size_t i = 0; i < n; i++)
        add_carefully(&squares, deviation(&s, v[i]) * deviation(&s, v[i]));
    s.scale = squares.sum > 0 || epsilon * s.unit * s.unit > 0
                  ? 1 / sqrtl(squares.sum / n + epsilon * s.unit * s.unit)
                  : 0;
    return s;
}

/* What follows n. A gate of NaN means none. */
typedef struct {
    simdact_act act;
    simdact_type y_type;
    double weight, bias, gate;
} norm_steps;

static inline void expect_normalized(const char *what, size_t index, double got,
                                     const true_statistics *s, double v, norm_steps then) {
    simdact_type wide = compute_type_of(then.y_type);
    if (isnan(s->scale)) {
        expect_near(what, index, got, NAN, 0);
        return;
    }
    long double n = deviation(s, v) * s->scale, u = n * then.weight + then.bias, wanted = u;
    double error = s->is_centered ? 16 * ulp_of(wide, fmaxl(fabsl(n), 1)) : 8 * ulp_of(wide, n);
    if (then.weight != 1 || then.bias != 0)
        error = error * fabs(then.weight) + ulp_of(wide, n * then.weight) / 2 + ulp_of(wide, u) / 2;
    kernel_id k = {then.act, VALUE, then.y_type};
    if (!isnan(then.gate)) {
        long double f = true_value(k, then.gate);
        wanted = u * f;
        error = error * fabs((double)f) + product_tolerance(k, then.gate, f, (double)u);
    } else if (then.act.kind != SIMDACT_IDENTITY) {
        double near = (double)u;
        wanted = true_value(k, near);
        error = (double)fmaxl(fabsl(true_value(k, near + error) - wanted),
                              fabsl(true_value(k, near - error) - wanted)) +
                product_tolerance(k, near, wanted, 1);
    }
    expect_near(what, index, got, wanted,
                error + (then.y_type == wide ? 0 : ulp_of(then.y_type, wanted)));
}

enum { HARD_KINDS = 12 };

/* Element i of a row that is hard in one of those ways. */
static inline double hard_value(simdact_type type, size_t kind, size_t i) {
    const number_format *f = format_of(type);
    double top = ldexp(0.99, f->max_exponent - 1) * 2, least = ldexp(1, f->min_exponent);
    double ulp = ldexp(1, 1 - f->precision), z = random_between(-1, 1);
    const double values[HARD_KINDS] = {
        1000 + z,                       /* a large mean */
        1234,                           /* constant */
        0,                              /* zeros */
        top * z,                        /* squares that overflow */
        least * ulp * round(20 * z),    /* subnormal */
        i == 1 ? top / 4 : z * 0x1p-10, /* one huge outlier */
        i == 2 ? 1 + ulp : 1,           /* all but constant */
        -top,                           /* constant and huge */
        sqrt(least) * (1 + 8 * ulp * z) / 64,
        i == 0 ? 1 : sqrt(ulp) * 0.7, /* squares that vanish beside the first */
        least * 3,
        z + 0.3};
    return rounded(type, values[kind]);
}

#endif
