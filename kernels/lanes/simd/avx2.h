/* AVX2 with FMA and F16C. scalar.h says what each operation promises. */
#ifndef LANES_SIMD_AVX2_H
#define LANES_SIMD_AVX2_H

#ifndef ON_AVX2
#define ON_AVX2
#endif
#include "partial.h"
#include "x86.h"

typedef reg reg_mask;

#define FEW_REGISTERS
#define HAS_SIGNED_MINIMUM

INLINE reg r_div_coarse(reg a, reg b) { return r_div(a, b); }
INLINE reg r_abs(reg a) { return OP(andnot)(r_set((real)-0.0), a); }
INLINE reg_mask r_less(reg a, reg b) { return OP(cmp)(a, b, _CMP_LT_OQ); }
INLINE reg_mask r_less_equal(reg a, reg b) { return OP(cmp)(a, b, _CMP_LE_OQ); }
INLINE reg_mask r_is_nan(reg a) { return OP(cmp)(a, a, _CMP_UNORD_Q); }
INLINE reg r_select(reg_mask where, reg yes, reg no) { return OP(blendv)(no, yes, where); }
INLINE reg r_keep_where(reg_mask where, reg a) { return OP(and)(where, a); }
INLINE reg r_zero_where(reg_mask where, reg a) { return OP(andnot)(where, a); }
INLINE reg r_select_by_sign(reg x, reg negative, reg positive) {
    return r_select(x, negative, positive);
}

#ifdef TYPE_F64
/* sleef.h hides this unless the whole file is built for AVX. */
__m256d Sleef_log1pd4_u10avx2(__m256d);
INLINE reg r_log1p(reg a) { return Sleef_log1pd4_u10avx2(a); }
INLINE reg r_from_bits(__m256i bits) { return _mm256_castsi256_pd(bits); }
INLINE __m256i r_bits(reg a) { return _mm256_castpd_si256(a); }
INLINE reg r_exponent_from_bits(reg a) { return r_from_bits(_mm256_slli_epi64(r_bits(a), 52)); }
/* There is no minimum of 64 bits, so this compares the upper halves and keeps a's lower one. */
INLINE reg r_signed_minimum(reg a, reg b) {
    __m256i limit = _mm256_blend_epi32(r_bits(b), _mm256_set1_epi32(INT32_MAX), 0x55);
    return r_from_bits(_mm256_min_epi32(r_bits(a), limit));
}
INLINE reg r_even_in_halves(reg a, reg b) { return _mm256_unpacklo_pd(a, b); }
INLINE reg r_odd_in_halves(reg a, reg b) { return _mm256_unpackhi_pd(a, b); }

INLINE real r_fold(reg a, bool largest) {
    __m128d x = _mm256_castpd256_pd128(a), y = _mm256_extractf128_pd(a, 1);
    x = largest ? _mm_max_pd(x, y) : _mm_add_pd(x, y);
    y = _mm_unpackhi_pd(x, x);
    return _mm_cvtsd_f64(largest ? _mm_max_sd(x, y) : _mm_add_sd(x, y));
}
#else
INLINE reg r_from_bits(__m256i bits) { return _mm256_castsi256_ps(bits); }
INLINE __m256i r_bits(reg a) { return _mm256_castps_si256(a); }
INLINE reg r_exponent_from_bits(reg a) { return r_from_bits(_mm256_slli_epi32(r_bits(a), 23)); }
INLINE reg r_signed_minimum(reg a, reg b) {
    return r_from_bits(_mm256_min_epi32(r_bits(a), r_bits(b)));
}
INLINE reg r_exponent_of(reg a) {
    return r_sub(_mm256_cvtepi32_ps(_mm256_srli_epi32(r_bits(a), 23)), r_set(EXPONENT_BIAS));
}
#define HAS_PERMUTES
typedef __m256i lane_order;
INLINE lane_order r_lane_order(reg from) { return _mm256_cvttps_epi32(from); }
INLINE reg r_permute(reg a, lane_order order) { return _mm256_permutevar8x32_ps(a, order); }
INLINE reg r_even_in_halves(reg a, reg b) { return _mm256_shuffle_ps(a, b, 0x88); }
INLINE reg r_odd_in_halves(reg a, reg b) { return _mm256_shuffle_ps(a, b, 0xDD); }

