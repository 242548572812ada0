/* Combines the lanes of registers, for sums and maxima. */
#ifndef LOOPS_COMBINE_H
#define LOOPS_COMBINE_H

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

#endif
