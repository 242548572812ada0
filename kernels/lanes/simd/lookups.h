/* Operations that only some instruction sets have. Where HAS_LOOKUPS is defined, a table that fits
 * in registers is as cheap as an addition, and other algorithms pay. */
#ifndef LANES_SIMD_LOOKUPS_H
#define LANES_SIMD_LOOKUPS_H

#include "bundle.h"

#ifdef HAS_LOOKUPS
/* a 2^floor(exponent), rounded once. It overflows and underflows without raising a flag. */
INLINE vec v_scale(vec a, vec exponent) { return BINARY(r_scale, a, exponent); }

/* The same, but 0 where the exponent is below `least`, whatever a holds. */
INLINE vec v_scale_from(vec a, vec exponent, vec least) {
    return TERNARY(r_scale_from, a, exponent, least);
}

/* An FMA that overflows without raising the flag. */
INLINE vec v_fma_quietly(vec a, vec b, vec c) { return TERNARY(r_fma_quietly, a, b, c); }

/* x, held between -limit and limit. A NaN gives one of the two. */
INLINE vec v_within(vec x, vec limit) { return BINARY(r_within, x, limit); }

/* a, negated where x has its sign bit set. */
INLINE vec v_times_sign(vec a, vec x) { return BINARY(r_times_sign, a, x); }

#define WITH_ARGUMENTS(k, op, a, ...) op((a).r[k], __VA_ARGS__)
#define ARGUMENTS_ALONE(k, op, ...) op(__VA_ARGS__)

/* The bit pattern, shifted right. */
INLINE vec v_high_bits(vec a, int shift) {
    return PACED(EACH(WITH_ARGUMENTS, r_high_bits, a, shift), a.distinct);
}

/* An FMA and a lookup of 32 each overwrite an operand. Where all of them are needed again, a bundle
 * loads a constant one afresh, which unlike a copy takes no vector port and holds no register. */
INLINE bool reloads(vec partner) { return REGS > 1 && partner.distinct; }

/* A row of 16 equal numbers, as the addend of an FMA with `partner`. */
INLINE vec v_addend(const float *row, vec partner) {
    return MAKE(vec){EACH(ARGUMENTS_ALONE, r_row, row, reloads(partner)), partner.distinct};
}

/* The table's entry for the low 4 or 5 bits of each lane's bit pattern. */
INLINE vec v_lookup(vec index, const float *table, size_t entries, bool index_is_kept) {
    bool afresh = index_is_kept && reloads(index);
    return PACED(EACH(WITH_ARGUMENTS, r_lookup, index, table, entries, afresh), index.distinct);
}
#endif

/* min(|x|, limit), or anything up to the limit if x is NaN. */
INLINE vec v_size_at_most(vec x, vec limit) {
#ifdef HAS_LOOKUPS
    return BINARY(r_size_at_most, x, limit);
#else
    return v_at_most(v_abs(x), limit);
#endif
}

#endif
