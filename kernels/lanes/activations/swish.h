/* x sigmoid(alpha x). */
VALUE(swish_value) {
    return v_mul(v_at_least(x, v_set(-REAL_MAX)), logistic_as_factor(v_mul(x, v_set(p.alpha))));
}

GRADIENT(swish_gradient) { return silu_gradient(v_mul(x, v_set(p.alpha)), dy, p); }
