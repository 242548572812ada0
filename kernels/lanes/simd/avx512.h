/* AVX-512 F, BW, DQ and VL. scalar.h says what each operation promises. */
#ifndef LANES_SIMD_AVX512_H
#define LANES_SIMD_AVX512_H

#ifndef ON_AVX512
#define ON_AVX512
#endif
#include "x86.h"

#ifdef TYPE_F64
typedef __mmask8 reg_mask;
#define COMPARE _mm512_cmp_pd_mask
#else
typedef __mmask16 reg_mask;
#define COMPARE _mm512_cmp_ps_mask
#endif

#define HAS_MASKED_MOVES
#define HAS_SIGNED_MINIMUM

INLINE reg r_div_coarse(reg a, reg b) { return r_mul(a, OP(rcp14)(b)); }
INLINE reg r_abs(reg a) { return OP(abs)(a); }
INLINE reg_mask r_less(reg a, reg b) { return COMPARE(a, b, _CMP_LT_OQ); }
INLINE reg_mask r_less_equal(reg a, reg b) { return COMPARE(a, b, _CMP_LE_OQ); }
INLINE reg_mask r_is_nan(reg a) { return COMPARE(a, a, _CMP_UNORD_Q); }
INLINE reg r_select(reg_mask where, reg yes, reg no) { return OP(mask_blend)(where, no, yes); }
INLINE reg r_keep_where(reg_mask where, reg a) { return OP(maskz_mov)(where, a); }
INLINE reg r_zero_where(reg_mask where, reg a) { return r_select(where, r_set(0), a); }
INLINE reg r_select_by_sign(reg x, reg negative, reg positive) {
    return r_select(r_less(x, r_set(0)), negative, positive);
}
INLINE real r_sum_of_lanes(reg a) { return OP(reduce_add)(a); }
INLINE real r_max_of_lanes(reg a) { return OP(reduce_max)(a); }
INLINE reg_mask r_leading(size_t n) { return (reg_mask)((1U << n) - 1); }

#ifdef TYPE_F64
/* sleef.h hides this unless the whole file is built for AVX-512. */
__m512d Sleef_log1pd8_u10avx512f(__m512d);
INLINE reg r_log1p(reg a) { return Sleef_log1pd8_u10avx512f(a); }
INLINE reg r_signed_minimum(reg a, reg b) {
    return _mm512_castsi512_pd(_mm512_min_epi64(_mm512_castpd_si512(a), _mm512_castpd_si512(b)));
}
INLINE reg r_exponent_from_bits(reg a) {
    return _mm512_castsi512_pd(_mm512_slli_epi64(_mm512_castpd_si512(a), 52));
}
INLINE reg r_even_lanes(reg a, reg b) {
    return _mm512_permutex2var_pd(a, _mm512_set_epi64(14, 12, 10, 8, 6, 4, 2, 0), b);
}
INLINE reg r_odd_lanes(reg a, reg b) {
    return _mm512_permutex2var_pd(a, _mm512_set_epi64(15, 13, 11, 9, 7, 5, 3, 1), b);
}
#else
INLINE reg r_from_bits(__m512i bits) { return _mm512_castsi512_ps(bits); }
INLINE __m512i r_bits(reg a) { return _mm512_castps_si512(a); }
INLINE reg r_exponent_from_bits(reg a) { return r_from_bits(_mm512_slli_epi32(r_bits(a), 23)); }
INLINE reg r_signed_minimum(reg a, reg b) {
    return r_from_bits(_mm512_min_epi32(r_bits(a), r_bits(b)));
}
INLINE __m512i every_other(int first) {
    __m512i even = _mm512_set_epi32(30, 28, 26, 24, 22, 20, 18, 16, 14, 12, 10, 8, 6, 4, 2, 0);
    return _mm512_add_epi32(even, _mm512_set1_epi32(first));
}
INLINE reg r_even_lanes(reg a, reg b) { return _mm512_permutex2var_ps(a, every_other(0), b); }
INLINE reg r_odd_lanes(reg a, reg b) { return _mm512_permutex2var_ps(a, every_other(1), b); }
#endif

