/* Attention's scores by their definition, and random ways to ask for them. */
#ifndef SCORES_H
#define SCORES_H

#include "harness.h"

enum { MOST_COLUMNS = 4500 };

static inline bool sees(const simdact_attention *a, size_t row, size_t column) {
    long double ahead = (long double)column - (long double)row - (long double)a->offset;
    if (a->flags & SIMDACT_ATTENTION_CAUSAL && ahead > 0)
        return false;
    return !a->window || fabsl(ahead) < (long double)a->window;
}

/* Whether a score is rounded only once, so that every kernel must hold the same one. */
static inline bool has_known_scores(const simdact_attention *a) {
    return a->softcap == 0 && (!a->mask || a->scale == 0.125);
}

/* The score, and in `doubt` how far its roundings in the compute type may move it, in epsilons. */
static inline long double score_of(simdact_type type, const simdact_attention *a, const void *x,
                                   size_t row, size_t column, double *doubt) {
    if (!sees(a, row, column))
        return -INFINITY;
    long double score = (long double)a->scale * value_at(type, x, row * a->x_stride + column);
    if (a->softcap != 0)
        score = a->softcap * tanhl(score / a->softcap);
    double mask = a->mask ? value_at(a->mask_type, a->mask, row * a->mask_stride + column) : 0;
    mask *= a->mask_scale != 0 ? a->mask_scale : 1;
    if (has_known_scores(a) && type != SIMDACT_F64)
        return rounded(SIMDACT_F32, score + mask);
    if (isfinite(mask))
        *doubt = fmax(*doubt, (a->softcap != 0 ? 7 : 1) * fabs((double)score) + fabs(mask));
    return score + mask;
}

static inline void add_random_mask(simdact_attention *a, simdact_type type) {
    static const simdact_type narrow[] = {SIMDACT_F32, SIMDACT_BF16, SIMDACT_F16};
    a->mask_type = type == SIMDACT_F64 ? type : narrow[random_below(3)];
    a->mask_stride = random_below(3) ? a->cols + random_below(3) : 0;
    size_t n = (a->rows - 1) * a->mask_stride + a->cols, all_masked = random_below(4) ? 0 : a->cols;
    void *mask = random_buffer(a->mask_type, n, -2, 2);
    for (size_t i = 0; i < n; i++) {
        if (i < all_masked || !random_below(4))
            set_value_at(a->mask_type, mask, i, -INFINITY);
    }
    a->mask = mask;
    a->mask_scale = random_below(2) ? 0 : random_below(2) ? 0.25 : 2;
}

static inline simdact_attention random_options(simdact_type type, size_t cols) {
    simdact_attention a = {
        .size = sizeof a, .cols = cols, .rows = 1 + random_below(cols > 500 || emulated ? 2 : 37)};
    a.rows +=
        cols <= 24 && random_below(2) ? (emulated ? 16 : 64) : 0; /* enough to be transposed */
    a.x_stride = cols + random_below(4);
    a.y_stride = random_below(2) ? a.x_stride : cols;
    a.scale = random_below(2) ? 0.125 : random_below(3) ? 0.28125 : -0.28125;
    a.softcap = random_below(3) ? 0 : 2;
    a.flags = (uint32_t)random_below(4);
    a.sink = random_below(8) ? (float)random_between(-3, 6) : -INFINITY;
    a.offset = (int64_t)random_below(cols + 6) - 4;
    if (!random_below(4)) /* Only some rows then see every column. */
        a.offset = (int64_t)cols - (int64_t)random_below(a.rows + 1);
    a.window = random_below(3) ? 0 : 1 + random_below(cols + a.rows);
    if (random_below(3))
        add_random_mask(&a, type);
    if (!random_below(3)) { /* Such rows take the quickest paths. */
        a.flags &= SIMDACT_ATTENTION_SINK;
        a.softcap = 0;
        a.window = 0;
    }
    return a;
}

/* Mostly short, with some that take several runs of a sum, and some too long for scratch. */
static inline size_t columns_for_trial(size_t trial) {
    return trial % 30 == 7   ? MOST_COLUMNS
           : trial % 10 == 9 ? 129 + random_below(600)
                             : 1 + random_below(trial % 2 ? 140 : 26);
}

/* Random raw scores, with NaN wherever a row must not look. */
static inline void *random_scores(simdact_type type, const simdact_attention *a) {
    size_t n = (a->rows - 1) * a->x_stride + a->cols;
    void *x = random_buffer(type, n, -20, 20);
    double height = 0; /* Kernels treat a maximum of moderate size differently from a large one. */
    for (size_t i = 0; i < n; i++) {
        if (i % a->x_stride == 0 && has_known_scores(a) && type != SIMDACT_F64)
            height = random_below(6) ? 0 : random_between(-2500, 2500);
        set_value_at(type, x, i, value_at(type, x, i) + height);
        if (i % a->x_stride >= a->cols || !sees(a, i / a->x_stride, i % a->x_stride))
            set_value_at(type, x, i, NAN);
    }
    return x;
}

/* The same options, for that row alone. */
static inline simdact_attention one_row_of(simdact_attention a, size_t row) {
    a.rows = 1;
    a.offset += (int64_t)row;
    if (a.mask)
        a.mask = element(a.mask_type, a.mask, row * a.mask_stride);
    return a;
}

#endif
