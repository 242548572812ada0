/* Which columns an attention row sees, and their scores. */
#ifndef LOOPS_SOFTMAX_ATTENTION_SCORES_H
#define LOOPS_SOFTMAX_ATTENTION_SCORES_H

#include "../../base/softmax_job.h"
#include "rows.h"

typedef struct {
    size_t first, count;
} span;

/* position + distance, held within 0 to cols. Any offset and window are allowed, so the sum goes
 * through saturation, not signed arithmetic. */
INLINE size_t column_at(int64_t offset, uint64_t ahead, uint64_t behind, size_t cols) {
    uint64_t size = offset < 0 ? 0 - (uint64_t)offset : (uint64_t)offset;
    uint64_t *side = offset < 0 ? &behind : &ahead;
    uint64_t shared = ahead < behind ? ahead : behind;
    ahead -= shared;
    behind -= shared;
    *side = *side > UINT64_MAX - size ? UINT64_MAX : *side + size;
    return ahead <= behind ? 0 : ahead - behind < cols ? (size_t)(ahead - behind) : cols;
}

INLINE span visible_columns(const simdact_attention *layout, size_t row) {
    size_t first = 0, end = layout->cols;
    if (layout->window) {
        uint64_t reach = (uint64_t)row + layout->window;
        if (reach < row)
            reach = UINT64_MAX;
        first = column_at(layout->offset, row + 1, layout->window, layout->cols);
        end = column_at(layout->offset, reach, 0, layout->cols);
    }
    if (layout->flags & SIMDACT_ATTENTION_CAUSAL)
        end = column_at(layout->offset, row + 1, 0, layout->cols);
    return (span){first, end - first};
}

/* A row, or a bundle of short ones. */
typedef struct {
    bool x_is_real; /* a constant wherever this is inlined */
    const void *x;
    const elem *mask;
    real scale, mask_scale;
    row_bundle x_rows, mask_rows;
} score_terms;

INLINE reg load_x(step s, bool is_real, const void *x) {
    return is_real ? r_load_reals_up_to((const real *)x + s.at, s.left)
                   : r_load_up_to((const elem *)x + s.at, s.left);
}

INLINE vec score_along(step s, const score_terms *t) {
    vec x = !s.whole       ? v_repeat(load_x(s, t->x_is_real, t->x))
            : t->x_is_real ? fetch_scratch(s, t->x)
                           : fetch(s, t->x);
    return t->mask ? masked_score(x, t->scale, fetch(s, t->mask), t->mask_scale)
                   : v_mul(x, v_splat(t->scale));
}

#define X_OF_ROW(k, s, t)                                                                          \
    load_x((step){(t)->x_rows.start[k] + (s).at, (s).left, false}, (t)->x_is_real, (t)->x)
INLINE vec score_across(step s, void *context) {
    const score_terms *t = context;
    vec x = {EACH(X_OF_ROW, s, t), true};
    return t->mask
               ? masked_score(x, t->scale, fetch_across(s, t->mask, t->mask_rows), t->mask_scale)
               : v_mul(x, v_splat(t->scale));
}

/* Returns the maximum in lanes. x may be the slot, which is why the ragged register goes first. */
INLINE reg gather_row(real *slot, size_t n, const score_terms *terms) {
    reg max = r_set(-REAL_INFINITY);
    if (is_ragged(n)) {
        max = r_add(score_along(ragged_step(n), terms).r[0], ragged_filler(n));
        r_store_reals(slot + body_of(n), max);
    }
    FOR_BODY_STEPS (s, n) {
        vec score = score_along(s, terms);
        put_scratch(s, slot, score);
        max = r_at_least(max_of_step(s, score), max);
    }
    return max;
}

INLINE void gather_rows(bool x_is_real, score_rows g, reg *maxima) {
    score_terms terms = {
        .x_is_real = x_is_real, .scale = (real)g.scale, .mask_scale = (real)g.mask_scale};
    if (!SHORT_ROW || !g.bundles) {
        for (size_t i = 0; i < g.count; i++) {
            terms.x = g.rows[i].x;
            terms.mask = g.rows[i].mask;
            maxima[i] = gather_row(g.rows[i].slot, g.rows[i].n, &terms);
        }
        return;
    }
    const score_row top = *g.rows;
    for (size_t i = 0; i < g.count; i += REGS) {
        terms.x = (const char *)top.x + i * g.x_stride * input_size(x_is_real);
        terms.x_rows = bundle_of(g.count - i, g.x_stride);
        if (top.mask) {
            terms.mask = (const elem *)top.mask + i * g.mask_stride;
            terms.mask_rows = bundle_of(g.count - i, g.mask_stride);
        }
        real *slot = (real *)g.bundles + i * slot_size(top.n);
        keep_partials(maxima + i, gather_bundle(slot, top.n, score_across, &terms));
    }
}

static void gather_from_reals(const score_rows *rows, void *maxima) {
    gather_rows(true, *rows, maxima);
}

