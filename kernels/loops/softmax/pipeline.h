/* Takes groups of rows through their passes. Each pass waits for the reduction that ends the one
 * before, so the next group's maxima are found between a group's last two, which hides both waits.
 */
#ifndef LOOPS_SOFTMAX_PIPELINE_H
#define LOOPS_SOFTMAX_PIPELINE_H

#include "../target.h"
#include "flash_state.h"
#include "row_passes.h"

/* As functions of their own, the passes each have all the registers. */
typedef reg maxima_pass(const equal_rows *all, size_t first, size_t count);
typedef reg weights_pass(const equal_rows *all, size_t first, size_t count, reg shifts,
                         real *scratch, reg *unit);

#define MAXIMA_PASS(name, form, masked)                                                            \
    OUTLINE reg LOCAL(name)(const equal_rows *all, size_t first, size_t count) {                   \
        return find_maxima(all, form, masked, first, count);                                       \
    }
#define WEIGHTS_PASS(name, form, masked)                                                           \
    OUTLINE reg LOCAL(name)(const equal_rows *all, size_t first, size_t count, reg shifts,         \
                            real *scratch, reg *unit) {                                            \
        return weigh_rows(all, form, masked, first, count, shifts, scratch, unit);                 \
    }

INLINE void run_pipeline(row_form form, const equal_rows *all, maxima_pass *maxima_of,
                         weights_pass *weigh, real scratch[SCORE_CAPACITY]) {
    const size_t size = group_size(all->n);
    const bool is_long = all->n > SCORE_CAPACITY;
    reg max = r_set(0);
    for (size_t first = 0; first < all->rows; first += size) {
        const size_t count = smaller(size, all->rows - first), next = first + count;
        if (first == 0 || is_long) /* A long row goes alone, so that it stays in the cache. */
            max = maxima_of(all, first, count);
        reg shift = max, rescale = max, unit = max;
        if (form == ATTENTION || form == FLASH_STEP)
            shift = r_mul(max, r_set(all->mask ? 1 : all->scale));
        if (form == FLASH_STEP)
            shift = advance_maxima(&all->state, first, count, shift, &rescale);
        else if (form == ATTENTION)
            shift = attention_shift(shift, all->sink);
        reg sum = weigh(all, first, count, shift, scratch, &unit);
        if (next < all->rows && !is_long)
            max = maxima_of(all, next, smaller(size, all->rows - next));
        if (form == ATTENTION)
            sum = attention_divisor(sum, all->sink, shift);
        if (form == FLASH_STEP)
            advance_sums(&all->state, first, count, rescale, sum);
        else if (form == LOG_SOFTMAX || (!WEIGHTS_FIT_IN_Y && is_long))
            put_rows_from_x(all, form, form == ATTENTION && all->mask, first, count, shift, sum);
        else
            put_row_shares(all, first, count, sum, unit, scratch);
    }
}

MAXIMA_PASS(maxima_of_x, SOFTMAX, false)

#endif
