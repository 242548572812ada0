/* The arithmetic of softmax and log_softmax, whatever the layout. A weight is e^(score - max), and
 * a share is a weight over the sum of its row's. */
#ifndef LOOPS_SOFTMAX_WEIGHTS_H
#define LOOPS_SOFTMAX_WEIGHTS_H

#include "../../lanes/math/exp.h"
#include "../convert.h"
#include "../combine.h"

/* Weights are 0 or at least 2^(WEIGHT_GUARD - 1) times the smallest normal number, so dividing them
 * by up to SAFE_SUM makes no subnormals, which would slow the next matrix product. */
#define WEIGHT_GUARD 9
#define SAFE_SUM 256

/* The exponential by lookup gives 0 for any z far below 0, but for a mask such as -REAL_MAX it
 * overflows on the way, which would raise a flag. */
INLINE vec without_deep_masks(vec z) {
#ifdef HAS_LOOKUPS
    return v_at_least(z, v_set(2 * EXP_UNDERFLOW));
#else
    return z;
#endif
}

INLINE vec weight_at(vec z) {
#ifdef HAS_LOOKUPS
    /* exp_with_guard, with masks in place of a clamp. That shortens the chain of dependent
     * operations, which is what limits a loop of exponentials. */
    vec_mask counts =
        COMPARISON(r_not_below, z, v_set(EXP_UNDERFLOW + (WEIGHT_GUARD + 0.01) * LN2));
    vec rounded = TERNARY(r_fma_quietly, z, v_set(1 / LN2), v_splat(TO_THIRTY_SECONDS[0]));
    lookup_parts e = {rounded_to_n(rounded), rounded, z, 1, ROUGH_FAR_OUT};
    vec power = entry_from(takes_a_line(e) ? RAISED_POWERS : HALF_POWERS, e);
    UNROLLED
    for (size_t k = 0; k < REGS; k++) {
        e.r.r[k] = r_fma_where(counts.r[k], e.n.r[k], r_set((real)-LN2), z.r[k]);
        power.r[k] = r_scale_where(counts.r[k], power.r[k], e.n.r[k]);
    }
    if (takes_a_line(e))
        return v_fma(power, e.r, power);
    return v_mul(power, v_fma(v_add(e.r, v_set(2 * EXP_SLOPE)), e.r, v_set(2)));
#elif defined(HAS_PLACES)
    return exp_at(place_of_decay(z, GUARDED_DECAY), GUARDED_DECAY);
#else
    return exp_with_guard(z, WEIGHT_GUARD, ROUGH_FAR_OUT);
#endif
}

INLINE vec weight_of(vec score, vec max) { return weight_at(v_sub(score, max)); }

/* The NaN of a wider mask might not survive narrowing, so it is replaced here. */
INLINE vec inverse_of(vec sum) { return narrowable(v_div(v_set(1), sum)); }

/* weight / sum, for any sum. A NaN comes only from the inverse. */
INLINE vec flushed_share(vec weight, vec inverse, vec sum) {
    vec least = v_mul(sum, v_splat(2 * REAL_MIN));
    return v_mul(v_keep_where(v_less_equal(least, weight), weight), inverse);
}

INLINE vec safe_share(vec weight, vec inverse, vec sum MAYBE_UNUSED) {
    return v_mul(weight, inverse);
}

/* Weights can wait in y for their sum if its type holds them. */
#define WEIGHTS_FIT_IN_Y (sizeof(elem) == sizeof(real))

/* ---- Attention. A sink of -inf is none. ---- */

INLINE vec masked_score(vec x, real scale, vec mask, real mask_scale) {
    return v_fma(x, v_splat(scale), v_mul(mask, v_splat(mask_scale)));
}

/* What to subtract from the scores. It is finite, so that a fully masked row gives 0, not NaN. */
INLINE reg attention_shift(reg max, real sink) {
    return r_at_least(max, r_set(sink > -REAL_MAX ? sink : -REAL_MAX));
}

/* A fully masked row has a sum of 0, and any other at least 1. */
INLINE reg attention_divisor(reg sum, real sink, reg shift) {
    if (sink > -REAL_INFINITY)
        sum = r_add(sum, weight_of(v_splat(sink), v_repeat(shift)).r[0]);
    return r_at_least(sum, r_set(1));
}

/* ---- log_softmax ---- */

/* The largest entry is -log(1 + rest), where the rest is the sum of the other weights. Many weights
 * that each underflow can add up to a rest that does not, so all are 2^LIFT_BITS too large. */
#define LIFT_BITS 32
#define LIFTED_ONE ((double)((uint64_t)1 << LIFT_BITS))

INLINE vec lifted_weight_of(vec score, vec max) {
    vec z = v_at_least(v_sub(score, max), v_set(EXP_UNDERFLOW - LIFT_BITS * LN2));
    exp_parts e = split_exp(z, 1, LIFT_BITS, ROUGH_FAR_OUT);
    return v_mul(e.power, exp_of_remainder(e, 1));
}

/* The rest would be lost if it were added to the 1. So each lane holds back its largest weight, in
 * `held`, and this returns the weight to add in its place. */
INLINE reg hold_back(reg weight, reg *held) {
    reg lesser = r_at_most(weight, *held);
    *held = r_at_least(weight, *held);
    return lesser;
}

INLINE vec hold_back_each(vec weight, vec *held) {
    UNROLLED
    for (size_t k = 0; k < REGS; k++)
        weight.r[k] = hold_back(weight.r[k], &held->r[k]);
    return weight;
}

/* A sum of lifted weights, as the count of the maxima that were held back and all the others. */
typedef struct {
    vec maxima, others;
} split_sum;

INLINE split_sum split_off_maxima(vec sum, vec held) {
    vec_mask is_maximum = v_less_equal(v_set(LIFTED_ONE), held);
    return (split_sum){v_keep_where(is_maximum, v_set(1)),
                       v_add(sum, v_zero_where(is_maximum, held))};
}

/* log(1 + a), for a >= 0 */
INLINE reg log_of_one_plus(reg rest) {
#ifdef TYPE_F64
    return r_log1p(rest);
#else
    vec a = v_repeat(rest);
    /* 1 + a = 2^n (1 + u), and log(1 + u) = 2 atanh(w / 2). */
    vec whole = v_add(a, v_set(1)), n = UNARY(r_exponent_of, whole);
    vec shrink = v_exponent_from_bits(v_sub(v_set(exp_rounder(0)), n));
    vec u = v_fma(a, shrink, v_sub(shrink, v_set(1)));
    vec w = v_div(u, v_fma(u, v_set(0.5), v_set(1)));
    vec not_tiny = v_at_least(w, v_set(0x1p-20)); /* Its square is never subnormal. */
    vec square = v_mul(not_tiny, not_tiny);
    return v_fma(n, v_set(LN2), v_mul(w, v_fma(square, POLYNOMIAL(square, ATANH), v_set(1)))).r[0];
#endif
}

/* The logarithm of one register of a split sum, with the lift taken out. */
OUTLINE reg r_log_of_sum(reg maxima, reg others) {
    reg_mask underflows = r_less(others, r_set((real)(2 * LIFTED_ONE) * REAL_MIN));
    reg rest = r_fma(r_zero_where(underflows, others), r_set((real)(1 / LIFTED_ONE)),
                     r_sub(maxima, r_set(1)));
    return log_of_one_plus(rest);
}

INLINE vec log_share(vec score, vec max, vec log_sum) { return v_sub(v_sub(score, max), log_sum); }

#endif
