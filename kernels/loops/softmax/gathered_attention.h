/* Attention softmax and the flash step with any options. The scores are first gathered into
 * scratch, so rows may see different columns. */
#ifndef LOOPS_SOFTMAX_GATHERED_ATTENTION_H
#define LOOPS_SOFTMAX_GATHERED_ATTENTION_H

#include "attention_scores.h"
#include "flash_state.h"

INLINE elem *output_row(const attention_job *job, size_t row) {
    return (elem *)job->y + row * job->layout.y_stride;
}

INLINE void zero_unseen(elem *y, size_t cols, size_t first, size_t n) {
    if (first)
        memset(y, 0, first * sizeof(elem));
    if (first + n < cols)
        memset(y + first + n, 0, (cols - first - n) * sizeof(elem));
}

INLINE real sink_of(const attention_job *job) {
    return job->layout.flags & SIMDACT_ATTENTION_SINK ? (real)job->layout.sink : -REAL_INFINITY;
}

/* ---- Rows in slots of their own ---- */

typedef struct {
    real *slot;
    elem *p; /* where the weights go, or NULL if they replace the scores */
    real shift;
} slot_weights;

INLINE vec weigh_slot(step s, void *context) {
    const slot_weights *row = context;
    vec weight = weight_of(fetch_scratch(s, row->slot), v_splat(row->shift));
    if (row->p)
        put(s, row->p, weight);
    else
        put_scratch(s, row->slot, weight);
    return weight;
}

/* Returns each row's sum in its lane. A ragged register goes to y first, so that the body
 * overwrites the lanes that do not count. */
OUTLINE reg weigh_group(const row_group *group, bool into_y, reg shifts) {
    const row_group g = *group;
    reg partial[LANES];
    SCRATCH(shift, LANES);
    r_store_reals(shift, shifts);
    for (size_t i = 0; i < g.count; i++) {
        const size_t n = g.rows[i].n;
        elem *p = into_y ? output_row(g.job, g.first + i) + g.rows[i].first : NULL;
        slot_weights row = {g.rows[i].slot, p, shift[i]}, in_place = {row.slot, NULL, row.shift};
        vec last = v_set(0);
        if (is_ragged(n))
            last = weigh_slot((step){body_of(n), LANES, false}, &in_place);
        if (is_ragged(n) && p)
            put(ragged_step(n), p, last);
        partial[i] = r_add(sum_along(body_of(n), false, weigh_slot, &row), last.r[0]);
    }
    return sum_of_each(partial, g.count);
}

OUTLINE void put_group_shares(const row_group *group, reg divisors) {
    const row_group g = *group;
    SCRATCH(sums, LANES);
    SCRATCH(inverses, LANES);
    r_store_reals(sums, divisors);
    r_store_reals(inverses, inverse_of(v_repeat(divisors)).r[0]);
    for (size_t i = 0; i < g.count; i++) {
        const size_t n = g.rows[i].n;
        const real *slot = g.rows[i].slot;
        elem *y = output_row(g.job, g.first + i) + g.rows[i].first;
        vec sum = v_splat(sums[i]), inverse = v_splat(inverses[i]);
        if (is_ragged(n))
            put(ragged_step(n), y,
                flushed_share(v_repeat(r_load_reals(slot + body_of(n))), inverse, sum));
        FOR_BODY_STEPS (s, n)
            put(s, y, flushed_share(fetch_scratch(s, slot), inverse, sum));
    }
}

/* ---- Short rows ---- */

typedef struct {
    elem *p;
    row_bundle rows;
    const real *slot;
    vec shift;
} flash_bundle;

INLINE vec put_flash_weights(step s, size_t at, void *context) {
    const flash_bundle *b = context;
    vec weight = weight_of(v_load_reals(b->slot + REGS * at), b->shift);
    put_across((step){s.at + at, s.left, false}, b->p, b->rows, weight);
    return weight;
}

/* A flash step's weights go straight to p. Returns each row's sum in its lane. */
OUTLINE reg put_short_weights(const short_group *group, reg shifts) {
    const short_group g = *group;
    reg partial[GROUP_ROOM];
    SCRATCH(shift, LANES);
    r_store_reals(shift, shifts);
    for (size_t i = 0; i < g.count; i += REGS) {
        flash_bundle b = {g.y + i * g.y_stride, bundle_of(g.count - i, g.y_stride),
                          g.scores + i * slot_size(g.n), splat_across(shift + i)};
        vec last = v_set(0);
        if (is_ragged(g.n)) {
            last = weight_of(v_load_reals(b.slot + REGS * body_of(g.n)), b.shift);
            put_across(ragged_step(g.n), b.p, b.rows, last);
        }
        column_extent body = {LANES, body_of(g.n)};
        keep_partials(
            partial + i,
            v_add(sum_across((step){0, LANES, false}, body, put_flash_weights, &b), last));
    }
    return sum_of_each(partial, g.count);
}

/* A wider mask's NaN might not survive narrowing, so such a row gets a plain one. */
INLINE void put_short_attention(const short_group *g, reg divisors) {
    put_short_shares(g, r_div(r_set(1), divisors));
#ifdef TYPE_BF16
    if (USUALLY(!isnan(r_sum_of_lanes(divisors))))
        return;
    SCRATCH(sums, LANES);
    r_store_reals(sums, divisors);
    for (size_t i = 0; i < g->count; i++) {
        if (isnan(sums[i]))
            memset(g->y + i * g->y_stride, 0xFF, g->n * sizeof(elem));
    }
#endif
}

