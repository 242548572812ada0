/* What AVX2 and AVX-512 spell alike. OP(name) is the intrinsic for the width and compute type. */
#ifndef LANES_SIMD_X86_H
#define LANES_SIMD_X86_H

#include "element.h"

#include <immintrin.h>

#if defined(ON_AVX512) && defined(TYPE_F64)
typedef __m512d reg;
#define LANES 8
#define OP(name) _mm512_##name##_pd
#elif defined(ON_AVX512)
typedef __m512 reg;
#define LANES 16
#define OP(name) _mm512_##name##_ps
#elif defined(TYPE_F64)
typedef __m256d reg;
#define LANES 4
#define OP(name) _mm256_##name##_pd
#else
typedef __m256 reg;
#define LANES 8
#define OP(name) _mm256_##name##_ps
#endif

#ifdef __clang__
#define HIDE_FROM_CLANG(variable) __asm__("" : "+v"(variable))
#else
#define HIDE_FROM_CLANG(variable) ((void)0)
#endif

INLINE reg r_set(real a) { return OP(set1)(a); }
INLINE reg r_add(reg a, reg b) { return OP(add)(a, b); }
INLINE reg r_sub(reg a, reg b) { return OP(sub)(a, b); }
INLINE reg r_mul(reg a, reg b) { return OP(mul)(a, b); }
INLINE reg r_div(reg a, reg b) { return OP(div)(a, b); }
INLINE reg r_sqrt(reg a) { return OP(sqrt)(a); }

#if defined(IN_USERS_CODE) && defined(ON_AVX2) && defined(__AVX512F__) && !defined(__FMA__)
/* To GCC, -mavx512f does not imply -mfma, so only the wide instruction may be named. */
#define ZERO_EXTENDED(a) _mm512_maskz_mov_ps(0xFF, _mm512_castps256_ps512(a))
#define FUSED(name, a, b, c)                                                                       \
    _mm512_castps512_ps256(_mm512_##name##_ps(ZERO_EXTENDED(a), ZERO_EXTENDED(b), ZERO_EXTENDED(c)))
#else
#define FUSED(name, a, b, c) OP(name)(a, b, c)
#endif
INLINE reg r_fma(reg a, reg b, reg c) { return FUSED(fmadd, a, b, c); }
INLINE reg r_fms(reg a, reg b, reg c) { return FUSED(fmsub, a, b, c); }
INLINE reg r_fnma(reg a, reg b, reg c) { return FUSED(fnmadd, a, b, c); }
INLINE reg r_fma_exact(reg a, reg b, reg c) { return r_fma(a, b, c); }

/* These return their second operand if either is NaN. */
INLINE reg r_at_least(reg x, reg limit) { return OP(max)(limit, x); }
INLINE reg r_at_most(reg x, reg limit) { return OP(min)(limit, x); }

INLINE real r_first_lane(reg a) {
    real first;
    memcpy(&first, &a, sizeof first);
    return first;
}

INLINE reg r_load_reals(const real *from) { return OP(loadu)(from); }
INLINE void r_store_reals(real *to, reg a) { OP(storeu)(to, a); }

#ifndef TYPE_16_BIT
INLINE reg r_load(const elem *from) { return r_load_reals(from); }
INLINE void r_store(elem *to, reg a) { r_store_reals(to, a); }
INLINE void r_store_repeated(elem *to, elem value) { r_store(to, r_set(value)); }
INLINE void r_stream(elem *to, reg a) { OP(stream)(to, a); }
#endif

INLINE reg r_opaque(reg a) {
#ifdef HAS_GNU_EXTENSIONS
    __asm__("" : "+v"(a));
#endif
    return a;
}

/* Otherwise clang compares widened f16s as f16, a lane at a time. */
INLINE reg r_kept_wide(reg a) {
    HIDE_FROM_CLANG(a);
    return a;
}

INLINE reg r_zip_low(reg a, reg b) { return OP(unpacklo)(a, b); }
INLINE reg r_zip_high(reg a, reg b) { return OP(unpackhi)(a, b); }

#ifdef TYPE_16_BIT
INLINE __m128i load_two_quads(const elem *from, size_t apart) {
    __m128 low = _mm_castsi128_ps(_mm_loadl_epi64((const __m128i *)(from)));
    return _mm_castps_si128(_mm_loadh_pi(low, (const __m64 *)(from + apart)));
}
INLINE void store_two_quads(elem *to, size_t apart, __m128i a) {
    _mm_storel_epi64((__m128i *)(to), a);
    _mm_storeh_pi((__m64 *)(to + apart), _mm_castsi128_ps(a));
}
#endif

INLINE void finish_streaming(void) { _mm_sfence(); }
INLINE void leave_vector_code(void) { _mm256_zeroupper(); }

#endif
