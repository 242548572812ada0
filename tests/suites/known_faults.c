/* Inputs that have broken other activation libraries, with the right values written out. */
#include "../support/harness.h"

#include <errno.h>
#include <float.h>

START_TEST(single_values) {
    struct {
        simdact_act act;
        direction way;
        float x, wanted;
        double relative_error;
    } cases[] = {
        {simdact_gelu_erf(), VALUE, INFINITY, INFINITY, 0},
        {simdact_gelu_erf(), VALUE, -INFINITY, 0, 0},
        {simdact_silu(), VALUE, -INFINITY, 0, 0},
        {simdact_gelu_erf(), VALUE, FLT_MAX, FLT_MAX, 0},
        {simdact_gelu_tanh(), VALUE, 10.6F, 10.6F, 0},
        {simdact_softplus(1), VALUE, 100, 100, 0},
        {simdact_elu(1), SLOPE, 89, 1, 0},
        {simdact_softplus(5), SLOPE, 20, 1, 0},
        {simdact_silu(), SLOPE, 0, 0.5F, 0},
        {simdact_selu(), VALUE, -1e-8F, -1.758099e-8F, 1e-6},
        {simdact_gelu_erf(), VALUE, -5, -1.433258e-6F, 1e-5},
        {simdact_gelu_erf(), VALUE, -7, -8.958688e-12F, 2e-5},
        {simdact_sigmoid(), VALUE, -18, 1.522998e-8F, 1e-6},
        {simdact_relu(), VALUE, NAN, NAN, 0},
        {simdact_tanh(), VALUE, NAN, NAN, 0},
        {simdact_hardswish(), SLOPE, -3, 0, 0},
        {simdact_hardswish(), SLOPE, 3, 1, 0},
        {simdact_leaky_relu(2), VALUE, -1, -2, 0},
        {simdact_leaky_relu(0), VALUE, -INFINITY, 0, 0},
        {simdact_hardsigmoid(0, 0.25), VALUE, INFINITY, 0.25F, 0},
        {simdact_xielu(1, 0.5), VALUE, -INFINITY, -0.5F, 0},
        {simdact_xielu(1, 2), SLOPE, 0, -1.5F, 0},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        float y = 0, one = 1;
        EXPECT_OK(run_kernel((kernel_id){cases[i].act, cases[i].way, SIMDACT_F32}, 1, &y,
                             &cases[i].x, &one));
        double error =
            cases[i].relative_error != 0 ? cases[i].relative_error * fabsf(cases[i].wanted) : 0;
        expect_near(simdact_name(cases[i].act), i, y, cases[i].wanted, error);
    }
}
END_TEST

START_TEST(large_f16_passes_through_gelu) {
    uint16_t x[1024], y[1024];
    for (int i = 0; i < 1024; i++)
        x[i] = (uint16_t)(0x7800 + i); /* 32768 to 65504 */
    EXPECT_OK(simdact_forward_f16(simdact_gelu_erf(), 1024, y, x));
    ck_assert_mem_eq(y, x, sizeof x);
}
END_TEST

START_TEST(tanh_never_exceeds_one) {
    static float y[4000];
    for (uint32_t flags = 0; flags <= SIMDACT_FAST; flags++) {
        for (size_t i = 0; i < COUNT(y); i++)
            y[i] = (7 + (float)i / 2000) * (i % 2 ? 1.0F : -1.0F);
        EXPECT_OK(simdact_forward_f32((simdact_act){SIMDACT_TANH, flags, 0, 0}, COUNT(y), y, y));
        for (size_t i = 0; i < COUNT(y); i++)
            EXPECT(fabsf(y[i]) <= 1, "%.9g", y[i]);
    }
}
END_TEST

