/* One lane of plain C that does exactly what AVX-512 does, so that its algorithms can be swept on
 * any machine. The one operation that is specified only to an error, the reciprocal estimate, errs
 * by the factor in stand_in_estimate_error. Intel's manual makes it exact at powers of two. */
#ifndef STAND_IN_REGISTERS_H
#define STAND_IN_REGISTERS_H

#include "../../../kernels/base/compiler.h"

/* Plain C's own versions of these round twice, or do not estimate. */
#define r_fma unfused_fma
#define r_fms unfused_fms
#define r_fnma unfused_fnma
#define r_fma_exact unfused_fma_exact
#define r_div_coarse exact_div_coarse
#include "../../../kernels/lanes/simd/scalar.h"
#undef r_fma
#undef r_fms
#undef r_fnma
#undef r_fma_exact
#undef r_div_coarse
#undef FMA_ROUNDS_TWICE

extern double stand_in_estimate_error;

INLINE reg r_fma(reg a, reg b, reg c) { return fmaf(a, b, c); }
INLINE reg r_fms(reg a, reg b, reg c) { return fmaf(a, b, -c); }
INLINE reg r_fnma(reg a, reg b, reg c) { return fmaf(-a, b, c); }
INLINE reg r_fma_exact(reg a, reg b, reg c) { return fmaf(a, b, c); }
INLINE reg r_div_coarse(reg a, reg b) {
    bool is_power_of_two = bits_of(b) << 9 == 0;
    return a * (float)((is_power_of_two ? 1 : 1 + stand_in_estimate_error) / (double)b);
}

#define HAS_LOOKUPS

/* The product is exact in a double. Beyond 2^300 and 2^-300, every float overflows or vanishes. */
INLINE reg r_scale(reg a, reg exponent) {
    if (isnan(exponent))
        return exponent;
    if (isinf(exponent))
        return a * (exponent > 0 ? INFINITY : 0);
    int whole = (int)floorf(exponent < -300 ? -300 : exponent > 300 ? 300 : exponent);
    uint64_t bits = (uint64_t)(whole + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return (float)((double)a * power);
}

INLINE reg r_scale_from(reg a, reg exponent, reg least) {
    return exponent < least ? 0 : r_scale(a, exponent);
}
INLINE reg r_fma_quietly(reg a, reg b, reg c) { return fmaf(a, b, c); }
INLINE reg r_size_at_most(reg x, reg limit) { return fabsf(x) <= limit ? fabsf(x) : limit; }
INLINE reg r_within(reg x, reg limit) { return copysignf(r_size_at_most(x, limit), x); }
INLINE reg r_high_bits(reg a, int shift) { return real_of(bits_of(a) >> shift); }
INLINE reg r_times_sign(reg a, reg x) { return real_of(bits_of(a) ^ (bits_of(x) & 0x80000000U)); }
INLINE reg r_row(const float *row, bool afresh MAYBE_UNUSED) { return row[0]; }
INLINE reg r_lookup(reg index, const float *table, size_t entries, bool afresh MAYBE_UNUSED) {
    return table[bits_of(index) % entries];
}

#endif
