/* A `vec` is a bundle of REGS registers that take each operation in turn, so their dependency
 * chains interleave whatever the compiler's scheduler does. Code that uses only one register of a
 * result pays for only one: the rest is dead code. */
#ifndef LANES_SIMD_BUNDLE_H
#define LANES_SIMD_BUNDLE_H

#include "registers.h"

#if LANES == 1 || defined(IN_USERS_CODE)
#define REGS 1
#define EACH(form, ...) {form(0, __VA_ARGS__)}
#elif defined(ON_PORTABLE) /* More would gain little, and cost too many bytes. */
#define REGS 2
#define EACH(form, ...) {form(0, __VA_ARGS__), form(1, __VA_ARGS__)}
#else
#define REGS 4
#define EACH(form, ...)                                                                            \
    {form(0, __VA_ARGS__), form(1, __VA_ARGS__), form(2, __VA_ARGS__), form(3, __VA_ARGS__)}
#endif
#define IS_PLAIN_C (REGS < 4) /* one lane, or the generic vectors */
#define BUNDLE ((size_t)REGS * LANES)

typedef struct {
    reg r[REGS];
    bool distinct; /* not one register repeated; a constant once everything is inlined */
} vec;

typedef struct {
    reg_mask r[REGS];
    bool distinct;
} vec_mask;

/* Stops the compiler from undoing the interleaving to save registers. On x86, clang needs this at
 * every operation, which gains up to 25%, and GCC only in long polynomials. It also keeps GCC from
 * loading an input again for each use. */
INLINE vec in_step(vec a) {
#if defined(HAS_GNU_EXTENSIONS) && (defined(ON_AVX2) || defined(ON_AVX512)) && REGS == 4
    if (a.distinct)
        __asm__("" : "+v"(a.r[0]), "+v"(a.r[1]), "+v"(a.r[2]), "+v"(a.r[3]));
#endif
    return a;
}
#ifdef __clang__
#define PACED(...) in_step(MAKE(vec){__VA_ARGS__})
#else
#define PACED(...) (MAKE(vec){__VA_ARGS__})
#endif

/* `op` on register k of each operand. */
#define REPEATED(k, a) a
#define ON_ONE(k, op, a) op((a).r[k])
#define ON_TWO(k, op, a, b) op((a).r[k], (b).r[k])
#define ON_THREE(k, op, a, b, c) op((a).r[k], (b).r[k], (c).r[k])

/* `op` on every register. */
#define UNARY(op, a) PACED(EACH(ON_ONE, op, a), (a).distinct)
#define BINARY(op, a, b) PACED(EACH(ON_TWO, op, a, b), (a).distinct || (b).distinct)
#define TERNARY(op, a, b, c)                                                                       \
    PACED(EACH(ON_THREE, op, a, b, c), (a).distinct || (b).distinct || (c).distinct)
#define COMPARISON(op, a, b) (MAKE(vec_mask){EACH(ON_TWO, op, a, b), (a).distinct || (b).distinct})

/* The library turns contraction off. In a user's file, a product is hidden from it instead. */
INLINE reg r_rounded_product(reg a, reg b) {
#ifdef IN_USERS_CODE
    return r_opaque(r_mul(a, b));
#else
    return r_mul(a, b);
#endif
}

INLINE vec v_repeat(reg a) { return MAKE(vec){EACH(REPEATED, a), false}; }
/* The same number in every lane: a run-time one, and a constant or a parameter. */
INLINE vec v_splat(real a) { return v_repeat(r_set(a)); }
INLINE vec v_set(double a) { return v_splat((real)a); }

INLINE vec v_add(vec a, vec b) { return BINARY(r_add, a, b); }
INLINE vec v_sub(vec a, vec b) { return BINARY(r_sub, a, b); }
INLINE vec v_mul(vec a, vec b) { return BINARY(r_rounded_product, a, b); }
INLINE vec v_div(vec a, vec b) { return BINARY(r_div, a, b); }
INLINE vec v_sqrt(vec a) { return UNARY(r_sqrt, a); }
INLINE vec v_abs(vec a) { return UNARY(r_abs, a); }
INLINE vec v_fma(vec a, vec b, vec c) { return TERNARY(r_fma, a, b, c); }
INLINE vec v_fms(vec a, vec b, vec c) { return TERNARY(r_fms, a, b, c); }
INLINE vec v_fnma(vec a, vec b, vec c) { return TERNARY(r_fnma, a, b, c); }
INLINE vec v_fma_exact(vec a, vec b, vec c) { return TERNARY(r_fma_exact, a, b, c); }
INLINE vec v_at_least(vec x, vec limit) { return BINARY(r_at_least, x, limit); }
INLINE vec v_at_most(vec x, vec limit) { return BINARY(r_at_most, x, limit); }
INLINE vec v_exponent_from_bits(vec a) { return UNARY(r_exponent_from_bits, a); }

INLINE vec_mask v_less(vec a, vec b) { return COMPARISON(r_less, a, b); }
INLINE vec_mask v_less_equal(vec a, vec b) { return COMPARISON(r_less_equal, a, b); }
INLINE vec_mask v_is_nan(vec a) { return MAKE(vec_mask){EACH(ON_ONE, r_is_nan, a), a.distinct}; }
INLINE vec v_select(vec_mask where, vec yes, vec no) { return TERNARY(r_select, where, yes, no); }
INLINE vec v_keep_where(vec_mask where, vec a) { return BINARY(r_keep_where, where, a); }
INLINE vec v_zero_where(vec_mask where, vec a) { return BINARY(r_zero_where, where, a); }
INLINE vec v_select_by_sign(vec x, vec negative, vec positive) {
    return TERNARY(r_select_by_sign, x, negative, positive);
}

#ifdef TYPE_F64
INLINE vec v_log1p(vec a) { return UNARY(r_log1p, a); }
#endif

/* A division whose error only has to suit the stored type. */
INLINE vec v_div_for_type(vec a, vec b) {
#ifdef TYPE_16_BIT
    return BINARY(r_div_coarse, a, b);
#else
    return v_div(a, b);
#endif
}

/* a b + c, with the product exact unless that is slow and the bound can do without. */
INLINE vec v_fma_for_bound(vec a, vec b, vec c) {
#if defined(TYPE_16_BIT) || defined(FAST_TIER)
    return v_fma(a, b, c);
#else
    return v_fma_exact(a, b, c);
#endif
}

INLINE vec v_clamp(vec x, double low, double high) {
    return v_at_most(v_at_least(x, v_set(low)), v_set(high));
}

/* min(x, high) for a positive limit. A NaN gives NaN or the limit. */
INLINE vec v_up_to_positive(vec x, double high) {
#ifdef HAS_SIGNED_MINIMUM /* It runs on more ports. */
    vec limit = v_set(high);
    return BINARY(r_signed_minimum, x, limit);
#else
    return v_at_most(x, v_set(high));
#endif
}

/* max(x, low) for negative x. Any other x gives a number from low to 0, and a NaN may too. */
INLINE vec v_negative_from(vec x, double low) {
#ifdef HAS_SIGNED_MINIMUM /* As integers, negative numbers grow with their size. */
    vec limit = v_set(low);
    return BINARY(r_signed_minimum, x, limit);
#else
    return v_clamp(x, low, 0);
#endif
}

#endif
