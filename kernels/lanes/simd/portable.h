/* Four lanes of f32 in the generic vectors of GCC and clang, which become SSE2, WebAssembly's
 * SIMD128, VSX and others. The arithmetic is one lane's, so it needs no FMA. scalar.h says what
 * each operation promises. */
#ifndef LANES_SIMD_PORTABLE_H
#define LANES_SIMD_PORTABLE_H

#ifndef ON_PORTABLE
#define ON_PORTABLE
#endif
#include "operators.h"

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

typedef double double_lanes __attribute__((vector_size(32)));

INLINE reg r_abs(reg a) { return real_of(bits_of(a) & INT32_MAX); }

/* C has no operator for these. clang finds the instructions by itself, and GCC does not. */
#ifdef __SSE2__
INLINE reg r_at_least(reg x, reg limit) { return _mm_max_ps(limit, x); }
INLINE reg r_at_most(reg x, reg limit) { return _mm_min_ps(limit, x); }
INLINE reg r_sqrt(reg a) { return _mm_sqrt_ps(a); }
#else
INLINE reg r_at_least(reg x, reg limit) { return r_select(r_less(x, limit), limit, x); }
INLINE reg r_at_most(reg x, reg limit) { return r_select(r_less(limit, x), limit, x); }
INLINE reg r_sqrt(reg a) { return (reg){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])}; }
#endif

#define AS_DOUBLES(a) __builtin_convertvector(a, double_lanes)
INLINE reg r_fma_exact(reg a, reg b, reg c) {
    return __builtin_convertvector(AS_DOUBLES(a) * AS_DOUBLES(b) + AS_DOUBLES(c), reg);
}

INLINE reg r_even_lanes(reg a, reg b) { return (reg){a[0], a[2], b[0], b[2]}; }
INLINE reg r_odd_lanes(reg a, reg b) { return (reg){a[1], a[3], b[1], b[3]}; }
INLINE real r_first_lane(reg a) { return a[0]; }

INLINE real r_fold(reg a, bool largest) {
    reg other = {a[2], a[3], a[0], a[1]};
    a = largest ? r_at_least(a, other) : a + other;
    other = (reg){a[1], a[0], a[3], a[2]};
    return r_first_lane(largest ? r_at_least(a, other) : a + other);
}
INLINE real r_sum_of_lanes(reg a) { return r_fold(a, false); }
INLINE real r_max_of_lanes(reg a) { return r_fold(a, true); }

#ifdef TYPE_16_BIT
typedef elem four_elements __attribute__((vector_size(8)));

INLINE reg r_load(const elem *from) {
    four_elements a;
    memcpy(&a, from, sizeof a);
    return widened(__builtin_convertvector(a, reg_mask) << 16);
}

INLINE void r_store(elem *to, reg a) {
    four_elements packed = __builtin_convertvector(narrowed(a) >> 16, four_elements);
    memcpy(to, &packed, sizeof packed);
}

/* Two registers as even and odd elements, which needs no shuffles. Either may be the first. */
#define HAS_PAIRS
INLINE void r_load_pair(const elem *from, reg *lower, reg *upper) {
    reg_mask both;
    memcpy(&both, from, sizeof both);
    *lower = widened(both << 16);
    *upper = widened(both & 0xFFFF0000);
}

INLINE void r_store_pair(elem *to, reg lower, reg upper, bool stream MAYBE_UNUSED) {
    reg_mask both = narrowed(lower) >> 16 | (narrowed(upper) & 0xFFFF0000);
    memcpy(to, &both, sizeof both);
}
#endif

#define FIRST_OF(from, n) {(from)[0], (n) > 1 ? (from)[1] : 0, (n) > 2 ? (from)[2] : 0, 0}
INLINE reg r_load_reals_part(const real *from, size_t n) { return (reg)FIRST_OF(from, n); }
#ifdef TYPE_16_BIT
INLINE reg r_load_part(const elem *from, size_t n) {
    return widened((reg_mask)FIRST_OF(from, n) << 16);
}
#else
INLINE reg r_load_part(const elem *from, size_t n) { return r_load_reals_part(from, n); }
#endif

INLINE void r_store_part(elem *to, reg a, size_t n) {
    elem few[LANES];
    r_store(few, a);
    to[0] = few[0];
    if (n > 1)
        to[1] = few[1];
    if (n > 2)
        to[2] = few[2];
}

INLINE void r_store_repeated(elem *to, elem value) {
    const elem all
        __attribute__((vector_size(LANES * sizeof(elem)))) = {value, value, value, value};
    memcpy(to, &all, sizeof all);
}

INLINE void r_stream(elem *to, reg a) { r_store(to, a); }

#endif