START_TEST(any_f32_nan_narrows_to_nan) {
    const uint32_t nans[] = {0x7F800001, 0x7FFFFFFF, 0xFFFFFFFF, 0xFF800001, 0x7F8000FF};
    uint32_t x[70];
    uint16_t y[COUNT(x)];
    for (size_t i = 0; i < COUNT(x); i++)
        x[i] = nans[i % COUNT(nans)];
    for (size_t trial = 0; trial < 2 * simdact_count(); trial++) {
        simdact_tile tile = {.size = sizeof tile,
                             .rows = 1,
                             .cols = COUNT(x),
                             .y = y,
                             .x = x,
                             .x_type = SIMDACT_F32,
                             .y_type = trial % 2 ? SIMDACT_BF16 : SIMDACT_F16};
        EXPECT_OK(simdact_apply_tile(activation_at(trial / 2), &tile));
        for (size_t i = 0; i < COUNT(x); i++)
            expect_near(simdact_name(activation_at(trial / 2)), i, value_at(tile.y_type, y, i), NAN,
                        0);
    }
}
END_TEST

START_TEST(a_lone_nan_narrows_to_nan) {
    enum { N = 70 };
    for (size_t spot = 0; spot < N; spot++) {
        uint32_t x[N] = {0};
        uint16_t y[N];
        x[spot] = spot % 2 ? 0x7FFFFFFF : 0xFFFFFFFF;
        simdact_tile tile = {.size = sizeof tile,
                             .rows = 1,
                             .cols = N,
                             .y = y,
                             .x = x,
                             .x_type = SIMDACT_F32,
                             .y_type = SIMDACT_BF16};
        EXPECT_OK(simdact_apply_tile(simdact_identity(), &tile));
        for (size_t i = 0; i < N; i++)
            expect_near("y", i, value_at(SIMDACT_BF16, y, i), i == spot ? NAN : 0, 0);
    }
}
END_TEST

START_TEST(the_body_and_the_tail_agree) {
    /* The last is two of the widest loop's steps, one register and one element. */
    const size_t lengths[] = {5, 9, 145};
    for (size_t i = 0; i < 2 * COUNT(lengths); i++) {
        size_t n = lengths[i / 2];
        simdact_act act = i % 2 ? simdact_tanh() : simdact_sigmoid();
        float *y = random_buffer(SIMDACT_F32, n, i % 2 ? 3 : -100, i % 2 ? 3 : -100);
        EXPECT_OK(simdact_forward_f32(act, n, y, y));
        expect_same(simdact_name(act), SIMDACT_F32, n - 1, y, y + 1);
    }
}
END_TEST

START_TEST(short_softmax_rows) {
    const size_t n = (size_t)4096 * 3;
    guard_before = false;
    float *rows = random_buffer(SIMDACT_F32, n, -1, 1);
    EXPECT_OK(simdact_softmax_f32((simdact_shape){4096, 3, 1}, rows, rows));
    expect_near("the last row's sum", 0, rows[n - 3] + rows[n - 2] + rows[n - 1], 1, 1e-6);

    float y[] = {9.34623F, 8.43469F, 7.19462F, 6.59385F, 5.89481F, 5.67304F};
    EXPECT_OK(simdact_softmax_f32((simdact_shape){1, 6, 1}, y, y));
    expect_near("y", 0, y[0], 0.610101, 1e-6);
    expect_near("y", 1, y[1], 0.245202, 1e-6);
}
END_TEST

START_TEST(masked_softmax_entries_are_exactly_zero) {
    for (size_t n = 32; n <= 256; n *= 2) {
        float y[256];
        for (size_t i = 0; i < n; i++)
            y[i] = i < n / 2 ? -INFINITY : i < n - 4 ? -1e30F : 2;
        EXPECT_OK(simdact_softmax_f32((simdact_shape){1, n, 1}, y, y));
        for (size_t i = 0; i < n; i++)
            expect_near("y", i, y[i], i < n - 4 ? 0 : 0.25, 0);
    }
}
END_TEST

