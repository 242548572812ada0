/* The three passes over rows of one length, which fill a register at least: for their maxima, their
 * weights and their results. Each takes a group of rows, whose reductions share registers. */
#ifndef LOOPS_SOFTMAX_ROW_PASSES_H
#define LOOPS_SOFTMAX_ROW_PASSES_H

#include "passing_row.h"

/* A group has as many rows as leave its passes in the nearest cache. */
#define GROUP_ELEMENTS (SCORE_CAPACITY / 2)
INLINE size_t group_size(size_t n) {
    if (n <= GROUP_ELEMENTS / LANES)
        return LANES;
    return n <= GROUP_ELEMENTS ? (unsigned)GROUP_ELEMENTS / (unsigned)slot_size(n) : 1;
}

INLINE reg fold_group(reg *lanes, size_t count, size_t n, bool largest) {
    if (n > GROUP_ELEMENTS / 2) {           /* A group of one */
        const reg own = r_opaque(lanes[0]); /* or clang would compute on the stale ones after it */
        return r_set(largest ? r_max_of_lanes(own) : r_sum_of_lanes(own));
    }
    return largest ? max_of_each(lanes, count) : sum_of_each(lanes, count);
}

/* The first and last passes are bound by memory. In a long row of f32, they skip to its first
 * aligned register, and take the elements before that as one more. */
INLINE bool is_worth_aligning(size_t n) {
    return !IS_KEPT_SMALL && WEIGHTS_FIT_IN_Y && n >= 4 * BUNDLE;
}

INLINE size_t elements_to_skip(const void *start) {
    return (0 - (uintptr_t)start) / sizeof(elem) % LANES;
}

/* ---- The first pass ---- */

INLINE reg maximum_in_lanes(passing_row row, size_t n, bool aligns) {
    reg max = unscaled_score(last_register(n), &row).r[0];
    if (aligns) {
        const size_t skipped = elements_to_skip(row.x);
        max = r_at_least(unscaled_score(last_register(LANES), &row).r[0], max);
        row.x += skipped * sizeof(elem);
        n -= skipped;
    }
    FOR_BODY_STEPS (s, n)
        max = r_at_least(max_of_step(s, unscaled_score(s, &row)), max);
    return max;
}

INLINE reg find_maxima(const equal_rows *all, row_form form, bool masked, size_t first,
                       size_t count) {
    const equal_rows a = *all;
    reg lanes[LANES];
    passing_row row = row_at(&a, form, masked, first);
    for (size_t i = 0; i < count; i++, step_down(&row, &a))
        lanes[i] = !masked && is_worth_aligning(a.n) ? maximum_in_lanes(row, a.n, true)
                                                     : maximum_in_lanes(row, a.n, false);
    return fold_group(lanes, count, a.n, true);
}

/* ---- The second pass ---- */

/* Keeps a step's weights, and returns what they add to the sum. */
INLINE vec take_weights(step s, passing_row *row, vec weight) {
    if (row->form == FLASH_STEP) {
        put(s, row->y, weight);
    } else if (row->form == LOG_SOFTMAX) {
        UNROLLED
        for (size_t k = 0; k < REGS; k++) {
            if (s.whole || k == 0)
                weight.r[k] = hold_back(weight.r[k], &row->held);
        }
    } else if (WEIGHTS_FIT_IN_Y || USUALLY(row->weights)) {
        put_scratch(s, row->weights, weight);
    }
    return weight;
}

/* Memory has nothing else to do during this pass, so it fetches for the other two. */
INLINE vec weigh_whole_step(step s, void *context) {
    passing_row *row = context;
    prefetch_step(s, row->x, row->group_step, input_size(row->form == FLASH_STEP));
    if (row->masked)
        prefetch_step(s, row->mask, row->mask_step, sizeof(elem));
    if (row->form != FLASH_STEP)
        prefetch_step(s, row->y, 0, sizeof(elem));
    return take_weights(s, row, weight_in(s, row));
}

/* A register after the whole steps, whose first lanes may belong to the one before. That one comes
 * later, so those lanes get x, which may be where the weights go. */
INLINE reg weigh_register(step s, passing_row *row, reg_mask repeats) {
    reg weight = r_zero_where(repeats, weight_in(s, row).r[0]);
    if (row->form == LOG_SOFTMAX)
        return take_weights(s, row, v_repeat(weight)).r[0];
    take_weights(
        s, row, v_repeat(WEIGHTS_FIT_IN_Y ? r_select(repeats, x_in(s, row).r[0], weight) : weight));
    return weight;
}

/* Where the weights of a group's first row wait. A row too long for scratch goes alone. */
INLINE real *weights_of(const passing_row *row, real *slot, size_t n) {
    return n <= SCORE_CAPACITY ? slot : WEIGHTS_FIT_IN_Y ? (real *)(void *)row->y : NULL;
}

/* Returns each row's sum in its lane, or for log_softmax the logarithm of that. The registers after
 * the whole steps go down the rows, which keeps both loops short. */
