/* Moves very short rows to and from scratch in which each lane holds a row. Their reductions then
 * need no shuffles, and their exponentials waste no lanes. */
#ifndef LOOPS_SOFTMAX_TRANSPOSE_H
#define LOOPS_SOFTMAX_TRANSPOSE_H

#include "../lane_moves.h"

#ifdef HAS_PERMUTES
#define LONGEST_TRANSPOSED (LANES == 4 ? 15 : 24)
INLINE bool is_worth_transposing(size_t n) { return n >= 4 && n <= LONGEST_TRANSPOSED; }

/* A quad is four neighbouring elements. Quad q of the register is at `from + starts[4 q]`. */
#if defined(ON_NEON)
INLINE reg r_load_quads(const elem *from, const size_t *starts) { return r_load(from + *starts); }
INLINE void r_store_quads(elem *to, const size_t *starts, reg a) { r_store(to + *starts, a); }

#elif defined(TYPE_16_BIT)
INLINE __m128i load_two_quads(const elem *from, const size_t *starts) {
    __m128 low = _mm_castsi128_ps(_mm_loadl_epi64((const __m128i *)(from + starts[0])));
    return _mm_castps_si128(_mm_loadh_pi(low, (const __m64 *)(from + starts[4])));
}
INLINE void store_two_quads(elem *to, const size_t *starts, __m128i a) {
    _mm_storel_epi64((__m128i *)(to + starts[0]), a);
    _mm_storeh_pi((__m64 *)(to + starts[4]), _mm_castsi128_ps(a));
}
INLINE reg r_load_quads(const elem *from, const size_t *starts) {
#ifdef ON_AVX512
    return r_widen(
        _mm256_set_m128i(load_two_quads(from, starts + 8), load_two_quads(from, starts)));
#else
    return r_widen(load_two_quads(from, starts));
#endif
}
INLINE void r_store_quads(elem *to, const size_t *starts, reg a) {
#ifdef ON_AVX512
    __m256i narrow = r_narrow(a);
    store_two_quads(to, starts, _mm256_castsi256_si128(narrow));
    store_two_quads(to, starts + 8, _mm256_extracti128_si256(narrow, 1));
#else
    store_two_quads(to, starts, r_narrow(a));
#endif
}

#elif defined(ON_AVX512)
INLINE reg r_load_quads(const elem *from, const size_t *starts) {
    reg a = _mm512_maskz_broadcast_f32x4(0x000F, _mm_loadu_ps(from + starts[0]));
    a = _mm512_mask_broadcast_f32x4(a, 0x00F0, _mm_loadu_ps(from + starts[4]));
    a = _mm512_mask_broadcast_f32x4(a, 0x0F00, _mm_loadu_ps(from + starts[8]));
    return _mm512_mask_broadcast_f32x4(a, 0xF000, _mm_loadu_ps(from + starts[12]));
}
INLINE void r_store_quads(elem *to, const size_t *starts, reg a) {
    _mm_storeu_ps(to + starts[0], _mm512_castps512_ps128(a));
    _mm_storeu_ps(to + starts[4], _mm512_extractf32x4_ps(a, 1));
    _mm_storeu_ps(to + starts[8], _mm512_extractf32x4_ps(a, 2));
    _mm_storeu_ps(to + starts[12], _mm512_extractf32x4_ps(a, 3));
}

#else
INLINE reg r_load_quads(const elem *from, const size_t *starts) {
    return _mm256_set_m128(_mm_loadu_ps(from + starts[4]), _mm_loadu_ps(from + starts[0]));
}
INLINE void r_store_quads(elem *to, const size_t *starts, reg a) {
    _mm_storeu_ps(to + starts[0], _mm256_castps256_ps128(a));
    _mm_storeu_ps(to + starts[4], _mm256_extractf128_ps(a, 1));
}
#endif

/* Transposes each 4 by 4 block of four registers. */
INLINE void transpose_quads(reg r[4]) {
#ifdef ON_NEON
    reg a = vzip1q_f32(r[0], r[2]), b = vzip1q_f32(r[1], r[3]);
    reg c = vzip2q_f32(r[0], r[2]), d = vzip2q_f32(r[1], r[3]);
    r[0] = vzip1q_f32(a, b), r[1] = vzip2q_f32(a, b), r[2] = vzip1q_f32(c, d),
    r[3] = vzip2q_f32(c, d);
#else
    reg a = OP(unpacklo)(r[0], r[2]), b = OP(unpacklo)(r[1], r[3]);
    reg c = OP(unpackhi)(r[0], r[2]), d = OP(unpackhi)(r[1], r[3]);
    r[0] = OP(unpacklo)(a, b), r[1] = OP(unpackhi)(a, b);
    r[2] = OP(unpacklo)(c, d), r[3] = OP(unpackhi)(c, d);
#endif
}

/* Where a register's rows start. Past the end, the last row repeats. */
OUTLINE void find_starts(size_t starts[LANES], size_t rows, size_t stride) {
    for (size_t i = 0, start = 0; i < LANES; start += ++i < rows ? stride : 0)
        starts[i] = start;
}

/* The columns go four at a time, and the last four may overlap those before. */
#define FOR_EACH_QUAD(column, n)                                                                   \
    ROLLED                                                                                         \
    for (size_t column = 0; column < (n);                                                          \
         column = column + 4 == (n) ? (n) : smaller(column + 4, (n)-4))

/* Column j of the rows of n goes to `to + j width`. Registers with no row get zeros. */
OUTLINE void load_transposed(real *to, size_t width, const elem *from, size_t stride, size_t rows,
                             size_t n) {
    size_t starts[LANES], lane = 0;
    for (; lane < rows; lane += LANES) {
        if (lane == 0 || rows - lane < LANES)
            find_starts(starts, rows - lane, stride);
        FOR_EACH_QUAD (column, n) {
            reg r[4];
            UNROLLED
            for (size_t k = 0; k < 4; k++)
                r[k] = r_load_quads(from + lane * stride + column, starts + k);
            transpose_quads(r);
            UNROLLED
            for (size_t k = 0; k < 4; k++)
                r_store_reals(to + (column + k) * width + lane, r[k]);
        }
    }
    for (; lane < width; lane += LANES) {
        for (size_t column = 0; column < n; column++)
            r_store_reals(to + column * width + lane, r_set(0));
    }
}

OUTLINE void store_transposed(elem *to, size_t stride, size_t rows, size_t n, const real *from,
                              size_t width) {
    size_t starts[LANES];
    for (size_t lane = 0; lane < rows; lane += LANES) {
        if (lane == 0 || rows - lane < LANES)
            find_starts(starts, rows - lane, stride);
        FOR_EACH_QUAD (column, n) {
            reg r[4];
            UNROLLED
            for (size_t k = 0; k < 4; k++)
                r[k] = r_load_reals(from + (column + k) * width + lane);
            transpose_quads(r);
            UNROLLED
            for (size_t k = 0; k < 4; k++)
                r_store_quads(to + lane * stride + column, starts + k, r[k]);
        }
    }
}
#else
INLINE bool is_worth_transposing(size_t n MAYBE_UNUSED) { return false; }
#endif

#endif
