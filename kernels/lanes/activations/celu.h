/* x > 0 ? x : alpha (e^(x / alpha) - 1). */
VALUE(celu_value) { return exponential_linear(v_div(x, v_set(p.alpha)), p.alpha, x); }

GRADIENT(celu_gradient) {
    return exponential_linear_gradient(x, v_div(x, v_set(p.alpha)), dy, 1, 1);
}

FROM_OUTPUT(celu_from_output) {
    vec left = v_div(v_add(y, v_set(p.alpha)), v_set(p.alpha));
    return v_mul(dy, v_select(is_positive(y), v_set(1), left));
}
