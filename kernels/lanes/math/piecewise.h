/* Pieces of piecewise functions. */
#ifndef LANES_MATH_PIECEWISE_H
#define LANES_MATH_PIECEWISE_H

#include "../simd/bundle.h"

INLINE vec positive_part(vec x) { return v_at_least(x, v_set(0)); }
INLINE vec_mask is_positive(vec x) { return v_less(v_set(0), x); }

/* For results that are chosen by x, not computed from it. */
INLINE vec unless_nan(vec x, vec result) { return v_select(v_is_nan(x), x, result); }

/* x gate(x), where gate(x) + gate(-x) = 1, from the size of x and the gate at -size. */
INLINE vec below_relu(vec x, vec size, vec gate) { return v_fnma(size, gate, positive_part(x)); }

/* Where f(x) - f(-x) = x, the slope at x follows from that at -|x|, which has no cancellation. */
INLINE vec mirror_slope(vec x, vec slope_on_left) {
    return v_select_by_sign(x, slope_on_left, v_sub(v_set(1), slope_on_left));
}

/* The same, where the slope at -size is (zero - size) rest. */
INLINE vec slope_through_zero(vec x, vec size, double zero, vec rest) {
    return mirror_slope(x, v_mul(v_sub(v_set(zero), size), rest));
}

/* The nearest finite number, so that a product with 0 gives the limit and not NaN. */
INLINE vec made_finite(vec x) { return v_clamp(x, (double)-REAL_MAX, (double)REAL_MAX); }

#endif
