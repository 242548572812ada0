/* Which columns an attention row sees, and their scores. */
#ifndef LOOPS_SOFTMAX_ATTENTION_SCORES_H
#define LOOPS_SOFTMAX_ATTENTION_SCORES_H

#include "../../base/softmax_job.h"
#include "../convert.h"
#include "scores.h"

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

#define SCORE_BLOCK (2048 / sizeof(real))

/* Up to SCORE_BLOCK scores that need a soft cap, or a mask of another type. */
static score_range gather_staged_scores(real *scores, const attention_job *job, const elem *x,
                                        const char *mask, size_t n) {
    SCRATCH(wide_mask, SCORE_BLOCK);
    SCRATCH(capped, SCORE_BLOCK);
    real scale = (real)job->layout.scale, cap = (real)job->layout.softcap;
    if (mask)
        job->widen_mask(n, wide_mask, mask, NULL);
    if (cap == 0)
        return gather_scores(scores, (score_terms){STORED, WIDENED, true, x, wide_mask, scale}, n);
    /* The cap multiplies tanh's error, so a 16-bit type's own tanh would not do. */
    real rate = scale / cap;
    map_job capping = {.n = round_up(n, LANES), .y = capped, .x = capped, .alpha = (double)cap};
    capping.beta = (double)(rate < -REAL_MAX ? -REAL_MAX : rate > REAL_MAX ? REAL_MAX : rate);
    widen_run(n, capped, x, NULL);
    run_job(job->scaled_tanh, capping);
    return gather_scores(
        scores, (score_terms){WIDENED, mask ? WIDENED : ABSENT, false, capped, wide_mask, 1}, n);
}

OUTLINE score_range gather_attention_scores(real *scores, const attention_job *job, size_t row,
                                            span columns) {
    const simdact_attention *layout = &job->layout;
    const elem *x = (const elem *)job->x + row * layout->x_stride + columns.first;
    const char *mask = layout->mask;
    if (mask)
        mask += (row * layout->mask_stride + columns.first) * job->mask_size;
    real scale = (real)layout->scale;
    size_t n = columns.count;
    if (layout->softcap == 0 && !mask)
        return gather_scores(scores, (score_terms){STORED, ABSENT, true, x, NULL, scale}, n);
    if (layout->softcap == 0 && job->widen_mask == widen_run)
        return gather_scores(scores, (score_terms){STORED, STORED, true, x, mask, scale}, n);
    score_range range = NO_SCORES;
    for (size_t at = 0; at < n; at += SCORE_BLOCK) {
        const char *mask_part = mask ? mask + at * job->mask_size : NULL;
        size_t count = smaller(SCORE_BLOCK, n - at);
        range = joined(range, gather_staged_scores(scores + at, job, x + at, mask_part, count));
    }
    return range;
}

#endif
