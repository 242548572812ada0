/* Softmax of many very short rows, in scratch where each lane holds a row. Their reductions then
 * need no shuffles, and their exponentials waste no lanes. It takes whole bundles of rows, and
 * gives the same bits as the short rows' path, which takes those that are left. */
#ifndef LOOPS_SOFTMAX_TRANSPOSE_H
#define LOOPS_SOFTMAX_TRANSPOSE_H

#include "../../base/parts.h"
#include "passing_row.h"

#ifdef HAS_PERMUTES
#define LONGEST_TRANSPOSED (LANES == 4 ? 15 : 24)

/* Transposes each 4 by 4 block of four registers. */
INLINE void transpose_quads(reg r[4]) {
    reg a = r_zip_low(r[0], r[2]), b = r_zip_low(r[1], r[3]);
    reg c = r_zip_high(r[0], r[2]), d = r_zip_high(r[1], r[3]);
    r[0] = r_zip_low(a, b), r[1] = r_zip_high(a, b);
    r[2] = r_zip_low(c, d), r[3] = r_zip_high(c, d);
}

/* The columns go four at a time, and the last four may overlap those before. */
#define FOR_EACH_QUAD(column, n)                                                                   \
    ROLLED                                                                                         \
    for (size_t column = 0; column < (n);                                                          \
         column = column + 4 == (n) ? (n) : smaller(column + 4, (n) - 4))

/* Column j of BUNDLE rows of n becomes bundle j. */
OUTLINE void load_transposed(real *to, const elem *from, size_t stride, size_t n) {
    ROLLED
    for (size_t lane = 0; lane < BUNDLE; lane += LANES) {
        FOR_EACH_QUAD (column, n) {
            reg r[4];
            UNROLLED
            for (size_t k = 0; k < 4; k++)
                r[k] = r_load_quads(from + (lane + k) * stride + column, 4 * stride);
            transpose_quads(r);
            UNROLLED
            for (size_t k = 0; k < 4; k++)
                r_store_reals(to + (column + k) * BUNDLE + lane, r[k]);
        }
    }
}

/* The way back, times each row's factor. */
INLINE void store_transposed(elem *to, size_t stride, size_t n, const real *from,
                             const real *factors) {
    ROLLED
    for (size_t lane = 0; lane < BUNDLE; lane += LANES) {
        reg factor = r_load_reals(factors + lane);
        FOR_EACH_QUAD (column, n) {
            reg r[4];
            UNROLLED
            for (size_t k = 0; k < 4; k++)
                r[k] = r_mul(r_load_reals(from + (column + k) * BUNDLE + lane), factor);
            transpose_quads(r);
            UNROLLED
            for (size_t k = 0; k < 4; k++)
                r_store_quads(to + (lane + k) * stride + column, 4 * stride, r[k]);
        }
    }
}

/* Turns n bundles of scores into weights, and leaves their sum in the first bundle of `sums`. The
 * order of the additions is a short row's: into the lanes that it would have, then in pairs. */
INLINE void weigh_transposed(real *sums, real *scores, size_t n, vec max) {
    score_columns c = {scores, max, v_set(0)};
    ROLLED
    for (size_t j = 0; j < n; j++) {
        vec weight = replace_by_weight(first_whole_step(0), j * BUNDLE, &c);
        real *sum = sums + (j < body_of(n) ? j % LANES : j - ragged_step(n).at) * BUNDLE;
        v_store_reals(sum, j < LANES ? weight : v_add(v_load_reals(sum), weight));
    }
    ROLLED
    for (size_t left = smaller(n, LANES); left > 1; left = (left + 1) / 2) {
        ROLLED
        for (size_t j = 0; j < left; j += 2) {
            vec sum = v_load_reals(sums + j * BUNDLE);
            v_store_reals(sums + j / 2 * BUNDLE,
                          j + 1 < left ? v_add(sum, v_load_reals(sums + (j + 1) * BUNDLE)) : sum);
        }
    }
}

/* Returns how many of the rows it has done. */
OUTLINE size_t normalise_transposed(const equal_rows *all, bool for_attention) {
    const equal_rows a = *all;
    const bool attention = PART_IS_BUILT(PART_attention) && for_attention;
    SCRATCH(scores, LONGEST_TRANSPOSED * BUNDLE);
    SCRATCH(spare, LONGEST_TRANSPOSED * BUNDLE); /* for the mask, and then the sums */
    size_t done = 0;
    for (; done + BUNDLE <= a.rows; done += BUNDLE) {
        load_transposed(scores, (const elem *)a.x + done * a.x_stride, a.x_stride, a.n);
        if (attention && a.mask)
            load_transposed(spare, a.mask + done * a.mask_stride, a.mask_stride, a.n);
        vec max = v_splat(-REAL_INFINITY);
        if (attention)
            max = v_repeat(attention_shift(max.r[0], a.sink));
        FOR_WHOLE_STEPS (s, 0, a.n * BUNDLE) {
            vec score = fetch_scratch(s, scores);
            if (attention) {
                score = a.mask ? masked_score(score, a.scale, fetch_scratch(s, spare), a.mask_scale)
                               : v_mul(score, v_splat(a.scale));
                put_scratch(s, scores, score);
            }
            max = v_at_least(score, max);
        }
        weigh_transposed(spare, scores, a.n, max);
        v_store_reals(spare + BUNDLE, max);
        FOR_EACH_REGISTER (s, BUNDLE) {
            reg sum = r_load_reals(spare + s.at);
            if (attention)
                sum = attention_divisor(sum, a.sink, r_load_reals(spare + BUNDLE + s.at));
            r_store_reals(spare + s.at, r_div(r_set(1), sum));
        }
        store_transposed(a.y + done * a.y_stride, a.y_stride, a.n, scores, spare);
    }
    return done;
}

INLINE size_t normalise_if_very_short(const equal_rows *all, bool for_attention) {
    bool suits = all->n >= 4 && all->n <= LONGEST_TRANSPOSED && all->rows >= BUNDLE;
    return suits ? normalise_transposed(all, for_attention) : 0;
}
#else
INLINE size_t normalise_if_very_short(const equal_rows *all MAYBE_UNUSED,
                                      bool for_attention MAYBE_UNUSED) {
    return 0;
}
#endif

#endif
