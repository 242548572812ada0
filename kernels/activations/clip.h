/* min(max(x, alpha), beta). Exact. */
VALUE(clip_value) { return v_clamp(x, p.alpha, p.beta); }

GRADIENT(clip_gradient) {
    /* An infinite limit is no kink, so an infinite x is inside it. */
    vec at = RARELY(isinf(p.beta - p.alpha)) ? made_finite(x) : x;
    return unless_nan(x, keep_between(at, v_set(p.alpha), v_set(p.beta), dy));
}

FROM_OUTPUT(clip_from_output) { return clip_gradient(y, dy, p); }
