/* The exponential where lookups are cheap: e^z = 2^n e^(rate r), where n is a multiple of 1 / 32. A
 * table has 2^n's significand, and r is so small that a quadratic will do, or in 16 bits a line. */
#ifndef LANES_MATH_EXP_BY_LOOKUP_H
#define LANES_MATH_EXP_BY_LOOKUP_H

#include "../simd/lookups.h"
#include "coefficients/cells_exp.h"
#include "exp_by_bits.h"

#ifdef HAS_LOOKUPS
typedef struct {
    vec n, index, r;
    double rate;
    exp_care care;
} lookup_parts;

INLINE vec rounded_to_n(vec rounded) { return v_sub(rounded, v_splat(TO_THIRTY_SECONDS[0])); }

/* Splits e^(rate x), where |rate| is a power of two, or 1 in the 16-bit types. Beyond |x| = 10^4
 * only n means anything. */
INLINE lookup_parts split_for_lookup(vec x, double rate, exp_care care) {
    vec rounded = v_fma(x, v_set(rate / LN2), v_addend(TO_THIRTY_SECONDS, x));
    vec n = rounded_to_n(rounded);
    return MAKE(lookup_parts){n, rounded, exp_remainder(x, n, rate, care), rate, care};
}

/* Splits 2^(a b), without rounding the product. */
INLINE lookup_parts split_product_for_lookup(vec a, vec b) {
    vec rounded = v_fma(a, b, v_addend(TO_THIRTY_SECONDS, a)), n = rounded_to_n(rounded);
    return MAKE(lookup_parts){n, rounded, v_fms(a, b, n), LN2, AS_COMPUTE_TYPE};
}

INLINE bool takes_a_line(lookup_parts e) { return sizeof(elem) == 2 && e.care != AS_COMPUTE_TYPE; }
INLINE vec entry_from(const float *table, lookup_parts e) {
    return v_lookup(e.index, table, 32, false);
}
INLINE vec power_of(lookup_parts e) { return v_scale(entry_from(POWERS, e), e.n); }

/* The result without its exponent, for a rate of 1 or -1. */
INLINE vec unscaled_exp(lookup_parts e) {
    if (takes_a_line(e)) {
        vec entry = entry_from(RAISED_POWERS, e);
        return e.rate > 0 ? v_fma(entry, e.r, entry) : v_fnma(entry, e.r, entry);
    }
    if (e.care == ONE_MORE_TERM) { /* A cubic, and the entry is added last to save a rounding. */
        vec entry = entry_from(POWERS, e), curve = v_fma(e.r, v_set(e.rate / 6), v_set(0.5));
        return v_fma(v_mul(entry, e.r), v_fma(curve, e.r, v_set(e.rate)), entry);
    }
    /* Twice the quadratic starts with an addition, which spares the busier multiply ports. */
    vec twice = v_fma(v_add(e.r, v_set(2 * e.rate * EXP_SLOPE)), e.r, v_set(2));
    return v_mul(entry_from(HALF_POWERS, e), twice);
}

/* e^(rate x), or 0 where that is below 2^least. rate x is at most 10^4. */
INLINE vec exp_or_zero(vec x, double rate, int least, exp_care care) {
    lookup_parts e = split_for_lookup(x, rate, care);
    /* Just above a power of two, r may still take the result below it. */
    return v_scale_from(unscaled_exp(e), e.n, v_set(least + 1.0 / 32));
}

/* e^z + addend, for z from -80 to 10^4. It is infinite from EXP_OVERFLOW. */
INLINE vec exp_plus(lookup_parts e, double addend) {
    if (takes_a_line(e))
        return v_add(v_scale(unscaled_exp(e), e.n), v_set(addend));
    vec growth = v_fma(e.r, v_set(e.rate * e.rate / 2), v_set(e.rate * EXP_SLOPE));
    return v_fma(power_of(e), v_fma(growth, e.r, v_set(1)), v_set(addend));
}

/* e^z for a z that needs no clamp, and has a larger error of its own than ROUGH_FAR_OUT adds. */
INLINE vec exp_of_fitted(vec z) {
    lookup_parts e = split_for_lookup(z, 1, ROUGH_FAR_OUT);
    return v_scale(unscaled_exp(e), e.n);
}
#endif

#endif
