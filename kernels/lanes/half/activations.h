/* The activations in half precision, within 4e-3 max(|f|, 1/8). None divides: a decaying tail is
 * the fourth power of a polynomial, which is so near 0 at its limit that the power underflows.
 * scripts/fit_half.py repeats these roundings, and must change with them. */
#ifndef LANES_HALF_ACTIVATIONS_H
#define LANES_HALF_ACTIVATIONS_H

#include "coefficients.h"

#define H_SIZE_UP_TO(x, limit) vminq_f16(vabsq_f16(x), H_SET(limit))

INLINE halves h_squared(halves a) { return vmulq_f16(a, a); }
INLINE halves h_positive_part(halves x) { return vmaxq_f16(x, H_SET(0)); }

/* Over a wide range, a polynomial in the size itself would have subnormal coefficients. */
INLINE halves h_eighth(halves size) { return vmulq_f16(size, H_SET(0.125)); }

INLINE halves half_sigmoid(halves x) {
    halves size = H_SIZE_UP_TO(x, HALF_SIGMOID_LIMIT);
    halves left = h_squared(h_squared(H_POLYNOMIAL(h_eighth(size), HALF_SIGMOID)));
    return vbslq_f16(vcltzq_f16(x), left, vsubq_f16(H_SET(1), left));
}

/* relu(x) - size p^4 */
INLINE halves h_self_gated(halves x, halves size, halves p) {
    halves root = h_squared(p);
    return vfmsq_f16(h_positive_part(x), vmulq_f16(size, root), root);
}

INLINE halves half_silu(halves x) {
    halves size = H_SIZE_UP_TO(x, HALF_SILU_LIMIT);
    return h_self_gated(x, size, H_POLYNOMIAL(h_eighth(size), HALF_SILU));
}

INLINE halves half_gelu_erf(halves x) {
    halves size = H_SIZE_UP_TO(x, HALF_GELU_ERF_LIMIT);
    return h_self_gated(x, size, H_POLYNOMIAL(size, HALF_GELU_ERF));
}

INLINE halves half_gelu_tanh(halves x) {
    halves size = H_SIZE_UP_TO(x, HALF_GELU_TANH_LIMIT);
    return h_self_gated(x, size, H_POLYNOMIAL(size, HALF_GELU_TANH));
}

/* The square root of softplus(-|x|). */
INLINE halves h_root_of_bump(halves x) {
    return h_squared(H_POLYNOMIAL(h_eighth(H_SIZE_UP_TO(x, HALF_SOFTPLUS_LIMIT)), HALF_SOFTPLUS));
}

INLINE halves half_softplus(halves x) {
    halves root = h_root_of_bump(x);
    return vfmaq_f16(h_positive_part(x), root, root);
}

INLINE halves half_log_sigmoid(halves x) {
    halves root = h_root_of_bump(x);
    return vfmsq_f16(vminq_f16(x, H_SET(0)), root, root);
}

/* t (2 - t) keeps t's relative accuracy near 0, and hides its error as it nears 1. */
INLINE halves half_tanh(halves x) {
    halves size = H_SIZE_UP_TO(x, HALF_TANH_LIMIT);
    halves t = vmulq_f16(size, H_POLYNOMIAL(size, HALF_TANH));
    return vbslq_f16(vdupq_n_u16(0x8000), x, vmulq_f16(t, vsubq_f16(H_SET(2), t)));
}

/* As tanh. e^x - 1 is never below x, so a maximum chooses the side. */
INLINE halves half_elu(halves x) {
    halves z = vmaxq_f16(vminq_f16(x, H_SET(0)), H_SET(-HALF_ELU_LIMIT));
    halves t = vmulq_f16(z, H_POLYNOMIAL(z, HALF_ELU));
    return vmaxq_f16(x, vmulq_f16(t, vaddq_f16(H_SET(2), t)));
}

/* 2^(n - 1) times 2 e^r, so that the largest results do not overflow early. At the clamps, the
 * power is 0 and infinite. */
INLINE halves half_exp(halves x) {
    /* Adding this rounds to an integer, and leaves the power's biased exponent in the low bits. */
    static const halves ROUNDER = IN_EACH_LANE(1536 + 14);
    const double ln2 = 0.6931471805599453, ln2_high = 0x1.63p-1;
    halves z = vmaxq_f16(vminq_f16(x, H_SET(11.5)), H_SET(-10));
    halves rounded = vfmaq_f16(*h_tied_to(z, &ROUNDER), z, H_SET(1 / ln2));
    halves n = vsubq_f16(rounded, ROUNDER);
    halves r = vfmsq_f16(vfmsq_f16(z, n, H_SET(ln2_high)), n, H_SET(ln2 - ln2_high));
    halves power = vreinterpretq_f16_u16(vshlq_n_u16(vreinterpretq_u16_f16(rounded), 10));
    return vmulq_f16(power, H_POLYNOMIAL(r, HALF_EXP));
}

#endif
