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

/* Memory that the steps on either side of the exponentials will want, as long as the scores.
 * Fetching it meanwhile hides the time that those steps would spend waiting. */
typedef struct {
    const elem *next_input, *output;
} upcoming;

INLINE vec keep_weight(step s, size_t from, real *weights, const real *scores, real max,
                       upcoming soon) {
    prefetch_step(s, soon.next_input, from);
    prefetch_step(s, soon.output, from);
    vec weight = weight_of(fetch_scratch(s, scores + from), v_set(max));
    put_scratch(s, weights + from, weight);
    return weight;
}

/* Stores the weights of n scores, and returns their sum in lanes. */
OUTLINE reg sum_weights(real *weights, const real *scores, size_t n, real max, upcoming soon) {
    running_sum total = empty_sum();
    ADD_ROW(total, s, from, n, keep_weight(s, from, weights, scores, max, soon))
    return total.sum.r[0];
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

/* libm may be SSE code, which is slow while the upper halves of the registers are in use. */
OUTLINE void take_logarithms(real *to, const real *sums, size_t n) {
    leave_vector_code();
    for (size_t i = 0; i < n; i++)
        to[i] = sizeof(real) == sizeof(double) ? (real)log(sums[i]) : logf((float)sums[i]);
}

INLINE vec log_share(vec score, vec max, vec log_sum) { return v_sub(v_sub(score, max), log_sum); }

OUTLINE void put_log_shares(elem *y, const elem *x, size_t n, real max, real sum) {
    real log_sum;
    take_logarithms(&log_sum, &sum, 1);
    FOR_EACH_STEP(s, n, put(s, y, log_share(fetch(s, x), v_set(max), v_set(log_sum))));
}
