/* The exponential, for any instruction set. It starts from e^z = 2^n e^(rate r) with
 * |rate r| <= ln 2 / 2, where 2^n is built straight in the exponent field. Clamping z at one of the
 * two limits below therefore makes 2^n exactly 0 or infinity, and nothing is ever subnormal. */
#ifndef LANES_MATH_EXP_BY_BITS_H
#define LANES_MATH_EXP_BY_BITS_H

#include "polynomial.h"

#define LN2 0.6931471805599453
#define EXP_UNDERFLOW (-EXPONENT_BIAS * LN2)
#define EXP_OVERFLOW ((EXPONENT_BIAS + 1) * LN2)

/* ln 2 in two parts. n times the first is exact. */
#ifdef TYPE_F64
#define LN2_HIGH 0x1.62e42fefa3p-1
#define LN2_LOW 0x1.3de6af278ece6p-42
#else
#define LN2_HIGH 0x1.62e4p-1
#define LN2_LOW (LN2 - LN2_HIGH)
#endif

/* With one step of reduction, e^z drifts from the truth as |z| grows, by 4 ULP of f32 at the end of
 * its range. Only f32's accurate tier, with a real FMA, has both a use and a price for that. */
#if !defined(TYPE_F64) && !defined(TYPE_16_BIT) && !defined(FAST_TIER) && !defined(FMA_ROUNDS_TWICE)
#define ROUGH_EXP_DRIFTS
#endif

typedef enum {
    ROUGH_FAR_OUT,  /* one step */
    EXACT_FAR_OUT,  /* two steps, if the stored type can tell */
    ONE_MORE_TERM,  /* that, and a longer or more careful polynomial: half the error */
    AS_COMPUTE_TYPE /* the compute type's precision, whatever is stored */
} exp_care;

typedef struct {
    vec power; /* 2^(n + shift) */
    vec r;
    double rate;
} exp_parts;

/* Adding this rounds to an integer, and leaves its biased exponent in the low bits. */
INLINE double exp_rounder(int shift) {
    return 1.5 * (double)((uint64_t)1 << MANTISSA_BITS) + EXPONENT_BIAS + shift;
}

/* x - n ln 2 / rate */
INLINE vec exp_remainder(vec x, vec n, double rate, exp_care care) {
#if defined(TYPE_16_BIT) || defined(FAST_TIER)
    bool one_step = care != AS_COMPUTE_TYPE;
#elif defined(ROUGH_EXP_DRIFTS)
    bool one_step = care == ROUGH_FAR_OUT;
#else
    bool one_step = false;
    (void)care;
#endif
    return one_step ? v_fma(n, v_set(-LN2 / rate), x)
                    : v_fma(n, v_set(-LN2_LOW / rate), v_fma(n, v_set(-LN2_HIGH / rate), x));
}

/* Splits e^(rate x) 2^shift. |rate| is a power of two. */
INLINE exp_parts split_exp(vec x, double rate, int shift, exp_care care) {
    vec rounder = v_set(exp_rounder(shift)), rounded = v_fma(x, v_set(rate / LN2), rounder);
    vec r = exp_remainder(x, v_sub(rounded, rounder), rate, care);
    return MAKE(exp_parts){v_exponent_from_bits(rounded), r, rate};
}

/* Splits 2^(rate a b + shift), keeping the product as exact as the bound needs. `rate` is a power
 * of two. */
INLINE exp_parts split_exp2_of_product(vec a, vec b, double rate, int shift) {
    vec rounder = v_set(exp_rounder(shift) / rate), rounded = v_fma(a, b, rounder);
    vec r = v_fma_for_bound(a, b, v_sub(rounder, rounded));
    return MAKE(exp_parts){v_exponent_from_bits(rounded), r, rate * LN2};
}

/* e^(rate r) = top / bottom. A kernel that divides anyway gets this division for nothing, and
 * needs half the terms of a polynomial. */
typedef struct {
    vec power, top, bottom;
} exp_ratio;

/* The mean of top and bottom, near 2 / |rate|. */
INLINE vec even_part(exp_parts e) {
    return SCALED_POLYNOMIAL(v_mul(e.r, e.r), COTH_FOR_TIER, 1 / fabs(e.rate), e.rate * e.rate);
}

INLINE exp_ratio as_ratio(exp_parts e) {
    if (COUNT_OF(COTH_FOR_TIER) == 2) {
        /* Two quadratics, which take an operation less with their leading coefficient divided out.
         */
        double linear = 1 / (COTH_FOR_TIER[COUNT_OF(COTH_FOR_TIER) - 1] * e.rate);
        vec bottom =
            v_fma(v_sub(e.r, v_set(linear)), e.r, v_set(COTH_FOR_TIER[0] * linear / e.rate));
        return MAKE(exp_ratio){e.power, v_fma(e.r, v_set(2 * linear), bottom), bottom};
    }
    vec even = even_part(e), plus = v_add(even, e.r), minus = v_sub(even, e.r);
    return e.rate > 0 ? MAKE(exp_ratio){e.power, plus, minus}
                      : MAKE(exp_ratio){e.power, minus, plus};
}

/* e^(-rate |x|) 2^shift */
INLINE exp_ratio decay_ratio(vec x, double rate, int shift, exp_care care) {
    vec size = v_at_most(v_abs(x), v_set((shift * LN2 - EXP_UNDERFLOW) / rate));
    return as_ratio(split_exp(size, -rate, shift, care));
}

/* factor e^(rate r), from a table for 1 + r P(r) */
#define REMAINDER_BY(table, e, factor)                                                             \
    v_fma(SCALED_POLYNOMIAL((e).r, table, (factor) * (e).rate, (e).rate), (e).r, v_set(factor))

INLINE vec exp_of_remainder(exp_parts e, double factor) { return REMAINDER_BY(EXP, e, factor); }

#endif
