/* Operations that only some instruction sets have. Where HAS_LOOKUPS is defined, a table that fits
 * in registers is as cheap as an addition, and other algorithms pay. */
#ifndef LANES_SIMD_LOOKUPS_H
#define LANES_SIMD_LOOKUPS_H

#include "bundle.h"

#ifdef HAS_LOOKUPS
/* a 2^floor(exponent), rounded once. It overflows and underflows without raising a flag. */
INLINE vec v_scale(vec a, vec exponent) { return BINARY(r_scale, a, exponent); }

/* a - floor(a), rounded down; 0 for an infinity. */
INLINE vec v_fraction(vec a) { return UNARY(r_fraction, a); }

/* The table's entry for the low 4 or 5 bits of each lane's bit pattern. */
#define LOOKED_UP(k, op, index, table) op((index).r[k], table)
INLINE vec v_lookup(vec index, const float *table, size_t entries) {
    if (entries == 16)
        return PACED(EACH(LOOKED_UP, r_lookup_16, index, table), index.distinct);
    return PACED(EACH(LOOKED_UP, r_lookup_32, index, table), index.distinct);
}
#endif

#endif
