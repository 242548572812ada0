/* The steps of a softmax row: gather its scores, exponentiate them, and scale the results. Scores
 * wait in scratch, padded to whole registers with -inf, so the later steps have no ragged tail. */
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

INLINE reg keep_score(real *scores, score_terms terms, size_t at, reg max) {
    reg score = score_at(terms, at, LANES);
    r_store_reals(scores + at, score);
    return r_at_least(score, max);
}

/* Returns the largest score, or anything if one is NaN: that spoils the sum in any case. */
INLINE real gather_scores(real *scores, score_terms terms, size_t n) {
    reg lowest = r_set(-INFINITY);
    if (n < LANES) {
        reg few = r_select(r_first_lanes(n), score_at(terms, 0, n), lowest);
        r_store_reals(scores, few);
        return r_max_of_lanes(few);
    }
    vec maxima = v_repeat(lowest);
    size_t at = 0;
    for (; at + BUNDLE <= n; at += BUNDLE) {
        UNROLLED
        for (size_t k = 0; k < REGS; k++)
            maxima.r[k] = keep_score(scores, terms, at + k * LANES, maxima.r[k]);
    }
    reg max = v_max_of_regs(maxima);
    for (; at + LANES <= n; at += LANES)
        max = keep_score(scores, terms, at, max);
    if (at < n) {
        r_store_reals(scores + at, lowest);
        max = keep_score(scores, terms, n - LANES, max);
    }
    return r_max_of_lanes(max);
}

OUTLINE real gather_plain_scores(real *scores, const elem *x, size_t n) {
    return gather_scores(scores, (score_terms){STORED, ABSENT, false, x, NULL, 1}, n);
}

/* Weights are 0 or at least 2^(WEIGHT_GUARD - 1) times the smallest normal number, so dividing them
 * by up to SAFE_SUM makes no subnormals, which would slow the next matrix product. */
#define WEIGHT_GUARD 9
#define SAFE_SUM 256

INLINE vec weight_of(vec score, vec max) {
    return exp_with_guard(v_sub(score, max), WEIGHT_GUARD, ROUGH_FAR_OUT);
}

INLINE vec keep_weight(step s, real *weights, const real *scores, real max) {
    vec weight = weight_of(fetch_scratch(s, scores), v_set(max));
    if (weights)
        put_scratch(s, weights, weight);
    return weight;
}

/* Adds the weights of n scores to the total. With `replace`, they take the scores' place. */
INLINE running_sum add_weights(running_sum total, real *scores, size_t n, real max, bool replace) {
    ADD_ROW(total, s, from, n, keep_weight(s, replace ? scores + from : NULL, scores + from, max))
    return total;
}

/* weight / sum, where `inverse` is 1 / sum */
INLINE vec flushed_share(vec weight, vec inverse, vec sum) {
    return v_mul(v_zero_where(v_less(weight, v_mul(sum, v_set(2 * REAL_MIN))), weight), inverse);
}

/* A sum of 0, from a fully masked row, gives zeros. */
OUTLINE void put_shares(elem *y, const real *weights, size_t n, real sum) {
    vec inverse = v_set(sum == 0 ? 0 : 1 / sum);
    if (sum <= SAFE_SUM)
        FOR_EACH_STEP(s, n, put(s, y, v_mul(fetch_scratch(s, weights), inverse)));
    else if (isnan(sum)) /* A wider mask's NaN might not survive narrowing. */
        FOR_EACH_STEP(s, n, put(s, y, v_set(NAN)));
    else
        FOR_EACH_STEP(s, n,
                      put(s, y, flushed_share(fetch_scratch(s, weights), inverse, v_set(sum))));
}

INLINE real log_of_sum(real sum) {
#ifdef TYPE_F64
    return log(sum);
#else
    return logf(sum);
#endif
}

INLINE vec log_share(vec score, vec max, vec log_sum) { return v_sub(v_sub(score, max), log_sum); }

OUTLINE void put_log_shares(elem *y, const real *scores, size_t n, real max, real sum) {
    real log_sum = log_of_sum(sum);
    FOR_EACH_STEP(s, n, put(s, y, log_share(fetch_scratch(s, scores), v_set(max), v_set(log_sum))));
}