INLINE reg weigh_rows(const equal_rows *all, row_form form, bool masked, size_t first, size_t count,
                      reg shifts, real *scratch, reg *unit) {
    const equal_rows a = *all;
    reg sums[LANES], held[LANES];
    UNROLLED
    for (size_t i = 0; i < LANES; i++)
        sums[i] = held[i] = r_set(0);
    passing_row top = row_at(&a, form, masked, first), row;
    group_shifts plan;
    const reg units = plan_shifts(&plan, &top, shifts);
    top.mask_step = count * a.mask_stride;
    top.group_step = count * a.x_stride;
    top.weights = weights_of(&top, scratch, a.n);
    for (size_t end = a.n; end % BUNDLE != 0; end -= (end - 1) % LANES + 1) {
        const reg_mask repeats = r_first_lanes((0 - end) % LANES);
        row = top;
        for (size_t i = 0; i < count; i++, step_down(&row, &a)) {
            take_shift(&row, &plan, i);
            row.held = held[i];
            sums[i] = r_add(sums[i], weigh_register(last_register(end), &row, repeats));
            held[i] = row.held;
        }
    }
    row = top;
    for (size_t i = 0; a.n >= BUNDLE && i < count; i++, step_down(&row, &a)) {
        take_shift(&row, &plan, i);
        row.held = held[i];
        add_whole_steps(&sums[i], a.n, false, weigh_whole_step, &row);
        held[i] = row.held;
    }
    if (form != LOG_SOFTMAX) {
        *unit = units;
        reg sum = fold_group(sums, count, a.n, false);
        return HAS_UNITS && folds_shifts(form) ? r_div(sum, units) : sum;
    }
    for (size_t i = 0; i < count; i++) {
        split_sum parts = split_off_maxima(v_repeat(sums[i]), v_repeat(held[i]));
        held[i] = parts.maxima.r[0];
        sums[i] = parts.others.r[0];
    }
    return r_log_of_sum(fold_group(held, count, a.n, false), fold_group(sums, count, a.n, false));
}

/* ---- The third pass ---- */

/* The ends overlap steps of the body. Those overwrite them if their lanes may be shuffled, and
 * otherwise go first, since their weights may be in y. */
INLINE void put_shares(const passing_row *row, size_t n, bool aligns, result_of share, vec inverse,
                       vec sum) {
    const step start = last_register(LANES), end = last_register(n);
    const size_t skipped = aligns ? elements_to_skip(row->y) : 0;
    const vec first = share(fetch_scratch(start, row->weights), inverse, sum);
    const vec last = share(fetch_scratch(end, row->weights), inverse, sum);
    if (is_ragged(n) && !WEIGHTS_FIT_IN_Y)
        put(end, row->y, last);
    FOR_BODY_STEPS (s, n - skipped)
        put_shuffled(s, row->y + skipped,
                     share(fetch_scratch(s, row->weights + skipped), inverse, sum));
    if (skipped)
        put(start, row->y, first);
    if (is_ragged(n - skipped) && WEIGHTS_FIT_IN_Y)
        put(end, row->y, last);
}

INLINE void divide_weights(real *weights, size_t n, real divisor) {
    const reg last = r_div(r_load_reals(weights + n - LANES), r_set(divisor));
    FOR_EACH_REGISTER (s, body_of(n))
        r_store_reals(weights + s.at, r_div(r_load_reals(weights + s.at), r_set(divisor)));
    r_store_reals(weights + n - LANES, last);
}

/* `sums` are counted in units. */
OUTLINE void put_row_shares(const equal_rows *all, size_t first, size_t count, reg sums, reg units,
                            real *scratch) {
    const equal_rows a = *all;
    const reg divisors = HAS_UNITS ? r_mul(sums, units) : sums;
    SCRATCH(sum, LANES);
    SCRATCH(divisor, LANES);
    SCRATCH(inverse, LANES);
    r_store_reals(sum, sums);
    r_store_reals(divisor, divisors);
    r_store_reals(inverse, inverse_of(v_repeat(divisors)).r[0]);
    passing_row row = row_at(&a, SOFTMAX, false, first);
    row.weights = weights_of(&row, scratch, a.n);
    for (size_t i = 0; i < count; i++, step_down(&row, &a)) {
        /* A weight that is all of its row's must give exactly 1, which takes a division. */
        if (HAS_UNITS && RARELY(sum[i] == 1 && divisor[i] * inverse[i] != 1)) {
            divide_weights(row.weights, a.n, divisor[i]);
            inverse[i] = 1;
        }
        const vec factor = v_splat(inverse[i]), whole = v_splat(divisor[i]);
        if (sum[i] > SAFE_SUM - 1) /* With a unit, SAFE_SUM itself leaves no room. */
            put_shares(&row, a.n, is_worth_aligning(a.n), flushed_share, factor, whole);
        else if (is_worth_aligning(a.n))
            put_shares(&row, a.n, true, safe_share, factor, whole);
        else
            put_shares(&row, a.n, false, safe_share, factor, whole);
    }
}

INLINE vec result_from_x(step s, const passing_row *row, vec sum, vec inverse) {
    return row->form == LOG_SOFTMAX ? log_share(x_in(s, row), v_splat(row->shift), sum)
                                    : flushed_share(weight_in(s, row), inverse, sum);
}

/* For log_softmax, and for weights that had nowhere to wait. */
INLINE void put_rows_from_x(const equal_rows *all, row_form form, bool masked, size_t first,
                            size_t count, reg shifts, reg sums) {
    const equal_rows a = *all;
    SCRATCH(numbers, LANES);
    r_store_reals(numbers, sums);
    passing_row row = row_at(&a, form, masked, first);
    group_shifts plan;
    plan_shifts(&plan, &row, shifts);
    for (size_t i = 0; i < count; i++, step_down(&row, &a)) {
        take_shift(&row, &plan, i);
        const vec sum = v_splat(numbers[i]); /* Its logarithm may be 0, and has no inverse. */
        const vec inverse = form == LOG_SOFTMAX ? sum : v_repeat(inverse_of(sum).r[0]);
        vec ragged = result_from_x(last_register(a.n), &row, sum, inverse);
        FOR_BODY_STEPS (s, a.n)
            put_shuffled(s, row.y, result_from_x(s, &row, sum, inverse));
        if (is_ragged(a.n))
            put(last_register(a.n), row.y, ragged);
    }
}

#endif
