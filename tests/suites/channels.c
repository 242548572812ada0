/* Bias and PReLU. */
#include "../support/harness.h"

/* Between them, these take every path through the channel loops. */
static const simdact_shape SHAPES[] = {
    {1, 1, 1},   {1, 37, 1}, {1700, 3, 1}, {9, 70, 1}, {3, 1100, 1}, {2, 5, 49}, {2, 100, 49},
    {2, 3, 515}, {40, 3, 2}, {1, 2100, 2}, {5, 1, 17}, {2, 3, 8},    {2, 3, 16}};

static size_t count_of(simdact_shape s) { return s.outer * s.axis * s.inner; }

static void *spread_out(simdact_type type, simdact_shape shape, const void *values) {
    void *flat = new_buffer(type, count_of(shape));
    for (size_t i = 0; i < count_of(shape); i++)
        set_bits_at(type, flat, i, bits_at(type, values, i / shape.inner % shape.axis));
    return flat;
}

START_TEST(bias_holds_its_bound_for_every_activation) {
    enum { N = 77 };
    for (size_t index = 0; index < simdact_count(); index++) {
        kernel_id k = {activation_at(index), VALUE, TYPE};
        void *x = random_buffer(TYPE, N, -5, 5), *bias = random_buffer(TYPE, N, -3, 3);
        void *y = new_buffer(TYPE, N);
        EXPECT_OK(CALL(TYPE, bias, k.act, (simdact_shape){1, N, 1}, y, x, bias));
        for (size_t i = 0; i < N; i++) {
            double sum =
                rounded(compute_type_of(TYPE), value_at(TYPE, x, i) + value_at(TYPE, bias, i));
            expect_product("y", k, sum, 1, value_at(TYPE, y, i));
        }
        EXPECT_OK(CALL(TYPE, bias, k.act, (simdact_shape){1, N, 1}, bias, x, bias));
        expect_same("over the bias", TYPE, N, bias, y);
        release_buffers();
    }
}
END_TEST

START_TEST(bias_finds_its_channel_in_every_layout) {
    for (size_t s = 0; s < 2 * COUNT(SHAPES); s++) {
        simdact_shape shape = SHAPES[s / 2];
        size_t n = count_of(shape);
        guard_before = s % 2;
        void *x = random_buffer(TYPE, n, -5, 5), *bias = random_buffer(TYPE, shape.axis, -3, 3);
        void *wanted = new_buffer(TYPE, n), *y = s % 4 == 1 ? x : new_buffer(TYPE, n);
        void *flat = spread_out(TYPE, shape, bias);
        /* In one pass and in two, each with a loop for the bias and with a branch. */
        simdact_act acts[] = {simdact_silu(), simdact_softsign(), simdact_softplus(1),
                              simdact_log_sigmoid()};
        for (size_t k = 0; k < (emulated && shape.inner < 500 ? 1 : COUNT(acts)); k++) {
            EXPECT_OK(CALL(TYPE, bias, acts[k], (simdact_shape){1, n, 1}, wanted, x, flat));
            EXPECT_OK(CALL(TYPE, bias, acts[k], shape, y, x, bias));
            expect_same(simdact_name(acts[k]), TYPE, n, y, wanted);
        }
        release_buffers();
    }
}
END_TEST

static void expect_prelu(simdact_type type, simdact_shape shape, void *const in[3],
                         void *const out[3]) {
    simdact_type wide = compute_type_of(type);
    /* bf16's ties may go either way, and Bochs 2.7 rounds some of f16's the wrong way. */
    bool bochs = emulated && strcmp(isa_under_test, "avx512") == 0;
    double slack = type == SIMDACT_BF16 || (type == SIMDACT_F16 && bochs) ? 0.5 : 0;
    for (size_t channel = 0; channel < shape.axis; channel++) {
        double slope = value_at(type, in[1], channel);
        long double sum = 0, size = 0;
        for (size_t j = 0; j < shape.outer * shape.inner; j++) {
            size_t i = (j / shape.inner * shape.axis + channel) * shape.inner + j % shape.inner;
            double x = value_at(type, in[0], i), dy = value_at(type, in[2], i);
            double wanted[] = {x > 0 ? x : x * slope, x > 0 ? dy : dy * slope};
            for (size_t k = 0; k < 2; k++)
                expect_near(k ? "dx" : "y", i, value_at(type, out[k], i),
                            slack ? wanted[k] : rounded(type, wanted[k]),
                            slack * ulp_of(type, wanted[k]));
            sum += x > 0 ? 0 : (long double)x * dy;
            size += x > 0 ? 0 : fabs(x * dy);
        }
        expect_near("dslope", channel, value_at(wide, out[2], channel), sum,
                    sum_tolerance(wide, size));
    }
}

