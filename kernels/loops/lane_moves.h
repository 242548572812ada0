/* The register operations that only softmax and other reductions need, for each instruction set.
 * The comments on the plain C versions, which come last, are the contract. */
#ifndef LOOPS_LANE_MOVES_H
#define LOOPS_LANE_MOVES_H

#include "memory.h"

/* Where HAS_PERMUTES is defined, lane i of r_permute(a, r_lane_order(from)) is lane from[i] of a.
 * `from` holds whole numbers. */
#if LANES > 1 && !defined(TYPE_F64)
#define HAS_PERMUTES
#endif

#if defined(ON_AVX512) && !defined(TYPE_F64)
INLINE reg r_exponent_of(reg a) { return _mm512_maskz_getexp_ps(0xFFFF, a); }
/* These three raise no flag. A NaN is not below anything, and lanes outside `where` give 0. */
INLINE reg_mask r_not_below(reg a, reg b) { return _mm512_cmp_ps_mask(a, b, _CMP_NLT_UQ); }
INLINE reg r_fma_where(reg_mask where, reg a, reg b, reg c) {
    return _mm512_maskz_fmadd_round_ps(where, a, b, c, QUIETLY(TO_NEAREST_INT));
}
INLINE reg r_scale_where(reg_mask where, reg a, reg exponent) {
    return _mm512_maskz_scalef_round_ps(where, a, exponent, QUIETLY(TO_NEAREST_INT));
}
typedef __m512i lane_order;
INLINE lane_order r_lane_order(reg from) { return _mm512_maskz_cvttps_epi32(0xFFFF, from); }
INLINE reg r_permute(reg a, lane_order order) {
    return _mm512_maskz_permutexvar_ps(0xFFFF, order, a);
}

#elif defined(ON_AVX2) && !defined(TYPE_F64)
INLINE reg r_exponent_of(reg a) {
    return r_sub(_mm256_cvtepi32_ps(_mm256_srli_epi32(r_bits(a), 23)), r_set(EXPONENT_BIAS));
}
typedef __m256i lane_order;
INLINE lane_order r_lane_order(reg from) { return _mm256_cvttps_epi32(from); }
INLINE reg r_permute(reg a, lane_order order) { return _mm256_permutevar8x32_ps(a, order); }

#elif defined(ON_NEON) && !defined(TYPE_F64)
INLINE reg r_exponent_of(reg a) {
    return r_sub(vcvtq_f32_u32(vshrq_n_u32(TO_BITS(a), 23)), r_set(EXPONENT_BIAS));
}
typedef uint8x16_t lane_order;
INLINE lane_order r_lane_order(reg from) {
    return vreinterpretq_u8_u32(
        vmlaq_n_u32(vdupq_n_u32(0x03020100), vcvtq_u32_f32(from), 0x04040404));
}
INLINE reg r_permute(reg a, lane_order order) {
    return vreinterpretq_f32_u8(vqtbl1q_u8(vreinterpretq_u8_f32(a), order));
}

#elif LANES == 1 && !defined(TYPE_F64)
/* floor(log2 a), for a finite a of at least 1. */
INLINE reg r_exponent_of(reg a) { return (real)((int)(bits_of(a) >> 23) - EXPONENT_BIAS); }
#endif

INLINE reg r_combine(reg a, reg b, bool largest) {
    return largest ? r_at_least(a, b) : r_add(a, b);
}

/* The sum or the maximum of each pair of neighbouring lanes of a, then of b. */
INLINE reg r_combine_pairs(reg a, reg b, bool largest) {
#if defined(ON_NEON)
    return largest ? OP(vpmaxq)(a, b) : OP(vpaddq)(a, b);
#elif LANES > 1
    return r_combine(r_even_lanes(a, b), r_odd_lanes(a, b), largest);
#else
    return r_combine(a, b, largest);
#endif
}

/* The first n lanes, for 0 < n <= LANES. */
INLINE void r_store_reals_up_to(real *to, reg a, size_t n) {
#if defined(HAS_MASKED_MOVES)
    OP(mask_storeu)(to, r_leading(n), a);
#elif defined(TYPE_16_BIT)
    real few[LANES];
    r_store_reals(n == LANES ? to : few, a);
    if (n < LANES)
        memcpy(to, few, n * sizeof(real));
#else
    r_store_up_to(to, a, n);
#endif
}

#endif
