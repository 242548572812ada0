/* The exponential in the shapes that activations need. Each starts from e^z = 2^n e^(rate r) with
 * |rate r| <= ln 2 / 2, where 2^n is built straight in the exponent field. Clamping z at one of the
 * two limits below therefore makes 2^n exactly 0 or infinity, and nothing is ever subnormal. */
#ifndef LANES_MATH_EXP_H
#define LANES_MATH_EXP_H

#include "../simd/lookups.h"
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
    ONE_MORE_TERM,  /* that, and expm1's longer polynomial: 1 ULP of f32 rather than 2 */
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

/* Splits e^(rate x) 2^shift. |rate| is a power of two. */
INLINE exp_parts split_exp(vec x, double rate, int shift, exp_care care) {
    vec rounder = v_set(exp_rounder(shift));
    vec rounded = v_fma(x, v_set(rate / LN2), rounder), n = v_sub(rounded, rounder);
#if defined(TYPE_16_BIT) || defined(FAST_TIER)
    bool one_step = care != AS_COMPUTE_TYPE;
#elif defined(ROUGH_EXP_DRIFTS)
    bool one_step = care == ROUGH_FAR_OUT;
#else
    bool one_step = false;
    (void)care;
#endif
    vec r = one_step ? v_fma(n, v_set(-LN2 / rate), x)
                     : v_fma(n, v_set(-LN2_LOW / rate), v_fma(n, v_set(-LN2_HIGH / rate), x));
    return MAKE(exp_parts){v_exponent_from_bits(rounded), r, rate};
}

/* Splits 2^(rate a b + shift), without rounding the product. `rate` is a power of two. */
INLINE exp_parts split_exp2_of_product(vec a, vec b, double rate, int shift) {
    vec rounder = v_set(exp_rounder(shift) / rate), rounded = v_fma(a, b, rounder);
    vec r = v_fma_exact(a, b, v_sub(rounder, rounded));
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

/* Two scales can multiply a slope by 2^22, which would lift what underflow has cut off above the
 * bound's floor. Such slopes are computed 2^HEADROOM too large, and scaled back with the rest. */
#define HEADROOM 4

/* factor e^(rate r), from a table for 1 + r P(r) */
#define REMAINDER_BY(table, e, factor)                                                             \
    v_fma(SCALED_POLYNOMIAL((e).r, table, (factor) * (e).rate, (e).rate), (e).r, v_set(factor))

INLINE vec exp_of_remainder(exp_parts e, double factor) { return REMAINDER_BY(EXP, e, factor); }

/* e^z for z < EXP_OVERFLOW + ln 2. `guard` bits move from the power to the rest, so the largest
 * results do not overflow early, and the smallest are 0 or over 2^(guard - 1) REAL_MIN. */
INLINE vec exp_with_guard(vec z, int guard, exp_care care) {
    exp_parts e = split_exp(v_at_least(z, v_set(EXP_UNDERFLOW + guard * LN2)), 1, -guard, care);
    double factor = 1 << guard;
#ifdef TYPE_16_BIT
    if (care == AS_COMPUTE_TYPE)
        return v_mul(e.power, REMAINDER_BY(F32_EXP, e, factor));
#endif
    return v_mul(e.power, care == ONE_MORE_TERM ? REMAINDER_BY(EXPM1, e, factor)
                                                : exp_of_remainder(e, factor));
}

/* e^z for z from EXP_UNDERFLOW to 0, which needs no clamp. It drifts as ROUGH_FAR_OUT does. */
INLINE vec exp_of_moderate(vec z) {
    exp_parts e = split_exp(z, 1, 0, ROUGH_FAR_OUT);
    return v_fma(v_mul(e.power, e.r), POLYNOMIAL(e.r, EXP), e.power);
}

INLINE vec exp_below_overflow(vec z) { return exp_with_guard(z, 1, EXACT_FAR_OUT); }

INLINE vec exp_of_any(vec z) { return exp_below_overflow(v_at_most(z, v_set(EXP_OVERFLOW + LN2))); }

/* e^z - 1 for z <= 0. Larger z give rubbish, for the caller to discard. */
INLINE vec expm1_of_negative(vec z) {
    exp_parts e = split_exp(v_at_least(z, v_set(EXP_UNDERFLOW)), 1, 0, ROUGH_FAR_OUT);
    return v_fma(e.power, v_mul(e.r, POLYNOMIAL(e.r, EXPM1)), v_sub(e.power, v_set(1)));
}

#endif