START_TEST(prelu_and_its_gradients) {
    simdact_type wide = compute_type_of(TYPE);
    for (size_t s = 0; s < COUNT(SHAPES); s++) {
        simdact_shape shape = SHAPES[s];
        size_t n = count_of(shape);
        void *x = random_buffer(TYPE, n, -5, 5), *slope = random_buffer(TYPE, shape.axis, -2, 2);
        void *dy = random_buffer(TYPE, n, -3, 3), *y = new_buffer(TYPE, n);
        void *dx = new_buffer(TYPE, n), *dslope = new_buffer(wide, shape.axis);
        set_value_at(TYPE, x, n / 2, 0);
        EXPECT_OK(CALL(TYPE, prelu, shape, y, x, slope));
        EXPECT_OK(CALL(TYPE, prelu_backward, shape, dx, dslope, x, slope, dy));
        expect_prelu(TYPE, shape, (void *[]){x, slope, dy}, (void *[]){y, dx, dslope});

        void *again = copy_of(TYPE, n, x);
        EXPECT_OK(CALL(TYPE, prelu, shape, again, again, slope));
        expect_same("y in place", TYPE, n, again, y);

        EXPECT_OK(CALL(TYPE, prelu_backward, shape, y, NULL, x, slope, dy));
        expect_same("dx alone", TYPE, n, y, dx);
        void *over = s % 2 ? x : dy, *sums = wide == TYPE ? slope : new_buffer(wide, shape.axis);
        EXPECT_OK(CALL(TYPE, prelu_backward, shape, over, sums, x, slope, dy));
        expect_same("dx in place", TYPE, n, over, dx);
        expect_same("dslope in place", wide, shape.axis, sums, dslope);
        release_buffers();
    }
}
END_TEST

START_TEST(dslope_keeps_its_accuracy_over_long_sums) {
    size_t n = emulated ? 60000 : 6000000;
    simdact_type wide = compute_type_of(TYPE);
    void *x = new_buffer(TYPE, n), *dx = new_buffer(TYPE, n), *dslope = new_buffer(wide, 3);
    void *slope = random_buffer(TYPE, 3, 0, 1);
    uint64_t bits = encode(TYPE, -0.7);
    for (size_t i = 0; i < n; i++)
        set_bits_at(TYPE, x, i, bits);
    size_t each = n / 3;
    long double wanted = (long double)decode(TYPE, bits) * decode(TYPE, bits) * each;
    simdact_shape shapes[] = {{each, 3, 1}, {1, 3, each}, {each / 5, 3, 5}};
    for (size_t s = 0; s < COUNT(shapes); s++) {
        EXPECT_OK(CALL(TYPE, prelu_backward, shapes[s], dx, dslope, x, slope, x));
        expect_near("dslope", s, value_at(wide, dslope, 2), wanted, sum_tolerance(wide, wanted));
    }
}
END_TEST

START_TEST(prelu_handles_special_values) {
    simdact_shape shape = {1, 3, 1};
    void *x = buffer_of(TYPE, 3, (double[]){NAN, -INFINITY, -INFINITY});
    void *slope = buffer_of(TYPE, 3, (double[]){0, 0, 2}),
         *dy = buffer_of(TYPE, 3, (double[]){1, 1, 1});
    void *y = new_buffer(TYPE, 3), *dslope = new_buffer(compute_type_of(TYPE), 3);
    EXPECT_OK(CALL(TYPE, prelu, shape, y, x, slope));
    expect_same("y", TYPE, 3, y, buffer_of(TYPE, 3, (double[]){NAN, 0, -INFINITY}));
    EXPECT_OK(CALL(TYPE, prelu_backward, shape, y, dslope, x, slope, dy));
    expect_same("dx", TYPE, 3, y, buffer_of(TYPE, 3, (double[]){NAN, 0, 2}));
    expect_near("dslope", 0, value_at(compute_type_of(TYPE), dslope, 0), NAN, 0);
    expect_near("dslope", 2, value_at(compute_type_of(TYPE), dslope, 2), -INFINITY, 0);
}
END_TEST

START_TEST(a_slope_of_zero_gives_zero_at_minus_infinity_in_planes) {
    enum { PLANE = 19, N = 2 * PLANE };
    void *x = new_buffer(TYPE, N), *wanted = new_buffer(TYPE, N);
    for (size_t i = 0; i < N; i++) {
        set_value_at(TYPE, x, i, -INFINITY);
        set_value_at(TYPE, wanted, i, i < PLANE ? -INFINITY : 0);
    }
    EXPECT_OK(CALL(TYPE, prelu, (simdact_shape){1, 2, PLANE}, x, x,
                   buffer_of(TYPE, 2, (double[]){2, 0})));
    expect_same("y", TYPE, N, x, wanted);
}
END_TEST

void add_channels_tests(TCase *tests) {
    add_typed_test(tests, bias_holds_its_bound_for_every_activation);
    add_typed_test(tests, bias_finds_its_channel_in_every_layout);
    add_typed_test(tests, prelu_and_its_gradients);
    add_typed_test(tests, dslope_keeps_its_accuracy_over_long_sums);
    add_typed_test(tests, prelu_handles_special_values);
    add_typed_test(tests, a_slope_of_zero_gives_zero_at_minus_infinity_in_planes);
}
