/* What AVX2 and AVX-512 spell alike. OP(name) is the intrinsic for the width and compute type. */

/* Hides from clang where a variable's value came from. */
#ifdef __clang__
#define OPAQUE(variable) __asm__("" : "+v"(variable))
#else
#define OPAQUE(variable) ((void)0)
#endif

INLINE reg r_set(real a) { return OP(set1)(a); }
INLINE reg r_add(reg a, reg b) { return OP(add)(a, b); }
INLINE reg r_sub(reg a, reg b) { return OP(sub)(a, b); }
INLINE reg r_mul(reg a, reg b) { return OP(mul)(a, b); }
INLINE reg r_div(reg a, reg b) { return OP(div)(a, b); }
INLINE reg r_sqrt(reg a) { return OP(sqrt)(a); }
INLINE reg r_abs(reg a) { return OP(andnot)(r_set(-0.0F), a); }
INLINE reg r_fma(reg a, reg b, reg c) { return OP(fmadd)(a, b, c); }
INLINE reg r_fms(reg a, reg b, reg c) { return OP(fmsub)(a, b, c); }
INLINE reg r_fnma(reg a, reg b, reg c) { return OP(fnmadd)(a, b, c); }
INLINE reg r_fma_exact(reg a, reg b, reg c) { return r_fma(a, b, c); }

/* These return their second operand if either is NaN. */
INLINE reg r_at_least(reg x, reg limit) { return OP(max)(limit, x); }
INLINE reg r_at_most(reg x, reg limit) { return OP(min)(limit, x); }

INLINE reg r_load_reals(const real *from) { return OP(loadu)(from); }
INLINE void r_store_reals(real *to, reg a) { OP(storeu)(to, a); }

#ifndef TYPE_16_BIT
INLINE reg r_load(const elem *from) { return r_load_reals(from); }
INLINE void r_store(elem *to, reg a) { r_store_reals(to, a); }
INLINE void r_store_repeated(elem *to, elem value) { r_store(to, r_set(value)); }
INLINE void r_stream(elem *to, reg a) { OP(stream)(to, a); }
#endif

/* Otherwise clang compares widened f16s as f16, a lane at a time. */
INLINE reg r_opaque(reg a) {
    OPAQUE(a);
    return a;
}

INLINE void finish_streaming(void) { _mm_sfence(); }
INLINE void leave_vector_code(void) { _mm256_zeroupper(); }
