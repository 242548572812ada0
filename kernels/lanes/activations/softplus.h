/* log(1 + e^(alpha x)) / alpha, as relu plus a bump, so that nothing overflows. */
FIRST_HALF(softplus_first) { return bump_argument(v_mul(x, v_set(p.alpha))); }
SECOND_HALF(softplus_second) {
    return v_add(positive_part(x), v_div(with_bump(v_set(0), 1, first), v_set(p.alpha)));
}
VALUE(softplus_value) { return BOTH_HALVES(softplus); }

FIRST_HALF(unit_softplus_first) { return bump_argument(x); }
SECOND_HALF(unit_softplus_second) { return with_bump(positive_part(x), 1, first); }
VALUE(unit_softplus_value) { return BOTH_HALVES(unit_softplus); }

GRADIENT(softplus_gradient) { return v_mul(dy, logistic(v_mul(x, v_set(p.alpha)), 1)); }
