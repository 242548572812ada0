/* Weights without first subtracting the maximum. Where that is of moderate size, it can be folded
 * into the constants of the exponential, which saves an operation or two and shortens their chain.
 *
 * In the 16-bit types, a scale folds in too. In f32 only the nearest power of two does, so all of a
 * row's weights are off by one factor, its `unit`. */
#ifndef LOOPS_SOFTMAX_FOLDED_SHIFTS_H
#define LOOPS_SOFTMAX_FOLDED_SHIFTS_H

#include "weights.h"

#if defined(HAS_PLACES) || (defined(ROUGH_EXP_DRIFTS) && !defined(HAS_LOOKUPS))
#define FOLDS_SHIFTS true
#else
#define FOLDS_SHIFTS false
#endif
#define HAS_UNITS (FOLDS_SHIFTS && WEIGHTS_FIT_IN_Y)

/* Below this, rounding a score moves its weight too little for a 16-bit type to tell. */
#define MODERATE_SHIFT 128

/* The weight of a is an exponential of max(a, lowest) rate + offset. */
typedef struct {
    reg lowest, rate, offset;
} folded_shift;

/* For the weights of scale a - shift. */
INLINE folded_shift fold_shift(reg shift, reg scale MAYBE_UNUSED) {
#ifdef HAS_PLACES
    reg lowest = r_add(shift, r_set((real)lowest_exponent(GUARDED_DECAY)));
    return (folded_shift){r_div(lowest, scale),
                          r_mul(scale, r_set((real)place_rate(GUARDED_DECAY))),
                          place_of(v_repeat(shift), -1, GUARDED_DECAY).r[0]};
#else
    const reg rate = r_set((real)(1 / LN2)), rounder = r_set((real)exp_rounder(0));
    reg n = r_sub(r_fma(shift, rate, rounder), rounder);
    return (folded_shift){
        r_fma(n, r_set((real)LN2), r_set((real)(EXP_UNDERFLOW + WEIGHT_GUARD * LN2))), rate,
        r_sub(r_set((real)exp_rounder(-WEIGHT_GUARD)), n)};
#endif
}

INLINE vec folded_weight_of(vec a, folded_shift shift) {
    const vec offset = v_repeat(shift.offset);
    a = v_at_least(a, v_repeat(shift.lowest));
#ifdef HAS_PLACES
    return exp_at(v_fma(a, v_repeat(shift.rate), offset), GUARDED_DECAY);
#else
    vec rounded = v_fma(a, v_set(1 / LN2), offset);
    exp_parts e = {v_exponent_from_bits(rounded),
                   exp_remainder(a, v_sub(rounded, offset), 1, ROUGH_FAR_OUT), 1};
    /* The unit may be anything, so the polynomial can do without a leading coefficient. */
    return v_mul(e.power, in_step(exp_of_remainder(e, 1 / EXP[COUNT_OF(EXP) - 1])));
#endif
}

#endif
