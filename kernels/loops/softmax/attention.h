/* Attention softmax and the flash step. Both weigh the same scores. The first then divides by each
 * row's sum, and the second leaves that to its caller, for whom it keeps the maximum and the sum.
 *
 * Rows that see every column go the ways of plain softmax, if their options allow. The choice is
 * made for each row alone, so that its bits do not depend on the others. */
#ifndef LOOPS_SOFTMAX_ATTENTION_H
#define LOOPS_SOFTMAX_ATTENTION_H

#include "gathered_attention.h"
#include "pipeline.h"
#include "tiny_rows.h"
#include "transpose.h"

MAXIMA_PASS(masked_maxima, ATTENTION, true)
WEIGHTS_PASS(attention_weights, ATTENTION, false)
WEIGHTS_PASS(masked_weights, ATTENTION, true)

OUTLINE void attend_in_pipeline(const equal_rows *all) {
    SCRATCH(weights, SCORE_CAPACITY);
    run_pipeline(ATTENTION, all, all->mask ? LOCAL(masked_maxima) : LOCAL(maxima_of_x),
                 all->mask ? LOCAL(masked_weights) : LOCAL(attention_weights), weights);
}

MAXIMA_PASS(flash_maxima, FLASH_STEP, false)
MAXIMA_PASS(masked_flash_maxima, FLASH_STEP, true)
WEIGHTS_PASS(flash_weights, FLASH_STEP, false)
WEIGHTS_PASS(masked_flash_weights, FLASH_STEP, true)

OUTLINE void flash_in_pipeline(const equal_rows *all) {
    run_pipeline(FLASH_STEP, all, all->mask ? LOCAL(masked_flash_maxima) : LOCAL(flash_maxima),
                 all->mask ? LOCAL(masked_flash_weights) : LOCAL(flash_weights), NULL);
}

INLINE void *state_at(void *array, size_t row) { return array ? (real *)array + row : NULL; }

INLINE equal_rows equal_rows_of(const attention_job *job, bool flash, span rows) {
    const simdact_attention *a = &job->layout;
    const score_row top = describe_row(job, input_size(flash), rows.first, (span){0, 0}, NULL);
    return (equal_rows){rows.count,
                        a->cols,
                        output_row(job, rows.first),
                        top.x,
                        top.mask,
                        a->y_stride,
                        a->x_stride,
                        a->mask_stride,
                        (real)a->scale,
                        (real)a->mask_scale,
                        sink_of(job),
                        {state_at(job->state.rescale, rows.first),
                         state_at(job->state.max, rows.first),
                         state_at(job->state.sum, rows.first)}};
}

/* The capped scores of a few rows at a time take the place of x, which has the compute type. */
OUTLINE void attend_to_capped_rows(const attention_job *job, bool flash, span rows) {
    SCRATCH(capped, GROUP_ELEMENTS);
    const size_t n = job->layout.cols, most = (unsigned)GROUP_ELEMENTS / (unsigned)n;
    for (size_t done = 0; done < rows.count; done += most) {
        equal_rows some =
            equal_rows_of(job, flash, (span){rows.first + done, smaller(most, rows.count - done)});
        const size_t together = some.x_stride == n ? some.rows : 1;
        for (size_t i = 0; i < some.rows; i += together)
            apply_soft_cap(job, capped + i * n, (const real *)some.x + i * some.x_stride,
                           together * n);
        some.x = capped;
        some.x_stride = n;
        some.scale = 1;
        (flash ? flash_in_pipeline : attend_in_pipeline)(&some);
    }
}

/* Returns how many of the rows it has done, from the first. */
INLINE size_t attend_to_whole_rows(const attention_job *job, bool flash, span rows) {
    const simdact_attention *a = &job->layout;
    const equal_rows all = equal_rows_of(job, flash, rows);
    if (a->softcap == 0 && a->cols <= TINY_ROW) {
        attend_to_tiny_rows(&all, flash);
        return rows.count;
    }
    if (IS_KEPT_SMALL)
        return 0;
    const bool is_long_enough = flash ? a->cols >= LANES : suits_pipeline(a->cols);
    if (a->softcap != 0) {
        if (!is_long_enough || a->cols > GROUP_ELEMENTS || input_size(flash) != sizeof(real))
            return 0;
        attend_to_capped_rows(job, flash, rows);
        return rows.count;
    }
    if (a->scale < 0x1p-60 || a->scale > 0x1p60) /* The pipeline divides and multiplies by it. */
        return 0;
    if (!is_long_enough)
        return flash ? 0 : normalise_if_very_short(&all, true);
    (flash ? flash_in_pipeline : attend_in_pipeline)(&all);
    return rows.count;
}

/* The rows that see every column follow each other. */
INLINE span rows_that_see_all(const attention_job *job) {
    size_t first = 0, end = job->layout.rows;
    if (sees_all(&job->layout))
        return (span){first, end};
    while (first < end && seen_by(job, first).count < job->layout.cols)
        first++;
    while (first < end && seen_by(job, end - 1).count < job->layout.cols)
        end--;
    return (span){first, end - first};
}

OUTLINE void attend_to_each_row(const attention_job *job, bool flash) {
    span done = {0, 0};
    if (!IS_PLAIN_C && mask_is_own(job)) {
        done = rows_that_see_all(job);
        done.count = done.count ? attend_to_whole_rows(job, flash, done) : 0;
    }
    const size_t rest = done.count ? done.first + done.count : 0;
    if (done.count && done.first)
        attend(job, flash, (span){0, done.first});
    if (rest < job->layout.rows)
        attend(job, flash, (span){rest, job->layout.rows - rest});
    leave_vector_code();
}

static void run_attention(const attention_job *job) { attend_to_each_row(job, false); }
static void run_flash_step(const attention_job *job) { attend_to_each_row(job, true); }

#endif
