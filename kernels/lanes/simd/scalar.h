/* One lane of plain C. The comments here are the contract for every instruction set. */
#ifndef LANES_SIMD_SCALAR_H
#define LANES_SIMD_SCALAR_H

#include "element.h"

typedef real reg;

#define LANES 1

#ifdef TYPE_F64
typedef uint64_t real_bits;
typedef int64_t signed_bits;
#define LIBM(name) name
#else
typedef uint32_t real_bits;
typedef int32_t signed_bits;
#define LIBM(name) name##f
#endif

typedef real_bits reg_mask; /* all ones or none: branches on data would be mispredicted */

INLINE real_bits bits_of(real a) {
    real_bits bits;
    memcpy(&bits, &a, sizeof bits);
    return bits;
}

INLINE real real_of(real_bits bits) {
    real a;
    memcpy(&a, &bits, sizeof a);
    return a;
}

INLINE reg r_set(real a) { return a; }
/* Hides from the compiler how a was computed. One lane is never part of users' code. */
INLINE reg r_opaque(reg a) { return a; }
INLINE reg r_add(reg a, reg b) { return a + b; }
INLINE reg r_sub(reg a, reg b) { return a - b; }
INLINE reg r_mul(reg a, reg b) { return a * b; }
INLINE reg r_div(reg a, reg b) { return a / b; }
/* Within 2^-14, for b from 2^-100 to 2^100; 0 for infinite b. */
INLINE reg r_div_coarse(reg a, reg b) { return a / b; }
INLINE reg r_sqrt(reg a) { return LIBM(sqrt)(a); }
INLINE reg r_abs(reg a) { return LIBM(fabs)(a); }

/* a b + c, a b - c and c - a b. They may round twice, as they do here: without the hardware, fma()
 * is tens of times slower. */
#define FMA_ROUNDS_TWICE
INLINE reg r_fma(reg a, reg b, reg c) { return a * b + c; }
INLINE reg r_fms(reg a, reg b, reg c) { return a * b - c; }
INLINE reg r_fnma(reg a, reg b, reg c) { return c - a * b; }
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

/* Comparisons with NaN are false. */
INLINE reg_mask r_less(reg a, reg b) { return 0 - (reg_mask)(a < b); }
INLINE reg_mask r_less_equal(reg a, reg b) { return 0 - (reg_mask)(a <= b); }
INLINE reg_mask r_is_nan(reg a) { return 0 - (reg_mask)(isnan(a) != 0); }
INLINE reg r_select(reg_mask where, reg yes, reg no) {
    return real_of((where & bits_of(yes)) | (~where & bits_of(no)));
}
INLINE reg r_keep_where(reg_mask where, reg a) { return real_of(where & bits_of(a)); }
INLINE reg r_zero_where(reg_mask where, reg a) { return real_of(~where & bits_of(a)); }
/* Either one where x is a zero or NaN. */
INLINE reg r_select_by_sign(reg x, reg negative, reg positive) {
    return r_select(r_less(x, 0), negative, positive);
}

/* NaN in x comes through. NaN in the limit may or may not. Other limits than 0 are seldom reached,
 * so a branch serves them better than a mask. */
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

/* The number whose exponent field is the low bits of a. */
INLINE reg r_exponent_from_bits(reg a) { return real_of(bits_of(a) << MANTISSA_BITS); }
#ifndef TYPE_F64
/* floor(log2 a), for a finite a of at least 1. */
INLINE reg r_exponent_of(reg a) { return (real)((int)(bits_of(a) >> 23) - EXPONENT_BIAS); }
#endif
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

INLINE reg r_load_reals(const real *from) { return *from; }
INLINE void r_store_reals(real *to, reg a) { *to = a; }

#if defined(TYPE_BF16)
INLINE reg r_load(const elem *from) { return real_of((uint32_t)*from << 16); }
INLINE void r_store(elem *to, reg a) { *to = (elem)((bits_of(a) + BF16_HALF_ULP) >> 16); }
#elif defined(TYPE_F16)
INLINE reg r_load(const elem *from) {
    uint32_t magnitude = *from & 0x7FFFU;
    uint32_t rebias = magnitude >= 0x7C00 ? 224 : 112;
    uint32_t bits = magnitude < 0x400 ? bits_of((real)magnitude * 0x1p-24F)
                                      : (magnitude << 13) + (rebias << 23);
    return real_of(bits | (*from & 0x8000U) << 16);
}

INLINE void r_store(elem *to, reg a) {
    real size = r_at_most(r_abs(a), 65536);
    /* Adding a power of two whose ULP is the f16's leaves the rounded significand in its bits. */
    uint32_t exponent = bits_of(r_at_least(size, 0x1p-14F)) >> 23;
    real rounder = real_of((exponent + 13) << 23);
    uint32_t bits = ((exponent - 113) << 10) + bits_of(size + rounder) - bits_of(rounder);
    *to = (elem)(isnan(a) ? 0x7E00 : bits | (bits_of(a) >> 16 & 0x8000));
}
#else
INLINE reg r_load(const elem *from) { return *from; }
INLINE void r_store(elem *to, reg a) { *to = a; }
#endif

/* The first n lanes, for 0 < n < LANES. The others load as 0. */
INLINE reg r_load_part(const elem *from, size_t n) { return n ? r_load(from) : 0; }
INLINE void r_store_part(elem *to, reg a, size_t n) {
    if (n)
        r_store(to, a);
}

INLINE void r_store_repeated(elem *to, elem value) { *to = value; }

/* Stores past the cache, where the instruction set can; `to` is aligned to the store. */
INLINE void r_stream(elem *to, reg a) { r_store(to, a); }
INLINE void finish_streaming(void) {}
/* Called before returning to code built for the baseline CPU. */
INLINE void leave_vector_code(void) {}

#endif
