/* The sine, of an angle in half turns. */
#ifndef LANES_MATH_SINE_H
#define LANES_MATH_SINE_H

#include "coefficients/sine.h"
#include "polynomial.h"

INLINE vec half_turns(vec radians) { return v_mul(radians, v_set(0.318309886183790671538)); }

/* t less its nearest integer, exactly. A huge or infinite t gives 0. */
#ifdef ON_AVX512
INLINE reg r_off_integer(reg t) {
    return OP(maskz_reduce)(r_leading(LANES), t, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}
INLINE vec off_integer(vec t) { return UNARY(r_off_integer, t); }
#else
INLINE vec off_integer(vec t) {
    /* From here on, neighbouring numbers are half a unit apart or more. */
    const double most = (double)(1ULL << (MANTISSA_BITS - 1));
    vec rounder = v_set(3 * most);
    t = v_clamp(t, -most, most);
    return v_sub(t, v_sub(v_add(t, rounder), rounder));
}
#endif

/* sin(pi r), for |r| <= 1 / 2. */
INLINE vec sine_of_half_turns(vec r) {
#ifdef TYPE_F64
    return v_mul(r, POLYNOMIAL(v_mul(r, r), SINE_F64));
#else
    return v_mul(r, POLYNOMIAL(v_mul(r, r), SINE_F32));
#endif
}

/* 2 cos(pi r), for the same r. Its error is small only beside 1. */
INLINE vec twice_cosine_of_half_turns(vec r) {
#ifdef TYPE_F64
    return POLYNOMIAL(v_mul(r, r), COSINE_F64);
#else
    return POLYNOMIAL(v_mul(r, r), COSINE_F32);
#endif
}

/* x + scale sin^2(pi r), at the stored type's precision. */
INLINE vec plus_squared_sine(vec x, vec scale, vec r) {
#ifdef TYPE_16_BIT
    vec square = v_mul(r, r);
    return v_fma(v_mul(scale, square), POLYNOMIAL(square, SQUARED_SINE), x);
#else
    vec sine = sine_of_half_turns(r);
    return v_fma(v_mul(scale, sine), sine, x);
#endif
}

#endif
