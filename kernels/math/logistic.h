/* The sigmoid and its relatives, each with one division. */

/* 1 / (1 + e) */
INLINE vec one_over_one_plus(exp_ratio e) {
    return v_div_for_type(e.bottom, v_fma(e.power, e.top, e.bottom));
}

/* sigmoid(sign z) */
INLINE vec logistic(vec z, double sign) {
    vec inside = sign > 0 ? v_clamp(z, -EXP_OVERFLOW, -EXP_UNDERFLOW)
                          : v_clamp(z, EXP_UNDERFLOW, EXP_OVERFLOW);
    return one_over_one_plus(as_ratio(split_exp(inside, -sign, 0, EXACT_FAR_OUT)));
}

/* sigmoid'(rate z) 2^shift */
INLINE vec logistic_slope(vec z, double rate, int shift) {
    exp_ratio e = decay_ratio(z, rate, shift);
    vec top = v_mul(e.power, e.top);
    vec sum = shift ? v_fma(top, v_set(1.0 / (1 << shift)), e.bottom) : v_add(top, e.bottom);
    return v_div_for_type(v_mul(top, e.bottom), v_mul(sum, sum));
}

/* Where f(x) - f(-x) = x, the slope at x follows from that at -|x|, which has no cancellation. */
INLINE vec mirror_slope(vec x, vec slope_on_left) {
    return v_select_by_sign(x, slope_on_left, v_sub(v_set(1), slope_on_left));
}

/* The slope of x sigmoid(z(x)) for odd z, from e = e^-|z| and steepness = |x| z'(x). */
INLINE vec self_gated_slope(vec x, exp_ratio e, vec steepness) {
    vec top = v_mul(e.power, e.top), sum = v_add(top, e.bottom);
    vec left = v_mul(top, v_fnma(steepness, e.bottom, sum));
    return mirror_slope(x, v_div_for_type(left, v_mul(sum, sum)));
}

/* log(1 + e) with e = e^-|z|, by which softplus exceeds relu: bump_from(bump_argument(z)). */
#if defined(FAST_TIER)
INLINE vec bump_argument(vec z) { return POLYNOMIAL(v_abs(z), SOFTPLUS_BUMP); }
INLINE vec bump_from(vec root) { return v_div(v_set(1), v_mul(root, root)); }
#elif defined(TYPE_F64)
INLINE vec bump_argument(vec z) { return exp_below_overflow(v_sub(v_set(0), v_abs(z))); }
INLINE vec bump_from(vec e) { return v_log1p(e); }
#else
/* log(1 + e) = 2 atanh(w / 2), with w = e / (1 + e / 2) */
INLINE vec bump_argument(vec z) {
    exp_ratio e = decay_ratio(z, 1, 0);
    vec top = v_mul(e.power, e.top);
    return v_div_for_type(top, v_fma(top, v_set(0.5), e.bottom));
}

INLINE vec bump_from(vec w) {
    vec square = v_mul(w, w);
    return v_mul(w, v_fma(square, POLYNOMIAL(square, ATANH), v_set(1)));
}
#endif

INLINE vec hyperbolic_tangent(vec x) {
#ifdef TANH_LIMIT
    /* Past the limit the ratio stays put, so the product grows until the clamp takes over. */
    vec square = v_at_most(v_mul(x, x), v_set(TANH_LIMIT * TANH_LIMIT));
    vec top = v_mul(x, POLYNOMIAL(square, TANH_TOP));
    return v_clamp(v_div_for_type(top, POLYNOMIAL(square, TANH_BOTTOM)), -1, 1);
#else
    /* (e - 1) / (e + 1) with e = e^2x, arranged so that nothing cancels near 0. At the upper clamp
     * r is 0 and the halves vanish in the rounding, which gives exactly 1 and never more. */
    vec inside = v_clamp(x, -20, (MANTISSA_BITS + 2) * LN2 / 2);
    exp_parts parts = split_exp(inside, 2, -1, ROUGH_FAR_OUT);
    exp_ratio e = as_ratio(parts);
    return v_div(v_fma(v_sub(e.power, v_set(0.5)), e.top, parts.r),
                 v_fms(v_add(e.power, v_set(0.5)), e.top, parts.r));
#endif
}