/* Copies x to the slots in the compute type, and makes them the rows' x. */
OUTLINE void stage_rows(score_rows *g, bool x_is_real) {
    const score_row top = *g->rows;
    for (size_t i = 0; i < g->count; i++) {
        score_row *row = &g->rows[i];
        if (g->bundles) {
            *row = top;
            row->x = (const char *)top.x + i * g->x_stride * input_size(x_is_real);
            row->slot = (real *)top.slot + i * slot_size(top.n);
        }
        const score_row from = *row;
        FOR_EACH_REGISTER (s, body_of(from.n))
            r_store_reals((real *)from.slot + s.at, load_x(s, x_is_real, from.x));
        if (is_ragged(from.n))
            r_store_reals(
                (real *)from.slot + body_of(from.n),
                load_x((step){body_of(from.n), from.n % LANES, false}, x_is_real, from.x));
        row->x = from.slot;
    }
    g->x_stride = slot_size(top.n);
}

/* The cap multiplies tanh's error, so a 16-bit type's own tanh would not do. */
INLINE void apply_soft_cap(const attention_job *job, real *scores, const real *x, size_t n) {
    real cap = (real)job->layout.softcap, rate = (real)job->layout.scale / cap;
    map_job capping = {.n = n, .y = scores, .x = x, .alpha = (double)cap};
    capping.beta = (double)(rate < -REAL_MAX ? -REAL_MAX : rate > REAL_MAX ? REAL_MAX : rate);
    if (n)
        run_job(job->scaled_tanh, capping);
}

/* `count` rows from row `first`. Their slots follow each other without gaps. */
typedef struct {
    const attention_job *job;
    score_row *rows;
    size_t first, count;
    real *bundles; /* for short rows, whose slots serve only for staging */
} row_group;

OUTLINE span seen_by(const attention_job *job, size_t row) {
    return visible_columns(&job->layout, row);
}

/* Short rows are gathered whole, so the columns that they do not see are hidden afterwards. */
OUTLINE void hide_unseen(const row_group *g, reg *maxima) {
    const size_t n = g->job->layout.cols;
    /* What a row sees moves one way from row to row. */
    if (seen_by(g->job, g->first).count == n && seen_by(g->job, g->first + g->count - 1).count == n)
        return;
    const reg hidden = r_set(-REAL_INFINITY);
    for (size_t i = 0; i < round_up(g->count, REGS); i++) {
        span seen = seen_by(g->job, g->first + smaller(i, g->count - 1));
        reg first = r_set((real)(int)seen.first), end = r_set((real)(int)(seen.first + seen.count));
        real *slot = g->bundles + (i - i % REGS) * slot_size(n) + i % REGS * LANES;
        reg max = hidden;
        FOR_EACH_REGISTER (s, n) {
            size_t at = s.at + LANES <= n ? s.at : ragged_step(n).at;
            reg column = r_add(lane_numbers(), r_set((real)(int)at));
            reg score = r_select(r_less(column, end), r_load_reals(slot + REGS * s.at), hidden);
            score = r_select(r_less(column, first), hidden, score);
            r_store_reals(slot + REGS * s.at, score);
            max = r_at_least(score, max);
        }
        maxima[i] = max;
    }
}

INLINE bool sees_all(const simdact_attention *layout) {
    return !layout->window && !(layout->flags & SIMDACT_ATTENTION_CAUSAL);
}

/* Whether this target can read the mask, if there is one. */
INLINE bool mask_is_own(const attention_job *job) { return job->gather == gather_from_reals; }

/* Gathers the rows' scores. Lane i of the result is row i's maximum. */
OUTLINE reg gather_scores(const row_group *g, bool x_is_real) {
    const simdact_attention *layout = &g->job->layout;
    score_row *rows = g->rows;
    reg maxima[GROUP_ROOM];
    score_rows all = {rows,       g->count,         layout->scale,      layout->mask_scale,
                      g->bundles, layout->x_stride, layout->mask_stride};
    bool is_narrow = sizeof(elem) < sizeof(real) && !x_is_real, capped = layout->softcap != 0;
    if (is_narrow && !capped && mask_is_own(g->job)) {
        gather_rows(false, all, maxima);
    } else {
        if (is_narrow || capped)
            stage_rows(&all, !is_narrow);
        if (capped) {
            real *start = rows->slot, *last = rows[g->count - 1].slot;
            apply_soft_cap(g->job, start, start,
                           (size_t)(last - start) + slot_size(rows[g->count - 1].n));
            all.scale = 1;
        }
        g->job->gather(&all, maxima);
    }
    if (SHORT_ROW && g->bundles && !sees_all(layout))
        hide_unseen(g, maxima);
    return max_of_each(maxima, g->bundles ? rows_with_repeats(g->count) : g->count);
}

INLINE score_row describe_row(const attention_job *job, size_t x_size, size_t row, span columns,
                              real *slot) {
    const simdact_attention *layout = &job->layout;
    const char *x = job->x, *mask = layout->mask;
    x += (row * layout->x_stride + columns.first) * x_size;
    if (mask)
        mask += (row * layout->mask_stride + columns.first) * job->mask_size;
    return (score_row){x, mask, slot, columns.first, columns.count};
}

#endif
