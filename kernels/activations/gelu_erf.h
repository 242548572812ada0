/* x Phi(x) = relu(x) - |x| Phi(-|x|). The logarithm of Phi is fitted, so the negative tail keeps
 * its relative accuracy, which 1 + erf loses. */

VALUE(gelu_erf_value) {
#ifdef FAST_TIER
    return RELU_LESS_BUMP(x, GELU_ERF_BUMP);
#else
    vec size = v_at_most(v_abs(x), v_set(NORMAL_TAIL_LIMIT));
    vec ratio = v_div(POLYNOMIAL(size, NORMAL_TAIL_TOP), POLYNOMIAL(size, NORMAL_TAIL_BOTTOM));
    vec rate = v_fma(size, v_add(ratio, v_set(NORMAL_TAIL_SLOPE)), v_set(NORMAL_TAIL_FIRST));
    exp_parts tail = split_exp2_of_product(size, rate, -1);
    return v_fnma(v_mul(size, tail.power), exp_of_remainder(tail, 1), positive_part(x));
#endif
}

GRADIENT(gelu_erf_gradient) {
    vec size = v_at_most(v_abs(x), v_set(sqrt(-2 * EXP_UNDERFLOW)));
    exp_parts bell = split_exp2_of_product(size, v_mul(size, v_set(-0.5 / LN2)), 0);
    vec ratio =
        v_div_for_type(POLYNOMIAL(size, GELU_SLOPE_TOP), POLYNOMIAL(size, GELU_SLOPE_BOTTOM));
    return v_mul(dy, mirror_slope(x, v_mul(v_mul(ratio, exp_of_remainder(bell, 1)), bell.power)));
}
