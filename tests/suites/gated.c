#include "../support/harness.h"

START_TEST(gated_forms_hold_their_bounds) {
    for (size_t index = 0; index < simdact_count(); index++) {
        kernel_id value = {activation_at(index), VALUE, TYPE}, slope = {value.act, SLOPE, TYPE};
        size_t n = 65 + random_below(20);
        void *gate = random_buffer(TYPE, n, -9, 6), *up = random_buffer(TYPE, n, -50, 50);
        void *dy = random_buffer(TYPE, n, -3, 3), *y = new_buffer(TYPE, n);
        void *dgate = new_buffer(TYPE, n), *dup = new_buffer(TYPE, n);
        EXPECT_OK(CALL(TYPE, gated, value.act, n, y, gate, up));
        EXPECT_OK(CALL(TYPE, gated_backward, value.act, n, dgate, dup, gate, up, dy));
        for (size_t i = 0; i < n; i++) {
            double g = value_at(TYPE, gate, i), u = value_at(TYPE, up, i),
                   d = value_at(TYPE, dy, i);
            expect_product("y", value, g, u, value_at(TYPE, y, i));
            expect_product("dup", value, g, d, value_at(TYPE, dup, i));
            long double wanted = true_value(slope, g) * d * u;
            double second_rounding = ulp_of(compute_type_of(TYPE), wanted);
            expect_near(simdact_name(value.act), i, value_at(TYPE, dgate, i), wanted,
                        product_tolerance(slope, g, true_value(slope, g), d * u) + second_rounding);
        }
        release_buffers();
    }
}
END_TEST

START_TEST(any_output_may_be_any_input) {
    enum { N = 2500 }; /* more than one block */
    static uint64_t inputs[3][N], y[N], dgate[N], dup[N];
    for (size_t i = 0; i < 3; i++)
        memcpy(inputs[i], random_buffer(TYPE, N, -4, 4), N * format_of(TYPE)->size);
    const void *gate = inputs[0], *up = inputs[1], *dy = inputs[2];
    EXPECT_OK(CALL(TYPE, gated, simdact_silu(), N, (void *)y, gate, up));
    EXPECT_OK(
        CALL(TYPE, gated_backward, simdact_silu(), N, (void *)dgate, (void *)dup, gate, up, dy));
    for (size_t first = 0; first < 4; first++) {
        for (size_t second = 0; second < 4; second++) {
            size_t from = random_below(100), n = N - from;
            release_buffers();
            void *b[4] = {[3] = new_buffer(TYPE, n)};
            for (size_t i = 0; i < 3; i++)
                b[i] = copy_of(TYPE, n, element(TYPE, inputs[i], from));
            if (first == second) {
                EXPECT_OK(CALL(TYPE, gated, simdact_silu(), n, b[first], b[0], b[1]));
                expect_same("y", TYPE, n, b[first], element(TYPE, y, from));
                continue;
            }
            EXPECT_OK(CALL(TYPE, gated_backward, simdact_silu(), n, b[first], b[second], b[0], b[1],
                           b[2]));
            expect_same("dgate", TYPE, n, b[first], element(TYPE, dgate, from));
            expect_same("dup", TYPE, n, b[second], element(TYPE, dup, from));
        }
    }
}
END_TEST

START_TEST(clamped_swiglu_clamps_both_operands) {
    kernel_id swish = {simdact_swish(1.702), VALUE, TYPE};
    for (size_t n = 2; n < 140; n += 1 + n / 4) {
        void *gate = random_buffer(TYPE, n, -12, 12), *up = random_buffer(TYPE, n, -12, 12);
        void *y = new_buffer(TYPE, n);
        set_value_at(TYPE, n % 2 ? gate : up, 0, NAN);
        set_value_at(TYPE, n % 2 ? gate : up, 1, -INFINITY);
        EXPECT_OK(CALL(TYPE, clamped_swiglu, 1.702, 7, n, y, gate, up));
        expect_near("NaN", 0, value_at(TYPE, y, 0), NAN, 0);
        for (size_t i = 1; i < n; i++) {
            double factor =
                rounded(compute_type_of(TYPE), fmax(fmin(value_at(TYPE, up, i), 7), -7) + 1);
            expect_product("y", swish, fmin(value_at(TYPE, gate, i), 7), factor,
                           value_at(TYPE, y, i));
        }
        EXPECT_OK(CALL(TYPE, clamped_swiglu, 1.702, 7, n, up, gate, up));
        expect_same("in place", TYPE, n, up, y);
        release_buffers();
    }
}
END_TEST

START_TEST(gradients_match_finite_differences) {
    const double h = 1e-6, dy = 0.75, up = -1.5;
    for (size_t index = 0; index < simdact_count(); index++) {
        for (int step = 0; step < 12; step++) {
            double x = -4.1 + 0.77 * step, gate[] = {x - h, x + h, x, x},
                   ups[] = {up, up, up - h, up + h};
            double y[4], dgate, dup;
            simdact_act act = activation_at(index);
            EXPECT_OK(simdact_gated_f64(act, 4, y, gate, ups));
            EXPECT_OK(simdact_gated_backward_f64(act, 1, &dgate, &dup, &x, &up, &dy));
            expect_near(simdact_name(act), 0, dgate, dy * (y[1] - y[0]) / (2 * h), 1e-7);
            expect_near(simdact_name(act), 1, dup, dy * (y[3] - y[2]) / (2 * h), 1e-7);
        }
    }
}
END_TEST

void add_gated_tests(TCase *tests) {
    add_typed_test(tests, gated_forms_hold_their_bounds);
    add_typed_test(tests, any_output_may_be_any_input);
    add_typed_test(tests, clamped_swiglu_clamps_both_operands);
    tcase_add_test(tests, gradients_match_finite_differences);
}