/* The operations of the algorithms that look up tables. lookups.h says what each promises. */
#if !defined(TYPE_F64) && (!defined(IN_USERS_CODE) || defined(__AVX512DQ__))
#define HAS_LOOKUPS
#define QUIETLY(rounding) (_MM_FROUND_##rounding | _MM_FROUND_NO_EXC)
INLINE reg r_scale(reg a, reg exponent) {
    return _mm512_maskz_scalef_round_ps(r_leading(LANES), a, exponent, QUIETLY(TO_NEAREST_INT));
}
INLINE reg r_scale_from(reg a, reg exponent, reg least) {
    reg_mask enough = COMPARE(exponent, least, _CMP_NLT_UQ);
    return _mm512_maskz_scalef_round_ps(enough, a, exponent, QUIETLY(TO_NEAREST_INT));
}
INLINE reg r_fma_quietly(reg a, reg b, reg c) {
    return _mm512_maskz_fmadd_round_ps(r_leading(LANES), a, b, c, QUIETLY(TO_NEAREST_INT));
}
INLINE reg r_exponent_of(reg a) { return _mm512_maskz_getexp_ps(r_leading(LANES), a); }
/* These three raise no flag. A NaN is not below anything, and lanes outside `where` give 0. */
INLINE reg_mask r_not_below(reg a, reg b) { return _mm512_cmp_ps_mask(a, b, _CMP_NLT_UQ); }
INLINE reg r_fma_where(reg_mask where, reg a, reg b, reg c) {
    return _mm512_maskz_fmadd_round_ps(where, a, b, c, QUIETLY(TO_NEAREST_INT));
}
INLINE reg r_scale_where(reg_mask where, reg a, reg exponent) {
    return _mm512_maskz_scalef_round_ps(where, a, exponent, QUIETLY(TO_NEAREST_INT));
}
#define HAS_PERMUTES
typedef __m512i lane_order;
INLINE lane_order r_lane_order(reg from) {
    return _mm512_maskz_cvttps_epi32(r_leading(LANES), from);
}
INLINE reg r_permute(reg a, lane_order order) {
    return _mm512_maskz_permutexvar_ps(r_leading(LANES), order, a);
}
INLINE reg r_size_at_most(reg x, reg limit) {
    return _mm512_maskz_range_ps(r_leading(LANES), x, limit, 10);
}
INLINE reg r_within(reg x, reg limit) {
    return _mm512_maskz_range_ps(r_leading(LANES), x, limit, 2);
}
INLINE reg r_high_bits(reg a, int shift) {
    return r_from_bits(_mm512_maskz_srli_epi32(r_leading(LANES), r_bits(a), (unsigned)shift));
}
INLINE reg r_times_sign(reg a, reg x) {
    return r_from_bits(_mm512_ternarylogic_epi32(r_bits(a), r_bits(x), r_bits(r_set(-0.0F)), 0x78));
}
INLINE reg r_row(const float *row, bool afresh) {
    return afresh ? *(const volatile reg *)(const void *)row : _mm512_load_ps(row);
}
INLINE reg r_lookup(reg index, const float *table, size_t entries, bool afresh) {
    if (entries == 16)
        return _mm512_maskz_permutexvar_ps(r_leading(LANES), r_bits(index), r_row(table, false));
    return _mm512_permutex2var_ps(r_row(table, afresh), r_bits(index), r_row(table + 16, false));
}
#endif

#ifdef TYPE_BF16
INLINE __m512i r_rounded(reg a) {
    return _mm512_add_epi32(_mm512_castps_si512(a), _mm512_set1_epi32(BF16_HALF_ULP));
}
INLINE reg r_widen(__m256i a) {
    return _mm512_castsi512_ps(_mm512_slli_epi32(_mm512_cvtepu16_epi32(a), 16));
}
INLINE __m256i r_narrow(reg a) {
    return _mm512_cvtepi32_epi16(_mm512_srli_epi32(r_rounded(a), 16));
}

#define NARROWS_TWO_AT_ONCE
INLINE void r_store_two(elem *to, reg a, reg b) {
    /* Each index of 32 bits holds two of 16: 4 k + 1 and 4 k + 3. */
    __m512i odd = _mm512_add_epi32(_mm512_mullo_epi32(every_other(0), _mm512_set1_epi32(0x20002)),
                                   _mm512_set1_epi32(0x30001));
    _mm512_storeu_si512(to, _mm512_permutex2var_epi16(r_rounded(a), odd, r_rounded(b)));
}