INLINE real r_fold(reg a, bool largest) {
    __m128 x = _mm256_castps256_ps128(a), y = _mm256_extractf128_ps(a, 1);
    x = largest ? _mm_max_ps(x, y) : _mm_add_ps(x, y);
    y = _mm_movehl_ps(x, x);
    x = largest ? _mm_max_ps(x, y) : _mm_add_ps(x, y);
    y = _mm_movehdup_ps(x);
    return _mm_cvtss_f32(largest ? _mm_max_ss(x, y) : _mm_add_ss(x, y));
}
#endif

INLINE real r_sum_of_lanes(reg a) { return r_fold(a, false); }
INLINE real r_max_of_lanes(reg a) { return r_fold(a, true); }
/* Most shuffles stay within each half of a register, and leave the middle quarters swapped. */
INLINE __m256i unswapped(__m256i a) { return _mm256_permute4x64_epi64(a, 0xD8); }
INLINE reg r_even_lanes(reg a, reg b) {
    return r_from_bits(unswapped(r_bits(r_even_in_halves(a, b))));
}
INLINE reg r_odd_lanes(reg a, reg b) {
    return r_from_bits(unswapped(r_bits(r_odd_in_halves(a, b))));
}

/* Moves between the halves are slow, so a tree of reductions makes them only at its root. */
#define HAS_SLOW_CROSSINGS
INLINE reg r_low_halves(reg a, reg b) {
    return r_from_bits(_mm256_inserti128_si256(r_bits(a), _mm256_castsi256_si128(r_bits(b)), 1));
}
INLINE reg r_high_halves(reg a, reg b) {
    return r_from_bits(_mm256_permute2x128_si256(r_bits(a), r_bits(b), 0x31));
}

INLINE __m128i from_words(two_words words) {
    return _mm_set_epi64x((long long)words.high, (long long)words.low);
}

INLINE two_words to_words(__m128i a) {
    return MAKE(two_words){(uint64_t)_mm_cvtsi128_si64(a), (uint64_t)_mm_extract_epi64(a, 1)};
}

#define HALF (LANES / 2)
INLINE __m128i load_half(const real *from) { return _mm_loadu_si128((const __m128i *)from); }

INLINE reg r_load_reals_part(const real *from, size_t n) {
    __m128i rest =
        from_words(read_words((const char *)(from + (n & HALF)), n % HALF * sizeof(real)));
    return r_from_bits(n < HALF ? _mm256_zextsi128_si256(rest)
                                : _mm256_set_m128i(rest, load_half(from)));
}

#ifdef TYPE_BF16
INLINE __m256i r_rounded(reg a) {
    return _mm256_add_epi32(r_bits(a), _mm256_set1_epi32(BF16_HALF_ULP));
}
INLINE reg r_widen(__m128i a) {
    return r_from_bits(_mm256_slli_epi32(_mm256_cvtepu16_epi32(a), 16));
}
INLINE __m128i r_narrow(reg a) {
    __m256i halves = _mm256_srli_epi32(r_rounded(a), 16);
    return _mm_packus_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1));
}

/* One comparison looks at two registers, so a test costs half of what mending them would. */
#define HAS_NAN_TEST
INLINE bool r_any_is_nan(reg a, reg b, reg c, reg d) {
    return _mm256_movemask_ps(
        _mm256_or_ps(_mm256_cmp_ps(a, b, _CMP_UNORD_Q), _mm256_cmp_ps(c, d, _CMP_UNORD_Q)));
}

#define NARROWS_TWO_AT_ONCE
INLINE void r_store_two(elem *to, reg a, reg b) {
    __m256i low = _mm256_srli_epi32(r_rounded(a), 16), high = _mm256_srli_epi32(r_rounded(b), 16);
    _mm256_storeu_si256((__m256i *)to, unswapped(_mm256_packus_epi32(low, high)));
}

