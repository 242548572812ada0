/* Polynomials, with the coefficients that the target's precision needs. */
#ifndef LANES_MATH_POLYNOMIAL_H
#define LANES_MATH_POLYNOMIAL_H

#include "../simd/bundle.h"

#if defined(TYPE_BF16)
#include "coefficients/bf16.h"
#elif defined(TYPE_F16)
#include "coefficients/f16.h"
#elif defined(TYPE_F64)
#include "coefficients/f64.h"
#else
#include "coefficients/f32.h"
#endif

#ifdef FAST_TIER
#include "coefficients/f32_fast.h"
#define COTH_FOR_TIER FAST_COTH
#else
#define COTH_FOR_TIER COTH
#endif

/* outer P(inner x). The scales are constants, which the compiler folds into the coefficients. */
INLINE vec horner(vec x, const double *table, size_t count, double outer, double inner) {
    double scale = outer;
    UNROLLED
    for (size_t j = 1; j < count; j++)
        scale *= inner;
    double leading = table[count - 1] * scale;
    vec sum = v_set(leading);
    UNROLLED
    for (size_t j = 1; j < count; j++) {
        scale /= inner;
        vec term = v_set(table[count - 1 - j] * scale);
        sum = j == 1 && leading == 1 ? v_add(x, term) : v_fma(sum, x, term);
#ifdef FEW_REGISTERS /* With more, this only causes spills. */
        if (count >= 6)
            sum = in_step(sum);
#endif
    }
    return sum;
}

#define SCALED_POLYNOMIAL(x, table, outer, inner) horner(x, table, COUNT_OF(table), outer, inner)
#define POLYNOMIAL(x, table) SCALED_POLYNOMIAL(x, table, 1, 1)

/* The even and the odd terms apart: one operation more, for two chains of half the length. */
INLINE vec in_two_chains(vec x, const double *table, size_t count) {
    vec square = v_mul(x, x), sums[2] = {v_set(table[count - 1]), v_set(table[count - 2])};
    UNROLLED
    for (size_t j = 2; j < count; j++)
        sums[j % 2] = v_fma(sums[j % 2], square, v_set(table[count - 1 - j]));
    return v_fma(sums[count % 2], x, sums[1 - count % 2]);
}

#define LONG_POLYNOMIAL(x, table) in_two_chains(x, table, COUNT_OF(table))

/* a^(2^times) */
INLINE vec squared_times(vec a, int times) {
    UNROLLED
    for (int k = 0; k < times; k++)
        a = v_mul(a, a);
    return a;
}

#endif
