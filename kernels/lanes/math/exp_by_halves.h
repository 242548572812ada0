/* An exponential for the 16-bit types, within 1.1e-4. The exponent is scaled and offset into one
 * binade, as a "place". Its upper 16 bits then give the power of two, and its lower 16 a fraction
 * f. As a cubic in 1 + f, 2^f needs no square and no leading coefficient, and takes two operations.
 *
 * A binade holds 128 powers of two. Its `unit`, the step between them, decides which those are. */
#ifndef LANES_MATH_EXP_BY_HALVES_H
#define LANES_MATH_EXP_BY_HALVES_H

#include "../simd/lookups.h"
#include "exp_by_bits.h"

#if defined(TYPE_16_BIT) && !defined(HAS_LOOKUPS)
#define HAS_PLACES

typedef struct {
    double unit;
    double lowest; /* log2 of the result at FIRST_PLACE units, were it not 0 */
} exp_range;

#define FIRST_PLACE 129
#define LAST_PLACE 256

/* 0, and then from 2^-116.3 to 2^9. */
#define GUARDED_DECAY (MAKE(exp_range){4, PLACE_CUBIC_LOG2 + 6 - 127})
/* 0, and then from 2^-122.3 to 2^3. */
#define DEEP_DECAY (MAKE(exp_range){-1, PLACE_CUBIC_LOG2 - 127})
/* From 2^-22.3 to 2^104, and then infinity. No flag is raised on the way. */
#define GROWTH (MAKE(exp_range){0x1p-9, PLACE_CUBIC_LOG2 - 27 + 1})

/* The place of e^z is z place_rate + place_of_one. */
INLINE double place_rate(exp_range range) { return range.unit / LN2; }
INLINE double place_of_one(exp_range range) { return range.unit * (FIRST_PLACE - range.lowest); }

/* The least z that has a place. It stays half a step inside, which no rounding can undo. */
INLINE double lowest_exponent(exp_range range) { return (range.lowest + 0.5) * LN2; }

INLINE vec from_first_place(vec place, exp_range range) {
    return v_at_least(place, v_set(FIRST_PLACE * range.unit));
}

/* The place of e^(sign z). */
INLINE vec place_of(vec z, double sign, exp_range range) {
    return v_fma(z, v_set(sign * place_rate(range)), v_set(place_of_one(range)));
}

typedef struct {
    vec power, rest;
} exp_factors;

/* A NaN comes through in the rest. */
INLINE exp_factors factors_at(vec place, exp_range range) {
    const double unit = range.unit;
    vec whole = UNARY(r_upper_half_less_one, place), u = v_sub(place, whole);
    vec curve = v_fma(u, u, v_set(PLACE_CUBIC[1] * unit * unit));
    return MAKE(exp_factors){UNARY(r_exponent_from_upper_half, whole),
                             v_fma(curve, u, v_set(PLACE_CUBIC[0] * unit * unit * unit))};
}

INLINE vec exp_at(vec place, exp_range range) {
    exp_factors e = factors_at(place, range);
    return v_mul(e.power, e.rest);
}

/* The place of e^z, for z up to 1. */
INLINE vec place_of_decay(vec z, exp_range range) {
    return place_of(v_at_least(z, v_set(lowest_exponent(range))), 1, range);
}
#endif

#endif