/* Two registers as even and odd elements, which needs no shuffles. */
#define HAS_PAIRS
INLINE void r_load_pair(const elem *from, reg *even, reg *odd) {
    __m256i both = _mm256_loadu_si256((const __m256i *)from);
    *even = r_from_bits(_mm256_slli_epi32(both, 16));
    *odd = r_from_bits(_mm256_and_si256(both, _mm256_set1_epi32(-65536)));
}
INLINE void r_store_pair(elem *to, reg even, reg odd, bool stream) {
    __m256i both = _mm256_blend_epi16(_mm256_srli_epi32(r_rounded(even), 16), r_rounded(odd), 0xAA);
    if (stream)
        _mm256_stream_si256((__m256i *)to, both);
    else
        _mm256_storeu_si256((__m256i *)to, both);
}
#elif defined(TYPE_F16)
INLINE reg r_widen(__m128i a) { return r_kept_wide(_mm256_cvtph_ps(a)); }
INLINE __m128i r_narrow(reg a) {
    __m128i narrow = _mm256_cvtps_ph(a, _MM_FROUND_TO_NEAREST_INT);
    HIDE_FROM_CLANG(narrow); /* Converting straight to memory is slower. */
    return narrow;
}
#endif

#ifdef TYPE_16_BIT
INLINE reg r_upper_half_less_one(reg a) {
    return r_from_bits(_mm256_subs_epu16(r_bits(a), _mm256_set1_epi32(0x1FFFF)));
}
INLINE reg r_exponent_from_upper_half(reg a) {
    return r_from_bits(_mm256_slli_epi32(r_bits(a), 7));
}
INLINE reg r_load(const elem *from) { return r_widen(_mm_loadu_si128((const __m128i *)from)); }
INLINE void r_store(elem *to, reg a) { _mm_storeu_si128((__m128i *)to, r_narrow(a)); }
INLINE void r_store_repeated(elem *to, elem value) {
    _mm_storeu_si128((__m128i *)to, _mm_set1_epi16((short)value));
}
INLINE void r_stream(elem *to, reg a) { _mm_stream_si128((__m128i *)to, r_narrow(a)); }
INLINE reg r_load_part(const elem *from, size_t n) {
    return r_widen(from_words(read_words((const char *)from, 2 * n)));
}
INLINE void r_store_part(elem *to, reg a, size_t n) {
    write_words((char *)to, to_words(r_narrow(a)), 2 * n);
}
INLINE reg r_load_ends(const elem *from, size_t n) {
    return r_widen(from_words(read_ends((const char *)from, 2 * n)));
}
INLINE void r_store_ends(elem *to, reg a, size_t n) {
    write_ends((char *)to, to_words(r_narrow(a)), 2 * n);
}
#else
INLINE void store_half(elem *to, __m128i a) { _mm_storeu_si128((__m128i *)to, a); }
INLINE __m128i low_half(reg a) { return _mm256_castsi256_si128(r_bits(a)); }
INLINE __m128i high_half(reg a) { return _mm256_extracti128_si256(r_bits(a), 1); }

INLINE reg r_load_part(const elem *from, size_t n) { return r_load_reals_part(from, n); }

INLINE void r_store_part(elem *to, reg a, size_t n) {
    if (n >= HALF)
        store_half(to, low_half(a));
    write_words((char *)(to + (n & HALF)), to_words(n < HALF ? low_half(a) : high_half(a)),
                n % HALF * sizeof(elem));
}

INLINE reg r_load_ends(const elem *from, size_t n) {
    if (USUALLY(n >= HALF))
        return r_from_bits(_mm256_set_m128i(load_half(from + n - HALF), load_half(from)));
    return r_from_bits(
        _mm256_zextsi128_si256(from_words(read_ends((const char *)from, n * sizeof(elem)))));
}

INLINE void r_store_ends(elem *to, reg a, size_t n) {
    if (USUALLY(n >= HALF)) {
        store_half(to, low_half(a));
        store_half(to + n - HALF, high_half(a));
    } else {
        write_ends((char *)to, to_words(low_half(a)), n * sizeof(elem));
    }
}
#endif
#define HAS_ENDS

#if defined(TYPE_16_BIT)
INLINE reg r_load_quads(const elem *from, size_t apart) {
    return r_widen(load_two_quads(from, apart));
}
INLINE void r_store_quads(elem *to, size_t apart, reg a) {
    store_two_quads(to, apart, r_narrow(a));
}
#elif !defined(TYPE_F64)
INLINE reg r_load_quads(const elem *from, size_t apart) {
    return _mm256_set_m128(_mm_loadu_ps(from + apart), _mm_loadu_ps(from));
}
INLINE void r_store_quads(elem *to, size_t apart, reg a) {
    _mm_storeu_ps(to, _mm256_castps256_ps128(a));
    _mm_storeu_ps(to + apart, _mm256_extractf128_ps(a, 1));
}
#endif

#endif
