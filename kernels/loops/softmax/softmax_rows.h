/* Softmax, log_softmax and attention on rows. */
#ifndef LOOPS_SOFTMAX_SOFTMAX_ROWS_H
#define LOOPS_SOFTMAX_SOFTMAX_ROWS_H

#include "attention_scores.h"
#include "weights.h"

typedef enum { SOFTMAX, LOG_SOFTMAX, ATTENTION } row_form;

INLINE const elem *input_row(const attention_job *job, size_t row) {
    return (const elem *)job->x + row * job->layout.x_stride;
}

INLINE span columns_of(const attention_job *job, row_form form, size_t row) {
    return form == ATTENTION ? visible_columns(&job->layout, row) : (span){0, job->layout.cols};
}

INLINE score_range gather_row(real *scores, const attention_job *job, row_form form, size_t row,
                              span columns) {
    if (form == ATTENTION)
        return columns.count ? gather_attention_scores(scores, job, row, columns) : NO_SCORES;
    return gather_plain_scores(scores, input_row(job, row) + columns.first, columns.count);
}

/* Where gather_row leaves the scores of x. */
INLINE gathered gathered_from(const real *scores, row_form form, const elem *x) {
    bool stay = SCORES_STAY && form != ATTENTION;
    return (gathered){stay ? (const real *)(const void *)x : scores, scores};
}

INLINE bool has_sink(const attention_job *job) {
    return job->layout.flags & SIMDACT_ATTENTION_SINK;
}

/* A fully masked row must get weights of 0, not NaN. */
INLINE weighing weighing_for(const attention_job *job, row_form form, score_range range) {
    real max =
        has_sink(job) && (real)job->layout.sink > range.high ? (real)job->layout.sink : range.high;
    if (form == ATTENTION && max == -REAL_INFINITY)
        max = 0;
    return (weighing){max, max - range.low <= TAME_SPAN};
}

INLINE real sum_with_sink(const attention_job *job, reg total, weighing how) {
    real sum = r_sum_of_lanes(total);
    if (has_sink(job))
        sum += r_max_of_lanes(weight_of(v_set(job->layout.sink), v_splat(how.max)).r[0]);
    return sum;
}

INLINE elem *output_row(const attention_job *job, size_t row) {
    return (elem *)job->y + row * job->layout.y_stride;
}

INLINE void zero_unseen(const attention_job *job, size_t row, span seen) {
    size_t end = seen.first + seen.count;
    if (seen.first)
        memset(output_row(job, row), 0, seen.first * sizeof(elem));
    if (end < job->layout.cols)
        memset(output_row(job, row) + end, 0, (job->layout.cols - end) * sizeof(elem));
}

/* Rows that fit in scratch. Each step is done for several rows before the next, so that one row's
 * reduction overlaps another's arithmetic. */
static void normalise_rows(const attention_job *job, row_form form, real *scores) {
    enum { GROUP = 8 };
    size_t pitch = round_up(job->layout.cols, LANES);
    size_t group = smaller(GROUP, pitch < SCORE_CAPACITY / 2 ? SCORE_CAPACITY / 2 / pitch : 1);
    for (size_t first = 0; first < job->layout.rows; first += group) {
        size_t count = smaller(group, job->layout.rows - first);
        span seen[GROUP];
        weighing how[GROUP];
        real sum[GROUP];
        for (size_t i = 0; i < count; i++) {
            seen[i] = columns_of(job, form, first + i);
            score_range range = gather_row(scores + i * pitch, job, form, first + i, seen[i]);
            how[i] = weighing_for(job, form, range);
        }
        for (size_t i = 0; i < count; i++) {
            size_t next = smaller(first + i + group, job->layout.rows - 1);
            upcoming soon = {input_row(job, next) + seen[i].first,
                             output_row(job, first + i) + seen[i].first};
            real *row = scores + i * pitch;
            gathered own = gathered_from(row, form, input_row(job, first + i));
            sum[i] = sum_with_sink(job, sum_weights(row, own, seen[i].count, how[i], soon), how[i]);
        }
        for (size_t i = 0; i < count; i++) {
            elem *y = output_row(job, first + i) + seen[i].first;
            if (form == LOG_SOFTMAX)
                put_log_shares(y, input_row(job, first + i), seen[i].count, how[i].max, sum[i]);
            else
                put_shares(y, scores + i * pitch, seen[i].count, how[i], sum[i]);
            zero_unseen(job, first + i, seen[i]);
        }
    }
}

#define LONG_ROW_BLOCK (SCORE_CAPACITY / 4)

INLINE span block_of(span seen, size_t at) {
    return (span){seen.first + at, smaller(LONG_ROW_BLOCK, seen.count - at)};
}

/* A row too long for scratch, in three passes. The weights wait in y if its type can hold them, and
 * are otherwise computed again. */
static void normalise_long_row(const attention_job *job, row_form form, size_t row, real *scores) {
    span seen = columns_of(job, form, row);
    elem *y = output_row(job, row) + seen.first;
    bool weights_in_y = sizeof(elem) == sizeof(real) && form != LOG_SOFTMAX;
    score_range range = NO_SCORES;
    for (size_t at = 0; at < seen.count; at += LONG_ROW_BLOCK)
        range = joined(range, gather_row(scores, job, form, row, block_of(seen, at)));
    weighing how = weighing_for(job, form, range);
    running_sum total = empty_sum();
    for (size_t at = 0; at < seen.count; at += LONG_ROW_BLOCK) {
        span block = block_of(seen, at);
        const elem *x = input_row(job, row) + block.first;
        upcoming soon = {seen.count - at >= 2 * LONG_ROW_BLOCK ? x + LONG_ROW_BLOCK : x, y + at};
        /* A whole block needs no padding, so it can be read from x, and go straight to y. */
        bool stays = SCORES_STAY && form != ATTENTION && block.count == LONG_ROW_BLOCK;
        bool in_place = stays && weights_in_y;
        if (!stays)
            gather_row(scores, job, form, row, block);
        reg part = sum_weights(in_place ? (real *)(void *)(y + at) : scores,
                               gathered_from(scores, form, x), block.count, how, soon);
        total = add_term(total, v_repeat(part));
        if (weights_in_y && !in_place)
            memcpy(y + at, scores, block.count * sizeof(elem));
    }
    real sum = sum_with_sink(job, total.sum.r[0], how);
    for (size_t at = 0; at < seen.count; at += LONG_ROW_BLOCK) {
        span block = block_of(seen, at);
        const real *weights = scores;
        if (form == LOG_SOFTMAX) {
            put_log_shares(y + at, input_row(job, row) + at, block.count, how.max, sum);
            continue;
        }
        if (!weights_in_y) {
            gather_row(scores, job, form, row, block);
            sum_weights(scores, (gathered){scores, scores}, block.count, how,
                        (upcoming){y + at, y + at});
        } else if (block.count == LONG_ROW_BLOCK) {
            weights = (const real *)(const void *)(y + at);
        } else {
            widen_run(block.count, scores, y + at, NULL); /* y has no padding */
        }
        put_shares(y + at, weights, block.count, how, sum);
    }
    zero_unseen(job, row, seen);
}

static void run_rows(const attention_job *job, row_form form) {
    SCRATCH(scores, SCORE_CAPACITY);
    if (job->layout.cols <= SCORE_CAPACITY) {
        normalise_rows(job, form, scores);
    } else {
        for (size_t row = 0; row < job->layout.rows; row++)
            normalise_long_row(job, form, row, scores);
    }
    leave_vector_code();
}

static void run_attention(const attention_job *job) { run_rows(job, ATTENTION); }

#endif
