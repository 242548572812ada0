/* Attention softmax. */
#include "../support/scores.h"

#include <stddef.h>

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

START_TEST(random_options_hold_the_bound) {
    for (size_t trial = 0; trial < (emulated ? 60 : 600); trial++) {
        size_t cols = columns_for_trial(trial);
        simdact_attention a = random_options(TYPE, cols);
        size_t n = (a.rows - 1) * a.x_stride + cols, outputs = (a.rows - 1) * a.y_stride + cols;
        void *x = random_scores(TYPE, &a), *y = new_buffer(TYPE, outputs);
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

START_TEST(a_row_ignores_the_other_rows) {
    for (size_t trial = 0; trial < (emulated ? 10 : 120); trial++) {
        simdact_attention a = random_options(TYPE, columns_for_trial(trial));
        void *x = random_scores(TYPE, &a), *y = new_buffer(TYPE, a.rows * a.y_stride);
        void *alone = new_buffer(TYPE, a.cols);
        EXPECT_OK(CALL(TYPE, attention_softmax, &a, y, x));
        size_t row = random_below(a.rows);
        simdact_attention one = one_row_of(a, row);
        EXPECT_OK(CALL(TYPE, attention_softmax, &one, alone, element(TYPE, x, row * a.x_stride)));
        expect_same("a row alone", TYPE, a.cols, alone, element(TYPE, y, row * a.y_stride));
        release_buffers();
    }
}
END_TEST

/* The struct ends against an inaccessible page, so reading the missing field would fault. */
START_TEST(the_first_release_of_the_struct_has_no_mask_scale) {
    void *x = random_buffer(TYPE, 5, -2, 2), *y = new_buffer(TYPE, 5), *old = new_buffer(TYPE, 5);
    simdact_attention a = {.size = sizeof a,
                           .rows = 1,
                           .cols = 5,
                           .scale = 1,
                           .mask = random_buffer(TYPE, 5, -2, 2),
                           .mask_type = TYPE,
                           .mask_scale = 1};
    EXPECT_OK(CALL(TYPE, attention_softmax, &a, y, x));
    a.size = offsetof(simdact_attention, flags) + sizeof a.flags;
    a.size += -a.size % _Alignof(simdact_attention);
    EXPECT_OK(CALL(TYPE, attention_softmax, memcpy(new_bytes(a.size), &a, a.size), old, x));
    expect_same("y", TYPE, 5, old, y);
}
END_TEST

void add_attention_tests(TCase *tests) {
    add_typed_test(tests, random_options_hold_the_bound);
    add_typed_test(tests, extreme_offsets_and_windows_do_not_wrap);
    add_typed_test(tests, a_nan_in_the_mask_is_not_taken_for_a_masked_row);
    add_typed_test(tests, a_row_ignores_the_other_rows);
    add_typed_test(tests, the_first_release_of_the_struct_has_no_mask_scale);
}
