/* The three passes over rows of one length, which fill a register at least: for their maxima, their
 * weights and their results. Each takes a group of rows, whose reductions share registers. */
#ifndef LOOPS_SOFTMAX_ROW_PASSES_H
#define LOOPS_SOFTMAX_ROW_PASSES_H

#include "../../base/softmax_job.h"
#include "folded_shifts.h"
#include "rows.h"

typedef struct {
    size_t rows, n;
    elem *y;
    const void *x;
    const elem *mask;
    size_t y_stride, x_stride, mask_stride;
    real scale, mask_scale, sink; /* these and the mask are attention's; the scale is positive */
    flash_state state;
} equal_rows;

/* A flash step's x has the compute type. Its weights are its results, so it has no third pass. */
typedef enum { SOFTMAX, LOG_SOFTMAX, ATTENTION, FLASH_STEP } row_form;

/* A group has as many rows as leave its passes in the nearest cache. */
#define GROUP_ELEMENTS (SCORE_CAPACITY / 2)
INLINE size_t group_size(size_t n) {
    if (n <= GROUP_ELEMENTS / LANES)
        return LANES;
    return n <= GROUP_ELEMENTS ? (unsigned)GROUP_ELEMENTS / (unsigned)slot_size(n) : 1;
}

INLINE reg fold_group(reg *lanes, size_t count, size_t n, bool largest) {
    if (n > GROUP_ELEMENTS / 2) /* A group of one */
        return r_set(largest ? r_max_of_lanes(lanes[0]) : r_sum_of_lanes(lanes[0]));
    return largest ? max_of_each(lanes, count) : sum_of_each(lanes, count);
}

/* The row that a pass has reached. */
typedef struct {
    row_form form;
    bool masked; /* like the form, a constant wherever this is inlined */
    bool scales_mask;
    real scale, mask_scale, shift;
    const char *x;
    const elem *mask;
    elem *y;
    real *weights;                /* where they wait for the last pass, or NULL */
    size_t group_step, mask_step; /* from x and the mask to the next group's */
    reg held;                     /* for log_softmax */
    bool is_folded; /* whether the shift is in `folded`, which otherwise has one of 0 */
    folded_shift folded;
} passing_row;

INLINE size_t x_size_of(row_form form) { return form == FLASH_STEP ? sizeof(real) : sizeof(elem); }

INLINE passing_row row_at(const equal_rows *a, row_form form, bool masked, size_t row) {
    return (passing_row){.form = form,
                         .masked = masked,
                         .scales_mask = a->mask_scale != 1,
                         .scale = a->scale,
                         .mask_scale = a->mask_scale,
                         .x = (const char *)a->x + row * a->x_stride * x_size_of(form),
                         .mask = masked ? a->mask + row * a->mask_stride : NULL,
                         .y = a->y + row * a->y_stride};
}

INLINE void step_down(passing_row *row, const equal_rows *a) {
    row->x += a->x_stride * x_size_of(row->form);
    row->y += a->y_stride;
    if (WEIGHTS_FIT_IN_Y || row->weights)
        row->weights += slot_size(a->n);
    if (row->masked)
        row->mask += a->mask_stride;
}

INLINE step last_register(size_t n) { return (step){n - LANES, LANES, false}; }

INLINE vec x_in(step s, const passing_row *row) {
    const void *x = row->x;
    return row->form == FLASH_STEP ? fetch_scratch(s, x) : fetch_shuffled(s, x);
}

INLINE vec score_in(step s, const passing_row *row) {
    vec x = x_in(s, row);
    if (row->masked) {
        vec mask = row->form == FLASH_STEP ? fetch(s, row->mask) : fetch_shuffled(s, row->mask);
        if (RARELY(row->scales_mask))
            return masked_score(x, row->scale, mask, row->mask_scale);
        return masked_score(x, row->scale, mask, 1);
    }
    return row->form == ATTENTION || row->form == FLASH_STEP ? v_mul(x, v_splat(row->scale)) : x;
}

/* A scale alone keeps the order of the scores, so it can wait. */
INLINE vec unscaled_score(step s, const passing_row *row) {
    return row->masked ? score_in(s, row) : x_in(s, row);
}

/* ---- The first pass ---- */

INLINE reg find_maxima(const equal_rows *all, row_form form, bool masked, size_t first,
                       size_t count) {
    const equal_rows a = *all;
    reg lanes[LANES];
    passing_row row = row_at(&a, form, masked, first);
    for (size_t i = 0; i < count; i++, step_down(&row, &a)) {
        reg max = unscaled_score(last_register(a.n), &row).r[0];
        FOR_BODY_STEPS (s, a.n)
            max = r_at_least(max_of_step(s, unscaled_score(s, &row)), max);
        lanes[i] = max;
    }
    return fold_group(lanes, count, a.n, true);
}