/* Two registers as even and odd elements, which needs no shuffles. */
#define HAS_PAIRS
INLINE void r_load_pair(const elem *from, reg *even, reg *odd) {
    __m512i both = _mm512_loadu_si512(from);
    *even = _mm512_castsi512_ps(_mm512_slli_epi32(both, 16));
    *odd = _mm512_castsi512_ps(_mm512_and_si512(both, _mm512_set1_epi32(-65536)));
}
INLINE void r_store_pair(elem *to, reg even, reg odd, bool stream) {
    __m512i high_halves = _mm512_set4_epi32(0x0F0E, 0x0B0A, 0x0706, 0x0302);
    __m512i both =
        _mm512_mask_shuffle_epi8(r_rounded(odd), 0x3333333333333333, r_rounded(even), high_halves);
    if (stream)
        _mm512_stream_si512((void *)to, both);
    else
        _mm512_storeu_si512(to, both);
}
#elif defined(TYPE_F16)
INLINE reg r_widen(__m256i a) { return r_kept_wide(_mm512_cvtph_ps(a)); }
INLINE __m256i r_narrow(reg a) {
    return _mm512_maskz_cvtps_ph(r_leading(LANES), a, _MM_FROUND_TO_NEAREST_INT);
}
#endif

INLINE void r_store_reals_part(real *to, reg a, size_t n) { OP(mask_storeu)(to, r_leading(n), a); }
INLINE reg r_load_reals_part(const real *from, size_t n) {
    return OP(maskz_loadu)(r_leading(n), from);
}

#ifdef TYPE_16_BIT
INLINE reg r_load(const elem *from) { return r_widen(_mm256_loadu_si256((const __m256i *)from)); }
INLINE void r_store(elem *to, reg a) { _mm256_storeu_si256((__m256i *)to, r_narrow(a)); }
INLINE void r_store_repeated(elem *to, elem value) {
    _mm256_storeu_si256((__m256i *)to, _mm256_set1_epi16((short)value));
}
INLINE void r_stream(elem *to, reg a) { _mm256_stream_si256((__m256i *)to, r_narrow(a)); }
INLINE reg r_load_part(const elem *from, size_t n) {
    return r_widen(_mm256_maskz_loadu_epi16(r_leading(n), from));
}
INLINE void r_store_part(elem *to, reg a, size_t n) {
    _mm256_mask_storeu_epi16(to, r_leading(n), r_narrow(a));
}
#else
INLINE reg r_load_part(const elem *from, size_t n) { return r_load_reals_part(from, n); }
INLINE void r_store_part(elem *to, reg a, size_t n) { r_store_reals_part(to, a, n); }
#endif

#if defined(TYPE_16_BIT)
INLINE reg r_load_quads(const elem *from, size_t apart) {
    return r_widen(
        _mm256_set_m128i(load_two_quads(from + 2 * apart, apart), load_two_quads(from, apart)));
}
INLINE void r_store_quads(elem *to, size_t apart, reg a) {
    __m256i narrow = r_narrow(a);
    store_two_quads(to, apart, _mm256_castsi256_si128(narrow));
    store_two_quads(to + 2 * apart, apart, _mm256_extracti128_si256(narrow, 1));
}
#elif !defined(TYPE_F64)
INLINE reg r_load_quads(const elem *from, size_t apart) {
    reg a = _mm512_maskz_broadcast_f32x4(0x000F, _mm_loadu_ps(from));
    a = _mm512_mask_broadcast_f32x4(a, 0x00F0, _mm_loadu_ps(from + apart));
    a = _mm512_mask_broadcast_f32x4(a, 0x0F00, _mm_loadu_ps(from + 2 * apart));
    return _mm512_mask_broadcast_f32x4(a, 0xF000, _mm_loadu_ps(from + 3 * apart));
}
INLINE void r_store_quads(elem *to, size_t apart, reg a) {
    _mm_storeu_ps(to, _mm512_castps512_ps128(a));
    _mm_storeu_ps(to + apart, _mm512_extractf32x4_ps(a, 1));
    _mm_storeu_ps(to + 2 * apart, _mm512_extractf32x4_ps(a, 2));
    _mm_storeu_ps(to + 3 * apart, _mm512_extractf32x4_ps(a, 3));
}
#endif

#endif
