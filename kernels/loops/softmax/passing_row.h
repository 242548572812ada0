/* Rows of one length, and the scores and weights of the one that a pass has reached. */
#ifndef LOOPS_SOFTMAX_PASSING_ROW_H
#define LOOPS_SOFTMAX_PASSING_ROW_H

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

typedef struct {
    reg held; /* for log_softmax */
    folded_shift folded;
    const char *x;
    const elem *mask;
    elem *y;
    real *weights;                /* where they wait for the last pass, or NULL */
    size_t group_step, mask_step; /* from x and the mask to the next group's */
    real scale, mask_scale, shift;
    row_form form;
    bool masked; /* like the form, a constant wherever this is inlined */
    bool scales_mask, scales_exactly;
    bool is_folded; /* whether the shift is in `folded`, which otherwise has one of 0 */
} passing_row;

/* Whether it is a power of two up to 1, as for heads of 64 or 256. Its products need no rounding.
 */
INLINE bool is_exact_scale(real scale) {
    const float single = (float)scale;
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    return bits << 9 == 0 && single <= 1 && sizeof scale == sizeof single;
}

INLINE passing_row row_at(const equal_rows *a, row_form form, bool masked, size_t row) {
    return (passing_row){.form = form,
                         .masked = masked,
                         .scales_mask = a->mask_scale != 1,
                         .scales_exactly = is_exact_scale(a->scale),
                         .scale = a->scale,
                         .mask_scale = a->mask_scale,
                         .x = (const char *)a->x +
                              row * a->x_stride * input_size(form == FLASH_STEP),
                         .mask = masked ? a->mask + row * a->mask_stride : NULL,
                         .y = a->y + row * a->y_stride};
}

INLINE void step_down(passing_row *row, const equal_rows *a) {
    row->x += a->x_stride * input_size(row->form == FLASH_STEP);
    row->y += a->y_stride;
    if (row->weights)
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
    if (!folds_shifts(row->form)) {
        const bool fuses = row->form != SOFTMAX && !row->masked && s.whole && row->scales_exactly;
        return weight_at(fuses ? v_fms(x_in(s, row), v_splat(row->scale), shift)
                               : v_sub(score_in(s, row), shift));
    }
    vec a = folds_scale(row) ? x_in(s, row) : score_in(s, row);
    if (RARELY(!row->is_folded))
        a = v_sub(folds_scale(row) ? v_mul(a, v_splat(row->scale)) : a, shift);
    return folded_weight_of(a, row->folded);
}

#endif
