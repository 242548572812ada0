/* The activations as their definitions give them, sharing nothing with kernels/. The includer
 * defines `num` and its arithmetic: long double, MPFR or a vector of doubles. x is finite. */
#include <simdact.h>

typedef void (*formula)(size_t n, num *y, const num *x, num a, num b);
#define FORMULA(name, expression)                                                                  \
    static inline num name(num x, num a, num b) {                                                  \
        (void)x, (void)a, (void)b;                                                                 \
        return expression;                                                                         \
    }                                                                                              \
    static void name##_each(size_t n, num *y, const num *x, num a, num b) {                        \
        for (size_t i = 0; i < n; i++)                                                             \
            y[i] = name(x[i], a, b);                                                               \
    }

#define ZERO exactly(0)
#define HALF exactly(0.5)
#define ONE exactly(1)
#define TWO exactly(2)

static inline num negated(num x) { return minus(ZERO, x); }
static inline num larger(num x, num y) { return if_above(x, y, x, y); }
static inline num magnitude(num x) { return larger(x, negated(x)); }
static inline num clipped(num x, num low, num high) {
    return if_above(x, high, high, larger(x, low));
}
static inline num if_between(num x, num low, num high, num yes) {
    return if_above(x, low, if_above(high, x, yes, ZERO), ZERO);
}
static inline num squared(num x) { return times(x, x); }
static inline num sigma(num z) { return over(ONE, plus(ONE, n_exp(negated(z)))); }
static inline num sigma_slope(num z) { return times(sigma(z), sigma(negated(z))); }
static inline num sech_squared(num z) { return times(exactly(4), sigma_slope(times(TWO, z))); }
static inline num log_one_plus_exp(num z) {
    return plus(larger(z, ZERO), n_log1p(n_exp(negated(magnitude(z)))));
}
/* The slope of x sigma(z), where x z' = stretch. */
static inline num gated_slope(num z, num stretch) {
    return times(sigma(z), plus(ONE, times(stretch, sigma(negated(z)))));
}
static inline num normal_cdf(num x) { return times(HALF, n_erfc(times(negated(x), n_sqrt(HALF)))); }
static inline num normal_pdf(num x) {
    return over(n_exp(times(exactly(-0.5), squared(x))), n_sqrt(times(TWO, n_pi())));
}
/* sqrt(8 / pi) (x + k 0.044715 x^3) */
static inline num gelu_cubic(num x, double k) {
    num cubic = times(over(exactly(k * 44715), exactly(1e6)), times(x, squared(x)));
    return times(n_sqrt(over(exactly(8), n_pi())), plus(x, cubic));
}
static inline num mish_slope_given(num x, num softplus) {
    return plus(n_tanh(softplus), times(times(x, sigma(x)), sech_squared(softplus)));
}
static inline num xielu_kink(void) { return over(exactly(-1), exactly(1e6)); }
static inline num xielu_left(num x, num b) {
    return plus(times(b, n_expm1(if_above(x, xielu_kink(), xielu_kink(), x))),
                times(minus(HALF, b), x));
}
static inline num xielu_left_slope(num x, num b) {
    return plus(HALF, times(b, if_above(x, xielu_kink(), exactly(-1), n_expm1(x))));
}

FORMULA(identity_f, x)
FORMULA(identity_d, ONE)
FORMULA(relu_f, larger(x, ZERO))
FORMULA(relu_d, if_above(x, ZERO, ONE, ZERO))
FORMULA(leaky_relu_f, if_above(x, ZERO, x, times(a, x)))
FORMULA(leaky_relu_d, if_above(x, ZERO, ONE, a))
FORMULA(relu2_f, squared(larger(x, ZERO)))
FORMULA(relu2_d, times(TWO, larger(x, ZERO)))
FORMULA(clip_f, clipped(x, a, b))
FORMULA(clip_d, if_between(x, a, b, ONE))
FORMULA(thresholded_relu_f, if_above(x, a, x, ZERO))
FORMULA(thresholded_relu_d, if_above(x, a, ONE, ZERO))
FORMULA(hardsigmoid_f, clipped(plus(times(a, x), b), ZERO, ONE))
FORMULA(hardsigmoid_d, if_between(times(a, x), negated(b), minus(ONE, b), a))
FORMULA(hardswish_f, over(times(x, clipped(plus(x, exactly(3)), ZERO, exactly(6))), exactly(6)))
FORMULA(hardswish_d, if_above(exactly(3), x,
                              if_above(x, exactly(-3), plus(over(x, exactly(3)), HALF), ZERO), ONE))
