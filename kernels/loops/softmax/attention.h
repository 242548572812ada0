/* Attention softmax and the flash step. Both weigh the same scores. The first then divides by each
 * row's sum, and the second leaves that to its caller, for whom it keeps the maximum and the sum.
 */
#ifndef LOOPS_SOFTMAX_ATTENTION_H
#define LOOPS_SOFTMAX_ATTENTION_H

#include "attention_scores.h"
#include "softmax_rows.h"

INLINE elem *output_row(const attention_job *job, size_t row) {
    return (elem *)job->y + row * job->layout.y_stride;
}

INLINE void zero_unseen(elem *y, size_t cols, size_t first, size_t n) {
    if (first)
        memset(y, 0, first * sizeof(elem));
    if (first + n < cols)
        memset(y + first + n, 0, (cols - first - n) * sizeof(elem));
}

/* ---- Each row's maximum and sum. A lane holds a row, and `count` rows start at `first`. ---- */

/* The weights of a fully masked row must be 0, not NaN, so -inf is never subtracted. */
INLINE reg finite_shift(reg max) { return r_at_least(max, r_set(-REAL_MAX)); }

INLINE reg sink_logit(const attention_job *job) {
    bool has_sink = job->layout.flags & SIMDACT_ATTENTION_SINK;
    return r_set(has_sink ? (real)job->layout.sink : -REAL_INFINITY);
}

/* A fully masked row has a sum of 0, and any other at least 1. */
INLINE reg softmax_divisor(const attention_job *job, reg sum, reg shift) {
    if (job->layout.flags & SIMDACT_ATTENTION_SINK)
        sum = r_add(sum, weight_of(v_repeat(sink_logit(job)), v_repeat(shift)).r[0]);
    return r_at_least(sum, r_set(1));
}

/* Updates the caller's max and rescale, and returns what to subtract from the scores. */
INLINE reg advance_maxima(const attention_job *job, size_t first, size_t count, reg block_max,
                          reg *rescale) {
    reg before = r_load_reals_up_to((const real *)job->max + first, count);
    reg max = r_at_least(block_max, before), shift = finite_shift(max);
    vec z = without_deep_masks(v_repeat(r_sub(before, shift)));
    *rescale = exp_with_guard(z, WEIGHT_GUARD, AS_COMPUTE_TYPE).r[0];
    r_store_reals_up_to((real *)job->max + first, max, count);
    r_store_reals_up_to((real *)job->rescale + first, *rescale, count);
    return shift;
}

INLINE void advance_sums(const attention_job *job, size_t first, size_t count, reg rescale,
                         reg block_sum) {
    real *sum = (real *)job->sum + first;
    r_store_reals_up_to(sum, r_fma(r_load_reals_up_to(sum, count), rescale, block_sum), count);
}

/* ---- A flash step's weights, which go straight to p ---- */

typedef struct {
    const real *slot, *next_x;
    elem *p;
    real shift;
} flash_row;

INLINE vec put_flash_weight(step s, void *context) {
    const flash_row *row = context;
    prefetch_step(s, row->next_x, sizeof(elem) < sizeof(real) ? s.at : 0);
    if (sizeof(elem) < sizeof(real))
        prefetch_step(s, row->next_x, s.at + BUNDLE);
    vec weight = weight_of(fetch_scratch(s, row->slot), v_splat(row->shift));
    put(s, row->p, weight);
    return weight;
}

/* Returns the sum in lanes. As in put_row, the ragged register goes first. */
INLINE reg put_flash_row(flash_row row, size_t n) {
    vec last = v_set(0);
    if (is_ragged(n)) {
        last = weight_of(v_repeat(r_load_reals(row.slot + body_of(n))), v_splat(row.shift));
        put(ragged_step(n), row.p, last);
    }
    return r_add(sum_along(body_of(n), false, put_flash_weight, &row), last.r[0]);
}

/* ---- Groups of rows, and the pieces of a long row ---- */

/* `count` gathered rows from row `first`. The rows `ahead` further on are gathered next. */
typedef struct {
    const attention_job *job;
    const score_row *rows;
    size_t first, count, ahead;
} row_group;

/* Returns each row's sum in its lane. */
OUTLINE reg weigh_group(const row_group *group, bool flash, reg shifts) {
    const row_group g = *group;
    const size_t y_stride = g.job->layout.y_stride, ahead = g.ahead * g.job->layout.x_stride;
    elem *y = output_row(g.job, g.first);
    const size_t x_stride = g.job->layout.x_stride;
    size_t next = g.first * x_stride + ahead;
    reg partial[LANES];
    SCRATCH(shift, LANES);
    r_store_reals(shift, shifts);
    if (flash) {
        const real *x = g.job->x;
        for (size_t i = 0; i < g.count; i++, y += y_stride, next += x_stride) {
            const score_row row = g.rows[i];
            partial[i] = put_flash_row(
                (flash_row){row.slot, x + next + row.first, y + row.first, shift[i]}, row.n);
        }
    } else {
        const elem *x = g.job->x;
        for (size_t i = 0; i < g.count; i++, y += y_stride, next += x_stride) {
            const score_row row = g.rows[i];
            partial[i] = weigh_row(row.slot, row.n, shift[i],
                                   (wanted_soon){x + next + row.first, y + row.first});
        }
    }
    return sum_of_each(partial, g.count);
}

