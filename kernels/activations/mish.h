/* x tanh(softplus(x)) = x w / (w + 2), with w = e^x (e^x + 2). */
#define MISH_LOW (EXP_UNDERFLOW + LN2)
#define MISH_HIGH 21 /* the slope is 1 from here, and w^2 still fits */

FIRST_HALF(mish_first) { return exp_with_guard(v_at_most(x, v_set(MISH_HIGH)), 1, ONE_MORE_TERM); }

SECOND_HALF(mish_second) {
    vec w = v_fma(first, first, v_add(first, first));
    return v_mul(v_at_least(x, v_set(MISH_LOW)), v_div_for_type(w, v_add(w, v_set(2))));
}

GRADIENT(mish_gradient) {
    vec inside = v_clamp(x, MISH_LOW, MISH_HIGH);
    vec e = exp_with_guard(inside, 1, ONE_MORE_TERM);
    vec half_w_slope = v_fma(e, e, e), w = v_add(half_w_slope, e), bottom = v_add(w, v_set(2));
    vec top = v_fma(v_mul(inside, v_set(4)), half_w_slope, v_mul(w, bottom));
    return v_mul(dy, v_div(top, v_mul(bottom, bottom)));
}
