/* One lane of plain C. The comments here and in operators.h are the contract for every instruction
 * set. */
#ifndef LANES_SIMD_SCALAR_H
#define LANES_SIMD_SCALAR_H

#include "operators.h"

#ifdef TYPE_F64
typedef int64_t signed_bits;
#else
typedef int32_t signed_bits;
#endif

INLINE reg r_sqrt(reg a) { return LIBM(sqrt)(a); }
INLINE reg r_abs(reg a) { return LIBM(fabs)(a); }

/* a b + c with the product exact. */
#ifdef TYPE_F64
INLINE reg r_fma_exact(reg a, reg b, reg c) {
#if defined(__MINGW32__) && defined(__SIZEOF_FLOAT128__)
    return (real)((__float128)a * b + c); /* MinGW's fma() rounds more than once. */
#else
    return fma(a, b, c);
#endif
}
INLINE reg r_log1p(reg a) { return log1p(a); }
#else
INLINE reg r_fma_exact(reg a, reg b, reg c) { return (real)((double)a * (double)b + (double)c); }
#endif

/* Other limits than 0 are seldom reached, so a branch serves them better than a mask. */
INLINE reg r_at_least(reg x, reg limit) {
    return limit == 0 ? r_zero_where(r_less(x, 0), x) : limit > x ? limit : x;
}
INLINE reg r_at_most(reg x, reg limit) {
    return limit == 0 ? r_zero_where(r_less(0, x), x) : limit < x ? limit : x;
}

/* Optional: the lesser of two bit patterns, read as signed integers. In f64, the low 32 bits may be
 * a's either way. */
#define HAS_SIGNED_MINIMUM
INLINE reg r_signed_minimum(reg a, reg b) {
    return real_of((signed_bits)bits_of(a) < (signed_bits)bits_of(b) ? bits_of(a) : bits_of(b));
}

/* Optional, where HAS_PERMUTES is defined: lane i of r_permute(a, r_lane_order(from)) is lane
 * from[i] of a, where `from` holds whole numbers. A quad is four neighbouring lanes. r_load_quads
 * and r_store_quads move a register whose quads lie `apart` in memory, and r_zip_low and r_zip_high
 * interleave one half of each quad of two registers. */
/* Lanes 0, 2, 4 and so on of a, then of b. */
INLINE reg r_even_lanes(reg a, reg b) {
    (void)b;
    return a;
}
/* Lanes 1, 3, 5 and so on. */
INLINE reg r_odd_lanes(reg a, reg b) { return r_even_lanes(b, a); }
INLINE real r_first_lane(reg a) { return a; }
INLINE real r_sum_of_lanes(reg a) { return a; }
INLINE real r_max_of_lanes(reg a) { return a; }

#ifdef TYPE_16_BIT
INLINE reg r_load(const elem *from) { return widened((uint32_t)*from << 16); }
INLINE void r_store(elem *to, reg a) { *to = (elem)(narrowed(a) >> 16); }
#endif

/* The first n lanes, for 0 < n < LANES. The others load as 0. */
INLINE reg r_load_part(const elem *from, size_t n) { return n ? r_load(from) : 0; }
INLINE reg r_load_reals_part(const real *from, size_t n) { return n ? *from : 0; }
INLINE void r_store_part(elem *to, reg a, size_t n) {
    if (n)
        r_store(to, a);
}

INLINE void r_store_repeated(elem *to, elem value) { *to = value; }

/* Stores past the cache, where the instruction set can; `to` is aligned to the store. */
INLINE void r_stream(elem *to, reg a) { r_store(to, a); }

#endif
