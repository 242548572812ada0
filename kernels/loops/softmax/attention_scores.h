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
        uint64_t reach = layout->window > UINT64_MAX - row ? UINT64_MAX : row + layout->window;
        first = column_at(layout->offset, row + 1, layout->window, layout->cols);
        end = column_at(layout->offset, reach, 0, layout->cols);
    }
    if (layout->flags & SIMDACT_ATTENTION_CAUSAL)
        end = column_at(layout->offset, row + 1, 0, layout->cols);
    return (span){first, end - first};
}

typedef struct {
    bool x_is_real, masked; /* constants wherever this is inlined */
    const void *x, *mask;
    real scale, mask_scale;
} score_terms;

INLINE vec attention_score(step s, void *context) {
    const score_terms *t = context;
    vec x = !t->x_is_real ? fetch(s, t->x)
            : s.whole     ? fetch_scratch(s, t->x)
                          : v_repeat(r_load_reals_up_to((const real *)t->x + s.at, s.left));
    if (!t->masked)
        return v_mul(x, v_splat(t->scale));
    return v_fma(x, v_splat(t->scale), v_mul(fetch(s, t->mask), v_splat(t->mask_scale)));
}

INLINE void gather_rows(const score_row *rows, size_t count, reg *maxima, score_terms terms) {
    for (size_t i = 0; i < count; i++) {
        terms.x = rows[i].x;
        terms.mask = rows[i].mask;
        maxima[i] = gather_row(rows[i].slot, rows[i].n, attention_score, &terms);
    }
}

INLINE void gather_either(bool x_is_real, const score_row *rows, size_t count, reg *maxima,
                          real scale, real mask_scale) {
    if (rows->mask)
        gather_rows(rows, count, maxima,
                    (score_terms){x_is_real, true, NULL, NULL, scale, mask_scale});
    else
        gather_rows(rows, count, maxima, (score_terms){x_is_real, false, NULL, NULL, scale, 1});
}

static void gather_from_reals(const score_row *rows, size_t count, void *maxima, double scale,
                              double mask_scale) {
    gather_either(true, rows, count, maxima, (real)scale, (real)mask_scale);
}

/* Copies x to the slots in the compute type, and makes them the rows' x. */
OUTLINE void stage_rows(score_row *rows, size_t count, bool x_is_real) {
    for (score_row *row = rows; row < rows + count; row++) {
        const score_row from = *row;
        if (x_is_real) {
            ROLLED
            for (size_t at = 0; at < from.n; at += LANES)
                r_store_reals(
                    (real *)from.slot + at,
                    r_load_reals_up_to((const real *)from.x + at, smaller(LANES, from.n - at)));
        } else {
            FOR_EACH_STEP (s, from.n)
                put_scratch(s, from.slot, fetch(s, from.x));
        }
        row->x = from.slot;
    }
}

/* The cap multiplies tanh's error, so a 16-bit type's own tanh would not do. */
INLINE void apply_soft_cap(const attention_job *job, real *scores, size_t n) {
    real cap = (real)job->layout.softcap, rate = (real)job->layout.scale / cap;
    map_job capping = {.n = n, .y = scores, .x = scores, .alpha = (double)cap};
    capping.beta = (double)(rate < -REAL_MAX ? -REAL_MAX : rate > REAL_MAX ? REAL_MAX : rate);
    if (n)
        run_job(job->scaled_tanh, capping);
}

/* Leaves the rows' scores in their slots, which follow each other without gaps. Lane i of the
 * result is row i's maximum. */
OUTLINE reg gather_scores(const attention_job *job, bool x_is_real, score_row *rows, size_t count) {
    const simdact_attention *layout = &job->layout;
    reg maxima[LANES];
    bool is_narrow = sizeof(elem) < sizeof(real) && !x_is_real, capped = layout->softcap != 0;
    if (is_narrow && !capped && (!layout->mask || job->gather == gather_from_reals)) {
        gather_either(false, rows, count, maxima, (real)layout->scale, (real)layout->mask_scale);
        return max_of_each(maxima, count);
    }
    if (is_narrow || capped)
        stage_rows(rows, count, x_is_real);
    if (capped) {
        real *start = rows->slot, *last = rows[count - 1].slot;
        apply_soft_cap(job, start, (size_t)(last - start) + slot_size(rows[count - 1].n));
    }
    job->gather(rows, count, maxima, capped ? 1 : layout->scale, layout->mask_scale);
    return max_of_each(maxima, count);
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
