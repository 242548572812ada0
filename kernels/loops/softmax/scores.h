/* The first step of a softmax row: gathering its scores. They wait in scratch, padded to whole
 * registers with -inf, so the later steps have no ragged tail. Whole bundles of scores that are
 * simply x, in the compute type, stay where they are. */
#ifndef LOOPS_SOFTMAX_SCORES_H
#define LOOPS_SOFTMAX_SCORES_H

#include "../steps.h"

#define SCORE_CAPACITY (16384 / sizeof(real))

typedef enum { ABSENT, STORED, WIDENED } operand_form;

/* score = scale x + mask. The forms are constants wherever this is inlined. */
typedef struct {
    operand_form x_form, mask_form;
    bool scaled;
    const void *x, *mask;
    real scale;
} score_terms;

INLINE reg load_operand(operand_form form, const void *from, size_t at, size_t n) {
    return form == STORED ? r_load_up_to((const elem *)from + at, n)
                          : r_load_reals((const real *)from + at);
}

INLINE reg score_at(score_terms terms, size_t at, size_t n) {
    reg x = load_operand(terms.x_form, terms.x, at, n);
    if (terms.mask_form != ABSENT)
        return r_fma(x, r_set(terms.scale), load_operand(terms.mask_form, terms.mask, at, n));
    return terms.scaled ? r_mul(x, r_set(terms.scale)) : x;
}

/* The least and the largest score, or anything if one is NaN: that spoils the sum in any case. */
typedef struct {
    real low, high;
} score_range;

#define NO_SCORES ((score_range){REAL_INFINITY, -REAL_INFINITY})

INLINE score_range joined(score_range a, score_range b) {
    return (score_range){b.low < a.low ? b.low : a.low, b.high > a.high ? b.high : a.high};
}

#define SCORES_STAY (sizeof(elem) == sizeof(real))

INLINE void gather_register(real *scores, bool stay, score_terms terms, size_t at, reg *low,
                            reg *high) {
    reg score = score_at(terms, at, LANES);
    if (!stay)
        r_store_reals(scores + at, score);
    *low = r_at_most(score, *low);
    *high = r_at_least(score, *high);
}

INLINE score_range gather_scores(real *scores, score_terms terms, size_t n) {
    reg lowest = r_set(-REAL_INFINITY);
    if (n < LANES) {
        reg few = r_select(r_first_lanes(n), score_at(terms, 0, n), lowest);
        r_store_reals(scores, few);
        return (score_range){-REAL_INFINITY, r_max_of_lanes(few)};
    }
    bool stay = SCORES_STAY && terms.x_form == STORED && terms.mask_form == ABSENT && !terms.scaled;
    vec lows = v_splat(REAL_INFINITY), highs = v_repeat(lowest);
    size_t at = 0;
    align_stack();
    for (; at + BUNDLE <= n; at += BUNDLE) {
        UNROLLED
        for (size_t k = 0; k < REGS; k++)
            gather_register(scores, stay, terms, at + k * LANES, &lows.r[k], &highs.r[k]);
    }
    for (; at + LANES <= n; at += LANES)
        gather_register(scores, false, terms, at, &lows.r[0], &highs.r[0]);
    if (at < n) {
        r_store_reals(scores + at, lowest);
        gather_register(scores, false, terms, n - LANES, &lows.r[0], &highs.r[0]);
    }
    return (score_range){-r_max_of_lanes(v_max_of_regs(v_sub(v_set(0), lows))),
                         r_max_of_lanes(v_max_of_regs(highs))};
}

OUTLINE score_range gather_plain_scores(real *scores, const elem *x, size_t n) {
    return gather_scores(scores, (score_terms){STORED, ABSENT, false, x, NULL, 1}, n);
}

#endif
