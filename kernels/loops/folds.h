/* Many short reductions at once. Reducing one register at a time would leave most lanes idle. */
#ifndef LOOPS_FOLDS_H
#define LOOPS_FOLDS_H

#include "combine.h"

INLINE reg join_branches(reg a, reg b, bool is_root MAYBE_UNUSED, bool largest) {
#ifdef HAS_SLOW_CROSSINGS
    return is_root ? r_combine(r_low_halves(a, b), r_high_halves(a, b), largest)
                   : r_combine(r_even_in_halves(a, b), r_odd_in_halves(a, b), largest);
#else
    return r_combine_pairs(a, b, largest);
#endif
}

/* Lane i of the result is the sum or the maximum of register i's lanes. Every register is combined
 * in the same order, so a row's bits do not depend on its place. Lanes from `count` on are
 * positive, and mean nothing. */
INLINE reg fold_each_inline(reg registers[LANES], size_t count, bool largest) {
    ROLLED
    for (size_t i = count; i < LANES; i++)
        registers[i] = r_set(1);
    reg level[LANES];
    UNROLLED
    for (size_t i = 0; i < LANES; i++)
        level[i] = registers[i];
    /* A tree, as a queue: each pair's result joins the end, which wraps around. */
    UNROLLED
    for (size_t i = 0; i + 1 < LANES; i++)
        level[i] = join_branches(level[2 * i % LANES], level[(2 * i + 1) % LANES], i + 2 == LANES,
                                 largest);
    return level[LANES > 1 ? LANES - 2 : 0];
}

#if LANES > 4
OUTLINE reg sum_of_each(reg *registers, size_t count) {
    return fold_each_inline(registers, count, false);
}
OUTLINE reg max_of_each(reg *registers, size_t count) {
    return fold_each_inline(registers, count, true);
}
#else
INLINE reg sum_of_each(reg *registers, size_t count) {
    return fold_each_inline(registers, count, false);
}
INLINE reg max_of_each(reg *registers, size_t count) {
    return fold_each_inline(registers, count, true);
}
#endif

INLINE reg lane_numbers(void) {
    static const real numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return r_load_reals(numbers);
}

#ifdef HAS_PERMUTES
/* A register seen as a small [outer][axis][inner] array, and how to reduce it along the axis. Each
 * level combines a lane with the one 1, 2, 4 or 8 places further along. */
typedef struct {
    lane_order partner[4], first;
    reg_mask has_partner[4];
    size_t levels;
} lane_groups;

/* a / b rounded down, for small whole numbers. */
INLINE reg whole_quotient(reg a, size_t b) {
    reg rounder = r_set(0x1.8p23F), inverse = r_set(1 / (real)(int)b);
    reg nearly = r_fms(r_add(a, r_set(0.5F)), inverse, r_set(0.5F));
    return r_sub(r_add(nearly, rounder), rounder);
}

/* Lanes from `used` on stand alone. */
INLINE void plan_groups(lane_groups *groups, size_t used, size_t axis, size_t inner) {
    reg lane = lane_numbers(), length = r_set((real)(int)axis), apart = r_set((real)(int)inner);
    reg row = whole_quotient(lane, inner), place = r_fnma(whole_quotient(row, axis), length, row);
    reg_mask in_use = r_first_lanes(used);
    groups->first = r_lane_order(r_select(in_use, r_fnma(place, apart, lane), lane));
    reg after = r_keep_where(in_use, r_sub(length, place)), reach = r_set(1);
    size_t level = 0;
    ROLLED
    for (; (size_t)1 << level < axis; level++, reach = r_add(reach, reach)) {
        reg_mask within = groups->has_partner[level] = r_less(reach, after);
        groups->partner[level] = r_lane_order(r_select(within, r_fma(reach, apart, lane), lane));
    }
    groups->levels = level;
}

/* Gives each lane the sum or the maximum of its group. */
INLINE vec fold_groups(vec a, const lane_groups *groups, bool largest) {
    if (groups->levels == 0)
        return a;
    ROLLED
    for (size_t level = 0; level < groups->levels; level++) {
        UNROLLED
        for (size_t k = 0; k < REGS; k++) {
            reg other = r_permute(a.r[k], groups->partner[level]);
            a.r[k] = r_combine(
                a.r[k], largest ? other : r_keep_where(groups->has_partner[level], other), largest);
        }
    }
    UNROLLED
    for (size_t k = 0; k < REGS; k++)
        a.r[k] = r_permute(a.r[k], groups->first);
    return a;
}
#else
typedef struct {
    size_t levels;
} lane_groups;

INLINE vec fold_groups(vec a, const lane_groups *groups MAYBE_UNUSED, bool largest MAYBE_UNUSED) {
    return a;
}
#endif

#endif
