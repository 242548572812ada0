/* Attention on rows of a few columns, with a row in each lane. Copying their columns an element at
 * a time is quicker than a part of a register for each row. */
#ifndef LOOPS_SOFTMAX_TINY_ROWS_H
#define LOOPS_SOFTMAX_TINY_ROWS_H

#include "../../base/narrow_rows.h"
#include "flash_state.h"
#include "passing_row.h"

enum { TINY_ROW = IS_KEPT_SMALL ? 7 : 3 };

/* The columns of up to ROWS_AT_ONCE rows. */
typedef struct {
    _Alignas(64) real scores[TINY_ROW][ROWS_AT_ONCE]; /* at first, a flash step's x */
    elem stored[TINY_ROW][ROWS_AT_ONCE];              /* attention's x, and then the results */
    elem mask[TINY_ROW][ROWS_AT_ONCE];
} tiny_columns;

/* The lanes past the last row get 0. */
INLINE void copy_column(void *to, const void *from, size_t at, size_t stride, size_t rows,
                        size_t size) {
    if (rows % LANES)
        memset((char *)to + rows / LANES * LANES * size, 0, LANES * size);
    simdact_copy_rows(to, size, (const char *)from + at * size, stride * size, rows, size);
}

/* `count` rows from `first`, whose columns are at `lane`. */
INLINE void attend_across(const equal_rows *a, bool flash, tiny_columns *c, size_t lane,
                          size_t first, size_t count) {
    reg max = r_set(-REAL_INFINITY), sum = r_set(0), rescale = sum;
    ROLLED
    for (size_t j = 0; j < a->n; j++) {
        reg x = flash ? r_load_reals(c->scores[j] + lane) : r_load(c->stored[j] + lane);
        reg mask = a->mask ? r_load(c->mask[j] + lane) : r_set(0);
        reg score = masked_score(v_repeat(x), a->scale, v_repeat(mask), a->mask_scale).r[0];
        r_store_reals(c->scores[j] + lane, score);
        max = r_at_least(score, max);
    }
    const reg shift = flash ? advance_maxima(&a->state, first, count, max, &rescale)
                            : attention_shift(max, a->sink);
    ROLLED
    for (size_t j = 0; j < a->n; j++) {
        reg weight = weight_of(v_repeat(r_load_reals(c->scores[j] + lane)), v_repeat(shift)).r[0];
        r_store_reals(c->scores[j] + lane, weight);
        sum = r_add(sum, weight);
    }
    if (flash)
        advance_sums(&a->state, first, count, rescale, sum);
    const reg factor = flash ? r_set(1) : r_div(r_set(1), attention_divisor(sum, a->sink, shift));
    ROLLED
    for (size_t j = 0; j < a->n; j++) {
        reg share = r_mul(r_load_reals(c->scores[j] + lane), factor);
        r_store(c->stored[j] + lane, narrowable(v_repeat(share)).r[0]);
    }
}

OUTLINE void attend_to_tiny_rows(const equal_rows *a, bool flash) {
    tiny_columns c;
    for (size_t top = 0; top < a->rows; top += ROWS_AT_ONCE) {
        const size_t rows = smaller(ROWS_AT_ONCE, a->rows - top);
        for (size_t j = 0; j < a->n; j++) {
            copy_column(flash ? (void *)c.scores[j] : c.stored[j], a->x, top * a->x_stride + j,
                        a->x_stride, rows, input_size(flash));
            if (a->mask)
                copy_column(c.mask[j], a->mask, top * a->mask_stride + j, a->mask_stride, rows,
                            sizeof(elem));
        }
        for (size_t lane = 0; lane < rows; lane += LANES)
            attend_across(a, flash, &c, lane, top + lane, smaller(LANES, rows - lane));
        leave_vector_code();
        for (size_t j = 0; j < a->n; j++)
            simdact_copy_rows(a->y + top * a->y_stride + j, a->y_stride * sizeof(elem), c.stored[j],
                              sizeof(elem), rows, sizeof(elem));
    }
}

#endif
