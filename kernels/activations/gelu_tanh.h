/* x / 2 (1 + tanh u) = x sigmoid(2 u), which keeps the negative tail. */
#define GELU_LINEAR 1.5957691216057308 /* 2 u = x (LINEAR + CUBIC x^2) */
#define GELU_CUBIC (GELU_LINEAR * 0.044715)
/* The same over ln 2, rounded only once: the exponent magnifies their error. */
#define GELU_LINEAR_LOG2 2.3022081981443248
#define GELU_CUBIC_LOG2 0.1029432395800235

/* Where e^-2u overflows and underflows. */
#ifdef TYPE_F64
#define GELU_TANH_LOW (-21.16)
#define GELU_TANH_HIGH 21.153
#else
#define GELU_TANH_LOW (-10.06)
#define GELU_TANH_HIGH 10.032
#endif

INLINE exp_ratio gelu_tanh_decay(vec x) {
    vec rate = v_fma_exact(v_mul(x, x), v_set(-GELU_CUBIC_LOG2), v_set(-GELU_LINEAR_LOG2));
    return as_ratio(split_exp2_of_product(x, rate, 0));
}

VALUE(gelu_tanh_value) {

    vec from_low = v_at_least(x, v_set(GELU_TANH_LOW));
    exp_ratio e = gelu_tanh_decay(v_at_most(from_low, v_set(GELU_TANH_HIGH)));
    return v_mul(from_low, one_over_one_plus(e));
}

GRADIENT(gelu_tanh_gradient) {
    vec size = v_at_most(v_abs(x), v_set(GELU_TANH_HIGH));
    vec rate = v_fma(v_mul(size, size), v_set(3 * GELU_CUBIC), v_set(GELU_LINEAR));
    return v_mul(dy, self_gated_slope(x, gelu_tanh_decay(size), v_mul(size, rate)));
}