/* ---- The second pass ---- */

/* A flash step's weights must have a unit of 1. */
INLINE bool folds_shifts(row_form form) {
    return FOLDS_SHIFTS && form != LOG_SOFTMAX && !(form == FLASH_STEP && HAS_UNITS);
}

/* A number for each row of a group. */
typedef struct {
    SCRATCH(shift, LANES);
    SCRATCH(lowest, LANES);
    SCRATCH(rate, LANES);
    SCRATCH(offset, LANES);
    uint32_t is_folded[LANES];
} group_shifts;

INLINE bool folds_scale(const passing_row *row) {
    return !HAS_UNITS && !row->masked && row->form != SOFTMAX;
}

/* Returns each row's unit. */
INLINE reg plan_shifts(group_shifts *plan, const passing_row *row, reg shift) {
    r_store_reals(plan->shift, shift);
    if (!folds_shifts(row->form))
        return r_set(1);
    const reg_mask moderate = r_less(r_abs(shift), r_set(MODERATE_SHIFT));
    shift = r_keep_where(moderate, shift);
    folded_shift folded = fold_shift(
        shift, folds_scale(row) ? r_select(moderate, r_set(row->scale), r_set(1)) : r_set(1));
    r_store_reals(plan->lowest, folded.lowest);
    r_store_reals(plan->rate, folded.rate);
    r_store_reals(plan->offset, folded.offset);
    const reg flags = r_keep_where(moderate, r_set(1));
    memcpy(plan->is_folded, &flags, sizeof plan->is_folded);
    return HAS_UNITS ? folded_weight_of(v_repeat(shift), folded).r[0] : r_set(1);
}

INLINE void take_shift(passing_row *row, const group_shifts *plan, size_t i) {
    row->shift = plan->shift[i];
    if (!folds_shifts(row->form))
        return;
    row->is_folded = plan->is_folded[i];
    row->folded =
        (folded_shift){r_set(plan->lowest[i]), r_set(plan->rate[i]), r_set(plan->offset[i])};
}

INLINE vec weight_in(step s, const passing_row *row) {
    const vec shift = v_splat(row->shift);
    if (row->form == LOG_SOFTMAX)
        return lifted_weight_of(score_in(s, row), shift);
    if (!folds_shifts(row->form))
        return weight_of(score_in(s, row), shift);
    vec a = folds_scale(row) ? x_in(s, row) : score_in(s, row);
    if (RARELY(!row->is_folded))
        a = v_sub(folds_scale(row) ? v_mul(a, v_splat(row->scale)) : a, shift);
    return folded_weight_of(a, row->folded);
}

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
    prefetch_step(s, row->x, row->group_step, x_size_of(row->form));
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

INLINE void put_shares(elem *y, const real *weights, size_t n, result_of share, vec inverse,
                       vec sum) {
    vec ragged = share(fetch_scratch(last_register(n), weights), inverse, sum);
    /* It overlaps a step whose lanes may be shuffled, or whose weights may be in y. */
    if (is_ragged(n) && !WEIGHTS_FIT_IN_Y)
        put(last_register(n), y, ragged);
    FOR_BODY_STEPS (s, n)
        put_shuffled(s, y, share(fetch_scratch(s, weights), inverse, sum));
    if (is_ragged(n) && WEIGHTS_FIT_IN_Y)
        put(last_register(n), y, ragged);
}

INLINE vec divided_share(vec weight, vec inverse MAYBE_UNUSED, vec sum) {
    return v_div(weight, sum);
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
        const vec factor = v_splat(inverse[i]), whole = v_splat(divisor[i]);
        /* A weight that is all of its row's must give exactly 1. */
        if (HAS_UNITS && RARELY(sum[i] == 1 && divisor[i] * inverse[i] != 1))
            put_shares(row.y, row.weights, a.n, divided_share, factor, whole);
        else if (sum[i] > SAFE_SUM - 1) /* With a unit, SAFE_SUM itself leaves no room. */
            put_shares(row.y, row.weights, a.n, flushed_share, factor, whole);
        else
            put_shares(row.y, row.weights, a.n, safe_share, factor, whole);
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
        vec sum = v_splat(numbers[i]), inverse = v_repeat(inverse_of(sum).r[0]);
        vec ragged = result_from_x(last_register(a.n), &row, sum, inverse);
        FOR_BODY_STEPS (s, a.n)
            put_shuffled(s, row.y, result_from_x(s, &row, sum, inverse));
        if (is_ragged(a.n))
            put(last_register(a.n), row.y, ragged);
    }
}

#endif
