/* The attention form, and the two steps of flash attention. */
#include "../support/harness.h"

enum { MOST_COLUMNS = 4500 };

static bool sees(const simdact_attention *a, size_t row, size_t column) {
    long double ahead = (long double)column - (long double)row - (long double)a->offset;
    if (a->flags & SIMDACT_ATTENTION_CAUSAL && ahead > 0)
        return false;
    return !a->window || fabsl(ahead) < (long double)a->window;
}

/* The score, and in `doubt` how far its roundings in the compute type may move it, in epsilons. */
static long double score_of(simdact_type type, const simdact_attention *a, const void *x,
                            size_t row, size_t column, double *doubt) {
    if (!sees(a, row, column))
        return -INFINITY;
    long double score = (long double)a->scale * value_at(type, x, row * a->x_stride + column);
    if (a->softcap != 0)
        score = a->softcap * tanhl(score / a->softcap);
    double mask = a->mask ? value_at(a->mask_type, a->mask, row * a->mask_stride + column) : 0;
    if (isfinite(mask))
        *doubt = fmax(*doubt, (a->softcap != 0 ? 7 : 1) * fabs((double)score) + fabs(mask));
    return score + mask;
}

static void expect_row(simdact_type type, const simdact_attention *a, const void *y, const void *x,
                       size_t row) {
    static long double scores[MOST_COLUMNS];
    long double sink = a->flags & SIMDACT_ATTENTION_SINK ? a->sink : -INFINITY, max = sink, sum = 0;
    double doubt = 0;
    for (size_t i = 0; i < a->cols; i++)
        max = fmaxl(max, scores[i] = score_of(type, a, x, row, i, &doubt));
    for (size_t i = 0; i <= a->cols; i++)
        sum += expl((i < a->cols ? scores[i] : sink) - max);
    for (size_t i = 0; i < a->cols; i++) {
        double got = value_at(type, y, row * a->y_stride + i);
        if (isinf(scores[i]))
            expect_near("a masked column", i, got, 0, 0);
        else
            expect_share(type, i, got, expl(scores[i] - max) / sum,
                         (double)(max - scores[i]) + fmin(2 * doubt, 60), a->cols);
    }
}

static void add_random_mask(simdact_attention *a, simdact_type type) {
    static const simdact_type narrow[] = {SIMDACT_F32, SIMDACT_BF16, SIMDACT_F16};
    a->mask_type = type == SIMDACT_F64 ? type : narrow[random_below(3)];
    a->mask_stride = random_below(3) ? a->cols + random_below(3) : 0;
    size_t n = (a->rows - 1) * a->mask_stride + a->cols, all_masked = random_below(4) ? 0 : a->cols;
    void *mask = random_buffer(a->mask_type, n, -2, 2);
    for (size_t i = 0; i < n; i++) {
        if (i < all_masked || !random_below(4))
            set_value_at(a->mask_type, mask, i, -INFINITY);
    }
    a->mask = mask;
}

static simdact_attention random_options(simdact_type type, size_t cols) {
    simdact_attention a = {
        .size = sizeof a, .cols = cols, .rows = 1 + random_below(cols > 500 || emulated ? 2 : 11)};
    a.x_stride = cols + random_below(4);
    a.y_stride = random_below(2) ? a.x_stride : cols;
    a.scale = random_below(4) ? 0.125 : -0.28125;
    a.softcap = random_below(3) ? 0 : 2;
    a.flags = (uint32_t)random_below(4);
    a.sink = random_below(8) ? (float)random_between(-3, 6) : -INFINITY;
    a.offset = (int64_t)random_below(cols + 6) - 4;
    a.window = random_below(3) ? 0 : 1 + random_below(cols);
    if (random_below(3))
        add_random_mask(&a, type);
    return a;
}

START_TEST(random_options_hold_the_bound) {
    for (size_t trial = 0; trial < (emulated ? 60 : 1500); trial++) {
        size_t cols = trial % 30 == 7 ? MOST_COLUMNS : trial % 30 == 9 ? 600 : 1 + random_below(90);
        simdact_attention a = random_options(TYPE, cols);
        size_t n = (a.rows - 1) * a.x_stride + cols, outputs = (a.rows - 1) * a.y_stride + cols;
        void *x = random_buffer(TYPE, n, -20, 20), *y = new_buffer(TYPE, outputs);
        for (size_t i = 0; i < n; i++) {
            if (i % a.x_stride >= cols || !sees(&a, i / a.x_stride, i % a.x_stride))
                set_value_at(TYPE, x, i, NAN);
        }
        if (a.y_stride == a.x_stride)
            memcpy(y, x, n * format_of(TYPE)->size);
        EXPECT_OK(CALL(TYPE, attention_softmax, &a, y, x));
        for (size_t row = 0; row < a.rows; row++)
            expect_row(TYPE, &a, y, x, row);
        if (a.y_stride == a.x_stride) {
            EXPECT_OK(CALL(TYPE, attention_softmax, &a, x, x));
            expect_same("in place", TYPE, n, x, y);
        }
        release_buffers();
    }
}
END_TEST