OUTLINE void put_group_shares(const row_group *group, reg divisors) {
    const row_group g = *group;
    const size_t y_stride = g.job->layout.y_stride;
    elem *y = output_row(g.job, g.first);
    SCRATCH(sum, LANES);
    SCRATCH(inverse, LANES);
    r_store_reals(sum, divisors);
    r_store_reals(inverse, inverse_of(v_repeat(divisors)).r[0]);
    for (size_t i = 0; i < g.count; i++, y += y_stride)
        put_shares(y + g.rows[i].first, g.rows[i].slot, g.rows[i].n, false, inverse[i], sum[i]);
}

INLINE size_t x_size_in(bool flash) { return flash ? sizeof(real) : sizeof(elem); }

/* Rows of up to SCORE_CAPACITY. */
INLINE void attend_in_groups(const attention_job *job, bool flash, real *scores) {
    const attention_job own = *job; /* which no store can change */
    const size_t rows = own.layout.rows, cols = own.layout.cols;
    const bool sees_all = !own.layout.window && !(own.layout.flags & SIMDACT_ATTENTION_CAUSAL);
    score_row described[LANES];
    for (size_t first = 0, count = rows_in_group(cols); first < rows; first += count) {
        count = smaller(count, rows - first);
        real *slot = scores;
        for (size_t i = 0; i < count; i++) {
            span seen = sees_all ? (span){0, cols} : visible_columns(&own.layout, first + i);
            described[i] = describe_row(&own, x_size_in(flash), first + i, seen, slot);
            slot += slot_size(seen.count);
        }
        reg max = gather_scores(job, flash, described, count), rescale = max;
        reg shift = flash ? advance_maxima(job, first, count, max, &rescale)
                          : finite_shift(r_at_least(max, sink_logit(job)));
        row_group group = {job, described, first, count, rows - first >= 2 * count ? count : 0};
        reg sum = weigh_group(&group, flash, shift);
        if (flash)
            advance_sums(job, first, count, rescale, sum);
        else
            put_group_shares(&group, softmax_divisor(job, sum, shift));
        for (size_t i = 0; !sees_all && i < count; i++)
            zero_unseen(output_row(job, first + i), cols, described[i].first, described[i].n);
    }
}

#define LONG_ROW_PIECE (SCORE_CAPACITY / 2)

/* Gathers the piece of a row that starts `at` columns into what it sees. */
OUTLINE reg gather_piece(score_row *piece, const attention_job *job, bool flash, size_t row,
                         span seen, size_t at, real *scores) {
    span columns = {seen.first + at, smaller(LONG_ROW_PIECE, seen.count - at)};
    *piece = describe_row(job, x_size_in(flash), row, columns, scores);
    return gather_scores(job, flash, piece, 1);
}

/* A longer row is a series of groups of one, and is gathered again in each pass. */
INLINE void attend_to_long_row(const attention_job *job, bool flash, size_t row, real *scores) {
    const span seen = visible_columns(&job->layout, row);
    score_row piece;
    const row_group group = {job, &piece, row, 1, 0};
    reg max = r_set(-REAL_INFINITY), rescale = max;
    for (size_t at = 0; at < seen.count; at += LONG_ROW_PIECE)
        max = r_at_least(gather_piece(&piece, job, flash, row, seen, at, scores), max);
    reg shift = flash ? advance_maxima(job, row, 1, max, &rescale)
                      : finite_shift(r_at_least(max, sink_logit(job)));
    running_sum total = empty_sum();
    for (size_t at = 0; at < seen.count; at += LONG_ROW_PIECE) {
        gather_piece(&piece, job, flash, row, seen, at, scores);
        /* If the weights fit in y, they go there as a flash step's do. */
        total = add_term(total, v_repeat(weigh_group(&group, flash || WEIGHTS_FIT_IN_Y, shift)));
    }
    elem *y = output_row(job, row);
    reg divisor = softmax_divisor(job, total.sum.r[0], shift);
    if (flash) {
        advance_sums(job, row, 1, rescale, total.sum.r[0]);
    } else if (WEIGHTS_FIT_IN_Y) {
        vec sum = v_splat(r_first_lane(divisor)), inverse = v_repeat(inverse_of(sum).r[0]);
        FOR_EACH_STEP (s, seen.count)
            put(s, y + seen.first, flushed_share(fetch(s, y + seen.first), inverse, sum));
    } else {
        for (size_t at = 0; at < seen.count; at += LONG_ROW_PIECE) {
            gather_piece(&piece, job, flash, row, seen, at, scores);
            weigh_group(&group, false, shift);
            put_group_shares(&group, divisor);
        }
    }
    zero_unseen(y, job->layout.cols, seen.first, seen.count);
}

OUTLINE void attend(const attention_job *job, bool flash) {
    SCRATCH(scores, SCORE_CAPACITY);
    if (job->layout.cols <= SCORE_CAPACITY) {
        attend_in_groups(job, flash, scores);
    } else {
        for (size_t row = 0; row < job->layout.rows; row++)
            attend_to_long_row(job, flash, row, scores);
    }
    leave_vector_code();
}

static void run_attention(const attention_job *job) { attend(job, false); }
static void run_flash_step(const attention_job *job) { attend(job, true); }

#endif
