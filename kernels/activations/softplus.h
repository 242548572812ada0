/* log(1 + e^(alpha x)) / alpha, as relu plus a bump, so that nothing overflows. */
VALUE(softplus_value) {
    vec bump = softplus_bump(scaled_by(x, p.alpha));
    return v_add(positive_part(x), RARELY(p.alpha != 1) ? v_div(bump, v_set(p.alpha)) : bump);
}

GRADIENT(softplus_gradient) { return v_mul(dy, logistic(scaled_by(x, p.alpha), 1)); }
