/* The operations that C's operators spell alike for one number and for a generic vector. The
 * comments are the contract for every instruction set. */
#ifndef LANES_SIMD_OPERATORS_H
#define LANES_SIMD_OPERATORS_H

#include "element.h"

#ifdef TYPE_F64
typedef uint64_t real_bits;
#define LIBM(name) name
#else
typedef uint32_t real_bits;
#define LIBM(name) name##f
#endif

#ifdef ON_PORTABLE
#define LANES 4
typedef real reg __attribute__((vector_size(16)));
typedef real_bits reg_mask __attribute__((vector_size(16)));
#define AS_MASK(comparison) ((reg_mask)(comparison))
INLINE reg r_set(real a) { return (reg){a, a, a, a}; }
#else
#define LANES 1
typedef real reg;
typedef real_bits reg_mask; /* all ones or none: branches on data would be mispredicted */
#define AS_MASK(comparison) (0 - (reg_mask)(comparison))
INLINE reg r_set(real a) { return a; }
#endif

INLINE reg_mask bits_of(reg a) {
    reg_mask bits;
    memcpy(&bits, &a, sizeof bits);
    return bits;
}

INLINE reg real_of(reg_mask bits) {
    reg a;
    memcpy(&a, &bits, sizeof a);
    return a;
}

/* Hides from the compiler how a was computed. Plain C is never part of users' code. */
INLINE reg r_opaque(reg a) { return a; }
INLINE reg r_add(reg a, reg b) { return a + b; }
INLINE reg r_sub(reg a, reg b) { return a - b; }
INLINE reg r_mul(reg a, reg b) { return a * b; }
INLINE reg r_div(reg a, reg b) { return a / b; }
/* Within 2^-14, for b from 2^-100 to 2^100; 0 for infinite b. */
INLINE reg r_div_coarse(reg a, reg b) { return a / b; }

/* a b + c, a b - c and c - a b. They may round twice, as they do here: without the hardware, fma()
 * is tens of times slower. */
#define FMA_ROUNDS_TWICE
INLINE reg r_fma(reg a, reg b, reg c) { return a * b + c; }
INLINE reg r_fms(reg a, reg b, reg c) { return a * b - c; }
INLINE reg r_fnma(reg a, reg b, reg c) { return c - a * b; }

/* Comparisons with NaN are false. */
INLINE reg_mask r_less(reg a, reg b) { return AS_MASK(a < b); }
INLINE reg_mask r_less_equal(reg a, reg b) { return AS_MASK(a <= b); }
INLINE reg_mask r_is_nan(reg a) { return AS_MASK(a != a); } /* NOLINT(misc-redundant-expression) */
INLINE reg r_select(reg_mask where, reg yes, reg no) {
    return real_of((where & bits_of(yes)) | (~where & bits_of(no)));
}
INLINE reg r_keep_where(reg_mask where, reg a) { return real_of(where & bits_of(a)); }
INLINE reg r_zero_where(reg_mask where, reg a) { return real_of(~where & bits_of(a)); }
/* Either one where x is a zero or NaN. */
INLINE reg r_select_by_sign(reg x, reg negative, reg positive) {
    return r_select(r_less(x, r_set(0)), negative, positive);
}

/* The number whose exponent field is the low bits of a. */
INLINE reg r_exponent_from_bits(reg a) { return real_of(bits_of(a) << MANTISSA_BITS); }
#ifdef TYPE_16_BIT
/* a without its lower 16 bits, and with its upper 16, which are not 0, lowered by one. */
INLINE reg r_upper_half_less_one(reg a) { return real_of((bits_of(a) & 0xFFFF0000) - 0x10000); }
/* The number whose sign and exponent are the low bits of a's upper half. Its lower half is 0. */
INLINE reg r_exponent_from_upper_half(reg a) { return real_of(bits_of(a) << 7); }
#endif
#ifndef TYPE_F64
/* floor(log2 a), for a finite a of at least 1. */
INLINE reg r_exponent_of(reg a) {
    return real_of(bits_of(a) >> 23 | bits_of(r_set(0x1p23F))) - (0x1p23F + EXPONENT_BIAS);
}
#endif

INLINE reg r_load_reals(const real *from) {
    reg a;
    memcpy(&a, from, sizeof a);
    return a;
}
INLINE void r_store_reals(real *to, reg a) { memcpy(to, &a, sizeof a); }

#ifndef TYPE_16_BIT
INLINE reg r_load(const elem *from) { return r_load_reals(from); }
INLINE void r_store(elem *to, reg a) { r_store_reals(to, a); }
#endif

INLINE void finish_streaming(void) {}
/* Called before returning to code built for the baseline CPU. */
INLINE void leave_vector_code(void) {}

/* The includer defines these. NaN in x comes through, and NaN in the limit may or may not. */
INLINE reg r_abs(reg a);
INLINE reg r_at_least(reg x, reg limit);
INLINE reg r_at_most(reg x, reg limit);

/* A 16-bit element stands in the upper half of its lane. widened needs the lower half clear, and
 * narrowed leaves rubbish there. */
#if defined(TYPE_BF16)
INLINE reg widened(reg_mask upper) { return real_of(upper); }
INLINE reg_mask narrowed(reg a) { return bits_of(a) + BF16_HALF_ULP; }
#elif defined(TYPE_F16)
#define F32_SIGN 0x80000000U
#define F32_EXPONENT 0x7F800000U

INLINE reg widened(reg_mask upper) {
    /* A subnormal has gained a leading 1 here. Taking that off makes only a subnormal smaller. */
    reg size = real_of(((upper & ~F32_SIGN) >> 3) + (112 << 23));
    reg_mask not_finite = r_less_equal(r_set(65536), size) & F32_EXPONENT;
    size = r_at_most(size + size - 0x1p-14F, size);
    return real_of(bits_of(size) | not_finite | (upper & F32_SIGN));
}

INLINE reg_mask narrowed(reg a) {
    reg size = r_at_most(r_abs(a), r_set(65536));
    /* Adding a power of two whose ULP is the f16's leaves the rounded significand in its bits. */
    reg_mask exponent = bits_of(r_at_least(size, r_set(0x1p-14F))) & F32_EXPONENT;
    reg_mask significand = bits_of(size + real_of(exponent + (13 << 23))) << 16;
    reg_mask upper = ((exponent - (113 << 23)) << 3) + significand;
    return upper | (r_is_nan(a) & 0x7E000000) | (bits_of(a) & F32_SIGN);
}
#endif

#endif