START_TEST(extreme_offsets_and_windows_do_not_wrap) {
    int64_t offsets[] = {INT64_MIN, -3, 0, INT64_MAX};
    size_t windows[] = {0, 1, SIZE_MAX};
    void *x = random_buffer(TYPE, 12, -2, 2), *y = new_buffer(TYPE, 12);
    for (size_t i = 0; i < 24; i++) {
        simdact_attention a = {.size = sizeof a,
                               .rows = 3,
                               .cols = 4,
                               .y_stride = 4,
                               .x_stride = 4,
                               .scale = 1,
                               .offset = offsets[i % 4],
                               .window = windows[i / 4 % 3],
                               .flags = (uint32_t)i / 12};
        EXPECT_OK(CALL(TYPE, attention_softmax, &a, y, x));
        for (size_t row = 0; row < a.rows; row++)
            expect_row(TYPE, &a, y, x, row);
    }
}
END_TEST

START_TEST(a_nan_in_the_mask_is_not_taken_for_a_masked_row) {
    simdact_type wide = compute_type_of(TYPE);
    void *mask = buffer_of(wide, 3, (double[]){0, -INFINITY, -INFINITY});
    set_bits_at(wide, mask, 0, encode(wide, NAN) | (encode(wide, NAN) - 1));
    simdact_attention a = {
        .size = sizeof a, .rows = 1, .cols = 3, .scale = 1, .mask = mask, .mask_type = wide};
    void *x = random_buffer(TYPE, 3, -2, 2);
    EXPECT_OK(CALL(TYPE, attention_softmax, &a, x, x));
    expect_same("y", TYPE, 3, x, buffer_of(TYPE, 3, (double[]){NAN, NAN, NAN}));
}
END_TEST

START_TEST(row_max_finds_the_largest_or_a_nan) {
    simdact_type wide = compute_type_of(TYPE);
    for (size_t n = 0; n < 150; n++) {
        void *x = random_buffer(TYPE, n, -9, -1), *max = new_buffer(wide, 1);
        double planted[] = {-0.5, INFINITY, NAN};
        for (size_t i = 0; i < COUNT(planted); i++) {
            if (n)
                set_value_at(TYPE, x, random_below(n), planted[i]);
            EXPECT_OK(CALL(TYPE, row_max, n, max, x));
            expect_near("the maximum", n, value_at(wide, max, 0), n ? planted[i] : -INFINITY, 0);
        }
        release_buffers();
    }
}
END_TEST

START_TEST(exp_sum_gives_weights_and_their_sum) {
    simdact_type wide = compute_type_of(TYPE);
    for (size_t n = 0; n < 1200; n += 1 + n / 6) {
        void *x = random_buffer(TYPE, n, -40, 40), *y = new_buffer(TYPE, n),
             *sum = new_buffer(wide, 1);
        if (n > 1)
            set_value_at(TYPE, x, n / 2, -INFINITY);
        EXPECT_OK(run_exp_sum(TYPE, n, y, sum, x, 0.25, 6));
        long double wanted = 0;
        for (size_t i = 0; i < n; i++) {
            double z = rounded(wide, value_at(TYPE, x, i) * 0.25 - 6);
            wanted += expl(z);
            expect_product("a weight", (kernel_id){simdact_exp(), VALUE, TYPE}, z, 1,
                           value_at(TYPE, y, i));
        }
        expect_near("the sum", n, value_at(wide, sum, 0), wanted, sum_tolerance(wide, wanted));
        EXPECT_OK(run_exp_sum(TYPE, n, x, sum, x, 0.25, 6));
        expect_same("in place", TYPE, n, x, y);
        EXPECT_OK(run_exp_sum(TYPE, n, y, sum, x, 0.25, -INFINITY));
        for (size_t i = 0; i <= n; i++)
            expect_near("a masked block", i, i < n ? value_at(TYPE, y, i) : value_at(wide, sum, 0),
                        0, 0);
        release_buffers();
    }
}
END_TEST

void add_attention_tests(TCase *tests) {
    add_typed_test(tests, random_options_hold_the_bound);
    add_typed_test(tests, extreme_offsets_and_windows_do_not_wrap);
    add_typed_test(tests, a_nan_in_the_mask_is_not_taken_for_a_masked_row);
    add_typed_test(tests, row_max_finds_the_largest_or_a_nan);
    add_typed_test(tests, exp_sum_gives_weights_and_their_sum);
}
