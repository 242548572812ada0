/* Pieces of piecewise functions. */
INLINE vec positive_part(vec x) { return v_at_least(x, v_set(0)); }
INLINE vec_mask is_positive(vec x) { return v_less(v_set(0), x); }

/* For results that are chosen by x, not computed from it. */
INLINE vec unless_nan(vec x, vec result) { return v_select(v_is_nan(x), x, result); }

/* a where low < x < high, and 0 elsewhere */
INLINE vec keep_between(vec x, vec low, vec high, vec a) {
    return v_keep_where(v_less(low, x), v_keep_where(v_less(x, high), a));
}

/* The nearest finite number, so that a product with 0 gives the limit and not NaN. */
INLINE vec made_finite(vec x) { return v_clamp(x, -REAL_MAX, REAL_MAX); }

/* For a parameter that is nearly always 1: a branch costs less than the multiplications. */
INLINE vec scaled_by(vec x, real scale) { return RARELY(scale != 1) ? v_mul(x, v_set(scale)) : x; }

/* relu(x) - |x| / P(|x|)^16, the shape of the GELUs. The power overflows, which ends the tail. */
INLINE vec relu_less_bump(vec x, const double *table, size_t count) {
    vec size = v_at_most(v_abs(x), v_set(64));
    vec power = horner(size, table, count, 1, 1);
    UNROLLED
    for (int k = 0; k < 4; k++)
        power = v_mul(power, power);
    return v_sub(positive_part(x), v_div(size, power));
}
#define RELU_LESS_BUMP(x, table) relu_less_bump(x, table, COUNT_OF(table))
