/* Curves that are fitted directly, where that beats computing them from an exponential. A target
 * that has one defines NAME(a), for a from 0 to NAME_LIMIT, where the curve has reached its end.
 *
 * With lookups, a curve is a short polynomial on each of up to 32 cells. Without, it is a power of
 * one longer polynomial, which at the limit is 0, or too small for the type. LOG_NAME is a
 * logarithm. */
#ifndef LANES_MATH_CURVES_H
#define LANES_MATH_CURVES_H

#include "../simd/lookups.h"
#include "coefficients/cells_exp.h"
#include "polynomial.h"

#ifdef HAS_LOOKUPS
/* Cells of one width. */
INLINE vec even_cell(vec a, double scale) {
    return v_fma(a, v_set(scale), v_addend(TO_INTEGERS, a));
}

/* Cells that double in width with each binade of sign a + offset. */
INLINE vec growing_cell(vec a, int sign, double offset, int shift) {
    return v_high_bits(sign > 0 ? v_add(a, v_set(offset)) : v_sub(v_set(offset), a), shift);
}

/* The table holds each cell's constant term, then each cell's linear term, and so on. */
INLINE vec on_cells(vec a, vec cell, const float *table, size_t cells, size_t terms) {
    vec sum = v_lookup(cell, table + (terms - 1) * cells, cells, true);
    UNROLLED
    for (size_t j = 2; j <= terms; j++)
        sum = v_fma(sum, a, v_lookup(cell, table + (terms - j) * cells, cells, j < terms));
    return sum;
}

#if defined(TYPE_BF16)
#include "coefficients/cells_bf16.h"
#elif defined(TYPE_F16)
#include "coefficients/cells_f16.h"
#elif defined(FAST_TIER)
#include "coefficients/cells_f32_fast.h"
#else
#include "coefficients/cells_f32.h"
#endif

#elif defined(FAST_TIER)
#define GELU_ERF_TAIL(a) squared_times(POLYNOMIAL(a, FAST_NORMAL_TAIL), 4)
#define GELU_ERF_TAIL_LIMIT FAST_NORMAL_TAIL_ROOT
#define GELU_ERF_SLOPE(a) squared_times(POLYNOMIAL(a, FAST_GELU_SLOPE), 4)
#define GELU_ERF_SLOPE_LIMIT FAST_GELU_SLOPE_ROOT
#define GELU_ERF_SLOPE_ZERO GELU_SLOPE_ZERO
#elif defined(TYPE_F16)
#define GELU_ERF_TAIL(a) squared_times(POLYNOMIAL(a, NORMAL_ROOT), 5)
#define GELU_ERF_TAIL_LIMIT NORMAL_ROOT_LIMIT
#endif

/* NEON's divisions hold up its other arithmetic, and subnormal powers do not slow it. */
#if defined(ON_NEON) && defined(TYPE_BF16)
#include "coefficients/roots_bf16.h"
#elif defined(ON_NEON) && defined(TYPE_F16)
#include "coefficients/roots_f16.h"
#endif

/* A curve's argument. The first keeps a NaN, and the second may not. */
#define SIZE_FOR(curve, x) v_at_most(v_abs(x), v_set(curve##_LIMIT))
#define SIZE_OR_LIMIT_FOR(curve, x) v_size_at_most(x, v_set(curve##_LIMIT))

#endif
