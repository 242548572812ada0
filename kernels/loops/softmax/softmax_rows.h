/* Softmax and log_softmax where the axis is the last. */
#ifndef LOOPS_SOFTMAX_SOFTMAX_ROWS_H
#define LOOPS_SOFTMAX_SOFTMAX_ROWS_H

#include "pipeline.h"
#include "transpose.h"

typedef struct {
    const elem *x;
    row_bundle rows;
} plain_bundle;

INLINE vec plain_score(step s, void *context) {
    const plain_bundle *b = context;
    return fetch_across(s, b->x, b->rows);
}

/* Returns the logarithm of each row's sum in its lane. */
INLINE reg logs_of_short_rows(short_group g, reg row_maxima) {
    reg maxima[GROUP_ROOM], others[GROUP_ROOM];
    SCRATCH(max, LANES);
    r_store_reals(max, row_maxima);
    for (size_t i = 0; i < g.count; i += REGS) {
        score_columns c = {g.scores + i * slot_size(g.n), splat_across(max + i), v_set(0)};
        vec sum = sum_across(first_whole_step(0), extent_of_bundle(g.n), lifted_term, &c);
        split_sum parts = split_off_maxima(sum, c.held);
        keep_partials(maxima + i, parts.maxima);
        keep_partials(others + i, parts.others);
    }
    size_t count = rows_with_repeats(g.count);
    return r_log_of_sum(sum_of_each(maxima, count), sum_of_each(others, count));
}

OUTLINE reg gather_short_rows(const short_group *group, const elem *x) {
    const short_group g = *group;
    reg partial[GROUP_ROOM];
    for (size_t i = 0; i < g.count; i += REGS) {
        plain_bundle b = {x + i * g.n, bundle_of(g.count - i, g.n)};
        keep_partials(partial + i,
                      gather_bundle(g.scores + i * slot_size(g.n), g.n, plain_score, &b));
    }
    return max_of_each(partial, rows_with_repeats(g.count));
}

/* Each pass waits for the reduction that ends the one before. So the next group is gathered between
 * a group's last two passes, which hides both waits. */
OUTLINE void normalise_short_rows(size_t rows, size_t n, bool logarithm, elem *y, const elem *x) {
    SCRATCH(scores, SCORE_CAPACITY);
    short_group groups[] = {{smaller(LANES, rows), n, scores, y, n},
                            {0, n, scores + SCORE_CAPACITY / 2, y, n}};
    reg max = gather_short_rows(&groups[0], x);
    for (size_t turn = 0, done = 0; done < rows; turn ^= 1) {
        short_group *g = &groups[turn], *next = &groups[turn ^ 1];
        reg own_max = max, factor = logarithm ? logs_of_short_rows(*g, max)
                                              : r_div(r_set(1), weigh_short_rows(g, max));
        done += g->count;
        next->count = smaller(LANES, rows - done);
        next->y = y + done * n;
        if (next->count)
            max = gather_short_rows(next, x + done * n);
        if (logarithm)
            put_short_rows(*g, log_share, own_max, factor);
        else
            put_short_shares(g, factor);
    }
}

WEIGHTS_PASS(softmax_weights, SOFTMAX, false)
WEIGHTS_PASS(log_softmax_weights, LOG_SOFTMAX, false)

OUTLINE void normalise_in_pipeline(const equal_rows *all, bool logarithm) {
    SCRATCH(weights, SCORE_CAPACITY);
    if (logarithm)
        run_pipeline(LOG_SOFTMAX, all, LOCAL(maxima_of_x), LOCAL(log_softmax_weights), weights);
    else
        run_pipeline(SOFTMAX, all, LOCAL(maxima_of_x), LOCAL(softmax_weights), weights);
}

INLINE void normalise_rows(size_t rows, size_t n, bool logarithm, elem *y, const elem *x) {
    const equal_rows all = {.rows = rows, .n = n, .y = y, .x = x, .y_stride = n, .x_stride = n};
    size_t done = logarithm ? 0 : normalise_if_very_short(&all, false);
    if (suits_pipeline(n))
        normalise_in_pipeline(&all, logarithm);
    else if (done < rows && SHORT_ROW > 0)
        normalise_short_rows(rows - done, n, logarithm, y + done * n, x + done * n);
}

#endif
