/* x / (1 + |x|). */
VALUE(softsign_value) {
    vec finite = v_clamp(x, -0x1p60, 0x1p60);
    return v_div(finite, v_add(v_abs(finite), v_set(1)));
}

GRADIENT(softsign_gradient) {
    vec root = v_add(v_abs(x), v_set(1));
    return v_mul(dy, v_div(v_set(1), v_mul(root, root)));
}