/* The weights are normal numbers; dividing them by a large sum must not make subnormals. */
START_TEST(a_large_sum_makes_no_subnormal_shares) {
    enum { N = 3000 };
    static float y[N];
    for (size_t inner = 1; inner <= 2; inner++) {
        for (size_t i = 0; i < N; i++)
            y[i] = i < 200 ? -78 - (float)i / 20 : 0;
        EXPECT_OK(simdact_softmax_f32((simdact_shape){1, N / inner, inner}, y, y));
        for (size_t i = 0; i < 200; i++)
            EXPECT(y[i] == 0 || y[i] >= FLT_MIN, "%g", y[i]);
    }
}
END_TEST

#ifdef FE_DOWNWARD
typedef struct {
    float values[4];
    double shares[3];
    simdact_table table;
} rounding_results;

/* Which of three sums round away from 0. That tells the mode that the arithmetic really has, which
 * on x86 need not be the one that fegetround reports. */
static int directed_sums(void) {
    volatile float one = 1, quarter = FLT_EPSILON / 4;
    volatile float up = one + quarter, down = -one - quarter, nearest = one + 3 * quarter;
    return (up > 1) + 2 * (down < -1) + 4 * (nearest > 1);
}

static void compute_in_mode(int mode, rounding_results *out) {
    const float x[] = {10.05F, -13.05F, 88.05F, -87.35F};
    const double scores[] = {0, 1, -INFINITY};
    simdact_act acts[] = {simdact_gelu_tanh(), simdact_gelu_erf(), simdact_sigmoid(),
                          simdact_exp()};
    simdact_quantization bytes = {0.05, 0, 1};
    int failures = fesetround(mode);
    int sums_before = directed_sums();
    errno = 0;
    for (size_t i = 0; i < COUNT(x); i++)
        failures += simdact_forward_f32(acts[i], 1, &out->values[i], &x[i]) != SIMDACT_OK;
    failures += simdact_softmax_f64((simdact_shape){1, 3, 1}, out->shares, scores) != SIMDACT_OK;
    failures += simdact_build_table(simdact_silu(), &out->table, bytes, bytes) != SIMDACT_OK;
    failures += errno != 0 || fegetround() != mode || directed_sums() != sums_before;
    fesetround(FE_TONEAREST);
    ck_assert_int_eq(failures, 0);
}

/* tests/integration compares every call in these modes. */
START_TEST(directed_rounding_changes_nothing) {
    rounding_results nearest, directed;
    compute_in_mode(FE_TONEAREST, &nearest);
    const double wanted[] = {10.05F, 0, 1, 1e-38};
    for (size_t i = 0; i < COUNT(wanted); i++)
        expect_near("y", i, nearest.values[i], wanted[i], 1e-35 + wanted[i] * 1e-6);
    const int modes[] = {FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO};
    for (size_t i = 0; i < COUNT(modes); i++) {
        compute_in_mode(modes[i], &directed);
        expect_same("y", SIMDACT_F32, 4, directed.values, nearest.values);
        expect_same("shares", SIMDACT_F64, 3, directed.shares, nearest.shares);
        ck_assert_mem_eq(&directed.table, &nearest.table, sizeof nearest.table);
    }
}
END_TEST
#endif

void add_known_faults_tests(TCase *tests) {
#ifdef FE_DOWNWARD
    tcase_add_test(tests, directed_rounding_changes_nothing);
#endif
    tcase_add_test(tests, single_values);
    tcase_add_test(tests, large_f16_passes_through_gelu);
    tcase_add_test(tests, tanh_never_exceeds_one);
    tcase_add_test(tests, any_f32_nan_narrows_to_nan);
    tcase_add_test(tests, a_lone_nan_narrows_to_nan);
    tcase_add_test(tests, the_body_and_the_tail_agree);
    tcase_add_test(tests, short_softmax_rows);
    tcase_add_test(tests, masked_softmax_entries_are_exactly_zero);
    tcase_add_test(tests, a_large_sum_makes_no_subnormal_shares);
}
