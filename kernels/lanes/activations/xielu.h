/* x > 0 ? alpha x^2 + x / 2 : beta (e^min(x, -1e-6) - 1) + (1 / 2 - beta) x. */
#define XIELU_KINK (-1e-6)

VALUE(xielu_value) {
    vec curve = v_mul(expm1_of_negative(v_at_most(x, v_set(XIELU_KINK))), v_set(p.beta));
    real line = (real)0.5 - p.beta;
    vec left = RARELY(line == 0) ? curve : v_fma(x, v_set(line), curve);
    return v_select(is_positive(x), v_mul(x, v_fma(x, v_set(p.alpha), v_set(0.5))), left);
}

GRADIENT(xielu_gradient) {
    vec curve = v_select(v_less(v_set(XIELU_KINK), x), v_set(-1), expm1_of_negative(x));
    vec left = v_fma(curve, v_set(p.beta), v_set(0.5));
    return v_mul(dy, v_select(is_positive(x), v_fma(x, v_set(2 * p.alpha), v_set(0.5)), left));
}