/* ---- The choice among them ---- */

OUTLINE reg shift_for(const row_group *g, bool flash, reg max, reg *rescale) {
    return flash ? advance_maxima(&g->job->state, g->first, g->count, max, rescale)
                 : attention_shift(max, sink_of(g->job));
}

OUTLINE reg divisor_for(const attention_job *job, reg sum, reg shift) {
    return attention_divisor(sum, sink_of(job), shift);
}

/* Rows of up to SCORE_CAPACITY. Short ones are staged in its first half, and bundled in its second.
 */
INLINE void attend_in_groups(const attention_job *job, bool flash, span rows, real *scores) {
    const size_t end = rows.first + rows.count, cols = job->layout.cols;
    const bool is_short = cols && cols <= SHORT_ROW,
               whole_rows = is_short || sees_all(&job->layout);
    score_row described[LANES];
    size_t count = cols <= SCORE_CAPACITY / LANES ? LANES : SCORE_CAPACITY / slot_size(cols);
    for (size_t first = rows.first; first < end; first += count) {
        count = smaller(count, end - first);
        real *slot = scores;
        for (size_t i = 0; i < (is_short ? 1 : count); i++) {
            span seen = whole_rows ? (span){0, cols} : seen_by(job, first + i);
            described[i] = describe_row(job, input_size(flash), first + i, seen, slot);
            slot += slot_size(seen.count);
        }
        const row_group group = {job, described, first, count,
                                 is_short ? scores + SCORE_CAPACITY / 2 : NULL};
        const short_group few = {count, cols, group.bundles, output_row(job, first),
                                 job->layout.y_stride};
        reg rescale = r_set(0),
            shift = shift_for(&group, flash, gather_scores(&group, flash), &rescale);
        if (flash)
            advance_sums(&job->state, first, count, rescale,
                         is_short ? put_short_weights(&few, shift)
                                  : weigh_group(&group, true, shift));
        else if (is_short)
            put_short_attention(&few, divisor_for(job, weigh_short_rows(&few, shift), shift));
        else
            put_group_shares(&group, divisor_for(job, weigh_group(&group, false, shift), shift));
        for (size_t i = 0; !whole_rows && i < count; i++)
            zero_unseen(output_row(job, first + i), cols, described[i].first, described[i].n);
    }
}

#define LONG_ROW_PIECE (SCORE_CAPACITY / 2)

/* Gathers the piece of a row that starts `at` columns into what it sees. */
OUTLINE reg gather_piece(const row_group *g, bool flash, span seen, size_t at, real *scores) {
    span columns = {seen.first + at, smaller(LONG_ROW_PIECE, seen.count - at)};
    *g->rows = describe_row(g->job, input_size(flash), g->first, columns, scores);
    return gather_scores(g, flash);
}

/* A longer row is a series of groups of one, and is gathered again in each pass. */
INLINE void attend_to_long_row(const attention_job *job, bool flash, size_t row, real *scores) {
    const span seen = seen_by(job, row);
    score_row piece;
    const row_group group = {job, &piece, row, 1, NULL};
    reg max = r_set(-REAL_INFINITY), rescale = max;
    for (size_t at = 0; at < seen.count; at += LONG_ROW_PIECE)
        max = r_at_least(gather_piece(&group, flash, seen, at, scores), max);
    reg shift = shift_for(&group, flash, max, &rescale);
    running_sum total = empty_sum();
    for (size_t at = 0; at < seen.count; at += LONG_ROW_PIECE) {
        gather_piece(&group, flash, seen, at, scores);
        total = add_term(total, v_repeat(weigh_group(&group, flash || WEIGHTS_FIT_IN_Y, shift)));
    }
    elem *y = output_row(job, row);
    reg divisor = divisor_for(job, total.sum.r[0], shift);
    if (flash) {
        advance_sums(&job->state, row, 1, rescale, total.sum.r[0]);
    } else if (WEIGHTS_FIT_IN_Y) {
        vec sum = v_splat(r_first_lane(divisor)), inverse = v_repeat(inverse_of(sum).r[0]);
        FOR_EACH_STEP (s, seen.count)
            put(s, y + seen.first, flushed_share(fetch(s, y + seen.first), inverse, sum));
    } else {
        for (size_t at = 0; at < seen.count; at += LONG_ROW_PIECE) {
            gather_piece(&group, flash, seen, at, scores);
            weigh_group(&group, false, shift);
            put_group_shares(&group, divisor);
        }
    }
    zero_unseen(y, job->layout.cols, seen.first, seen.count);
}

OUTLINE void attend(const attention_job *job, bool flash, span rows) {
    SCRATCH(scores, SCORE_CAPACITY);
    if (job->layout.cols <= SCORE_CAPACITY) {
        attend_in_groups(job, flash, rows, scores);
    } else {
        for (size_t row = rows.first; row < rows.first + rows.count; row++)
            attend_to_long_row(job, flash, row, scores);
    }
}

#endif
