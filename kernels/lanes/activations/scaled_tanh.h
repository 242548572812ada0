/* alpha tanh(beta x). */
VALUE(scaled_tanh_value) {
    return v_mul(hyperbolic_tangent(v_mul(x, v_set(p.beta))), v_set(p.alpha));
}

GRADIENT(scaled_tanh_gradient) {
    vec slope = logistic_slope(v_mul(x, v_set(p.beta)), 2, 2 + HEADROOM, EXACT_FAR_OUT);
    return v_mul(dy, v_mul(slope, v_set(p.alpha * p.beta / (1 << HEADROOM))));
}
