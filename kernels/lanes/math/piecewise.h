/* Pieces of piecewise functions. */
#ifndef LANES_MATH_PIECEWISE_H
#define LANES_MATH_PIECEWISE_H

#include "../simd/bundle.h"

INLINE vec positive_part(vec x) { return v_at_least(x, v_set(0)); }
INLINE vec_mask is_positive(vec x) { return v_less(v_set(0), x); }

/* For results that are chosen by x, not computed from it. */
INLINE vec unless_nan(vec x, vec result) { return v_select(v_is_nan(x), x, result); }

/* The nearest finite number, so that a product with 0 gives the limit and not NaN. */
INLINE vec made_finite(vec x) { return v_clamp(x, (double)-REAL_MAX, (double)REAL_MAX); }

#endif