FORMULA(hardshrink_f, if_above(magnitude(x), a, x, ZERO))
FORMULA(hardshrink_d, if_above(magnitude(x), a, ONE, ZERO))
FORMULA(softshrink_f, if_above(x, a, minus(x, a), if_above(negated(a), x, plus(x, a), ZERO)))
FORMULA(softshrink_d, hardshrink_d(x, a, b))
FORMULA(softsign_f, over(x, plus(ONE, magnitude(x))))
FORMULA(softsign_d, over(ONE, squared(plus(ONE, magnitude(x)))))
FORMULA(sigmoid_f, sigma(x))
FORMULA(sigmoid_d, sigma_slope(x))
FORMULA(log_sigmoid_f, negated(log_one_plus_exp(negated(x))))
FORMULA(log_sigmoid_d, sigma(negated(x)))
FORMULA(softplus_f, over(log_one_plus_exp(times(a, x)), a))
FORMULA(softplus_d, sigma(times(a, x)))
FORMULA(tanh_f, n_tanh(x))
FORMULA(tanh_d, sech_squared(x))
FORMULA(scaled_tanh_f, times(a, n_tanh(times(b, x))))
FORMULA(scaled_tanh_d, times(times(a, b), sech_squared(times(b, x))))
FORMULA(exp_f, n_exp(x))
FORMULA(exp_d, n_exp(x))
FORMULA(elu_f, if_above(x, ZERO, x, times(a, n_expm1(x))))
FORMULA(elu_d, if_above(x, ZERO, ONE, times(a, n_exp(x))))
FORMULA(celu_f, if_above(x, ZERO, x, times(a, n_expm1(over(x, a)))))
FORMULA(celu_d, if_above(x, ZERO, ONE, n_exp(over(x, a))))
FORMULA(selu_f, times(b, elu_f(x, a, b)))
FORMULA(selu_d, times(b, elu_d(x, a, b)))
FORMULA(xielu_f, if_above(x, ZERO, plus(times(a, squared(x)), times(HALF, x)), xielu_left(x, b)))
FORMULA(xielu_d, if_above(x, ZERO, plus(times(times(TWO, a), x), HALF), xielu_left_slope(x, b)))
FORMULA(silu_f, times(x, sigma(x)))
FORMULA(silu_d, gated_slope(x, x))
FORMULA(swish_f, times(x, sigma(times(a, x))))
FORMULA(swish_d, gated_slope(times(a, x), times(a, x)))
FORMULA(gelu_erf_f, times(x, normal_cdf(x)))
FORMULA(gelu_erf_d, plus(normal_cdf(x), times(x, normal_pdf(x))))
FORMULA(gelu_tanh_f, times(x, sigma(gelu_cubic(x, 1))))
FORMULA(gelu_tanh_d, gated_slope(gelu_cubic(x, 1), gelu_cubic(x, 3)))
FORMULA(mish_f, times(x, n_tanh(log_one_plus_exp(x))))
FORMULA(mish_d, mish_slope_given(x, log_one_plus_exp(x)))

/* Below -100, softplus is e^x to 43 digits, and would underflow before its root. */
FORMULA(sqrt_softplus_f,
        if_above(x, exactly(-100), n_sqrt(log_one_plus_exp(x)), n_exp(times(HALF, x))))
FORMULA(sqrt_softplus_d,
        times(HALF, if_above(x, exactly(-100), over(sigma(x), n_sqrt(log_one_plus_exp(x))),
                             n_exp(times(HALF, x)))))

/* Slopes in terms of the output. */
FORMULA(sigmoid_o, times(x, minus(ONE, x)))
FORMULA(tanh_o, times(minus(ONE, x), plus(ONE, x)))
FORMULA(elu_o, if_above(x, ZERO, ONE, plus(x, a)))
FORMULA(celu_o, if_above(x, ZERO, ONE, over(plus(x, a), a)))
FORMULA(selu_o, if_above(x, ZERO, b, plus(x, times(a, b))))

/* By kind, then by direction: value, slope, and slope from the output or NULL. */
static const formula FORMULAS[][3] = {
    [SIMDACT_IDENTITY] = {identity_f_each, identity_d_each, NULL},
    [SIMDACT_RELU] = {relu_f_each, relu_d_each, relu_d_each},
    [SIMDACT_LEAKY_RELU] = {leaky_relu_f_each, leaky_relu_d_each, leaky_relu_d_each},
    [SIMDACT_RELU2] = {relu2_f_each, relu2_d_each, NULL},
    [SIMDACT_CLIP] = {clip_f_each, clip_d_each, clip_d_each},
    [SIMDACT_THRESHOLDED_RELU] = {thresholded_relu_f_each, thresholded_relu_d_each, NULL},
    [SIMDACT_HARDSIGMOID] = {hardsigmoid_f_each, hardsigmoid_d_each, NULL},
    [SIMDACT_HARDSWISH] = {hardswish_f_each, hardswish_d_each, NULL},
    [SIMDACT_HARDSHRINK] = {hardshrink_f_each, hardshrink_d_each, NULL},
    [SIMDACT_SOFTSHRINK] = {softshrink_f_each, softshrink_d_each, NULL},
    [SIMDACT_SOFTSIGN] = {softsign_f_each, softsign_d_each, NULL},
    [SIMDACT_SIGMOID] = {sigmoid_f_each, sigmoid_d_each, sigmoid_o_each},
    [SIMDACT_LOG_SIGMOID] = {log_sigmoid_f_each, log_sigmoid_d_each, NULL},
    [SIMDACT_SOFTPLUS] = {softplus_f_each, softplus_d_each, NULL},
    [SIMDACT_TANH] = {tanh_f_each, tanh_d_each, tanh_o_each},
    [SIMDACT_SCALED_TANH] = {scaled_tanh_f_each, scaled_tanh_d_each, NULL},
    [SIMDACT_EXP] = {exp_f_each, exp_d_each, identity_f_each},
    [SIMDACT_ELU] = {elu_f_each, elu_d_each, elu_o_each},
    [SIMDACT_CELU] = {celu_f_each, celu_d_each, celu_o_each},
    [SIMDACT_SELU] = {selu_f_each, selu_d_each, selu_o_each},
    [SIMDACT_XIELU] = {xielu_f_each, xielu_d_each, NULL},
    [SIMDACT_SILU] = {silu_f_each, silu_d_each, NULL},
    [SIMDACT_SWISH] = {swish_f_each, swish_d_each, NULL},
    [SIMDACT_GELU_ERF] = {gelu_erf_f_each, gelu_erf_d_each, NULL},
    [SIMDACT_GELU_TANH] = {gelu_tanh_f_each, gelu_tanh_d_each, NULL},
    [SIMDACT_MISH] = {mish_f_each, mish_d_each, NULL},
    [SIMDACT_SQRT_SOFTPLUS] = {sqrt_softplus_f_each, sqrt_softplus_d_each, NULL},
};
