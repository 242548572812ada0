/* Combines the lanes of registers, for sums and maxima. */
#ifndef LOOPS_LANE_MOVES_H
#define LOOPS_LANE_MOVES_H

#include "memory.h"

INLINE reg r_combine(reg a, reg b, bool largest) {
    return largest ? r_at_least(a, b) : r_add(a, b);
}

#ifndef HAS_PAIRWISE
/* The sum or the maximum of each pair of neighbouring lanes of a, then of b. */
INLINE reg r_combine_pairs(reg a, reg b, bool largest) {
    return r_combine(r_even_lanes(a, b), r_odd_lanes(a, b), largest);
}
#endif

/* The first n lanes, for 0 < n <= LANES. */
INLINE void r_store_reals_up_to(real *to, reg a, size_t n) {
#if defined(HAS_MASKED_MOVES)
    OP(mask_storeu)(to, r_leading(n), a);
#elif defined(TYPE_16_BIT)
    real few[LANES];
    r_store_reals(n == LANES ? to : few, a);
    if (n < LANES)
        memcpy(to, few, n * sizeof(real));
#else
    r_store_up_to(to, a, n);
#endif
}

#endif
