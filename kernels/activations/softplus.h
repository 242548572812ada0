/* log(1 + e^(alpha x)) / alpha, as relu plus a bump, so that nothing overflows. */
FIRST_HALF(softplus_first) { return bump_argument(v_mul(x, v_set(p.alpha))); }

SECOND_HALF(softplus_second) {
    vec bump = bump_from(first);
    return v_add(positive_part(x), RARELY(p.alpha != 1) ? v_div(bump, v_set(p.alpha)) : bump);
}

#ifdef FAST_TIER /* only for alpha = 1 */
VALUE(softplus_value) { return v_add(positive_part(x), bump_from(bump_argument(x))); }
#endif

GRADIENT(softplus_gradient) { return v_mul(dy, logistic(v_mul(x, v_set(p.alpha)), 1)); }
