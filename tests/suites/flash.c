/* The flash step, and row_max and exp_sum, which do the same for one row. */
#include "../support/scores.h"

#include <float.h>

#define WIDE compute_type_of(TYPE)

typedef struct {
    void *rescale, *max, *sum;
} flash_state;

static flash_state fresh_state(simdact_type wide, size_t rows) {
    flash_state state = {new_buffer(wide, rows), new_buffer(wide, rows), new_buffer(wide, rows)};
    for (size_t i = 0; i < rows; i++) {
        set_value_at(wide, state.max, i, -INFINITY);
        set_value_at(wide, state.sum, i, 0);
    }
    return state;
}

static flash_state copy_of_state(simdact_type wide, size_t rows, flash_state state, size_t first) {
    return (flash_state){new_buffer(wide, rows),
                         copy_of(wide, rows, element(wide, state.max, first)),
                         copy_of(wide, rows, element(wide, state.sum, first))};
}

static void take_step(simdact_type type, const simdact_attention *a, void *p, flash_state state,
                      const void *x) {
    EXPECT_OK(CALL(type, flash_step, a, p, state.rescale, state.max, state.sum, x));
}

static void expect_step(simdact_type type, const simdact_attention *a, const void *p, const void *x,
                        flash_state before, flash_state after, size_t row) {
    static long double scores[MOST_COLUMNS];
    simdact_type wide = compute_type_of(type);
    long double old_max = value_at(wide, before.max, row), wanted_max = old_max, sum = 0;
    double doubt = 0, max = value_at(wide, after.max, row);
    for (size_t i = 0; i < a->cols; i++)
        wanted_max = fmaxl(wanted_max, scores[i] = score_of(wide, a, x, row, i, &doubt));
    expect_near("max", row, max, wanted_max, doubt * ulp_of(wide, 1));
    for (size_t i = 0; i < a->cols; i++) {
        double got = value_at(type, p, row * a->y_stride + i);
        if (isinf(scores[i])) {
            expect_near("a masked column", i, got, 0, 0);
            continue;
        }
        expect_share(type, i, got, expl(scores[i] - max),
                     fabs((double)(max - scores[i])) + 2 * doubt, 1);
        sum += expl(scores[i] - max);
    }
    double rescale = value_at(wide, after.rescale, row);
    if (isinf(max))
        EXPECT(isfinite(rescale), "a masked row's rescale is %g", rescale);
    else
        expect_share(wide, row, rescale, expl(old_max - max), (double)(max - old_max), 1);
    sum += isinf(max) ? 0 : value_at(wide, before.sum, row) * expl(old_max - max);
    double error = (16 + 2 * doubt) * ulp_of(wide, sum) + (type == wide ? 0 : ulp_of(type, sum));
    expect_near("sum", row, value_at(wide, after.sum, row), sum, sum == 0 ? 0 : error);
}

START_TEST(random_steps_hold_the_bound) {
    for (size_t trial = 0; trial < (emulated ? 30 : 500); trial++) {
        simdact_attention a = random_options(TYPE, columns_for_trial(trial));
        a.flags &= SIMDACT_ATTENTION_CAUSAL;
        size_t n = (a.rows - 1) * a.y_stride + a.cols, row = random_below(a.rows);
        void *x = random_scores(WIDE, &a), *p = new_buffer(TYPE, n);
        flash_state before = fresh_state(WIDE, a.rows);
        for (size_t i = 0; i < a.rows; i += 1 + random_below(2)) {
            set_value_at(WIDE, before.max, i, random_between(-8, 8));
            set_value_at(WIDE, before.sum, i, random_between(1, 50));
        }
        flash_state after = copy_of_state(WIDE, a.rows, before, 0);
        take_step(TYPE, &a, p, after, x);
        for (size_t i = 0; i < a.rows; i++)
            expect_step(TYPE, &a, p, x, before, after, i);

        /* One row alone, and in place where the types allow. */
        simdact_attention one = one_row_of(a, row);
        flash_state alone = copy_of_state(WIDE, 1, before, row);
        void *own_x = element(WIDE, x, row * a.x_stride);
        void *own_p = TYPE == WIDE ? own_x : new_buffer(TYPE, a.cols);
        take_step(TYPE, &one, own_p, alone, own_x);
        expect_same("p alone", TYPE, a.cols, own_p, element(TYPE, p, row * a.y_stride));
        expect_same("sum alone", WIDE, 1, alone.sum, element(WIDE, after.sum, row));
        expect_same("rescale alone", WIDE, 1, alone.rescale, element(WIDE, after.rescale, row));
        release_buffers();
    }
}
END_TEST

/* Two blocks of a row, and the sum after them. */
static const struct {
    double scale;
    size_t first_n, second_n;
    double first[4], second[4], total;
} HARD_ROWS[] = {
    {0.08838834764831845,
     4,
     4,
     {-0.7 * FLT_MAX, -0.7 * FLT_MAX, -0.7 * FLT_MAX, -0.7 * FLT_MAX},
     {0, 1, 2, 3},
     3.52045},
    {0.08838834764831845, 4, 4, {-1e20, -1e20, -1e20, -1e20}, {0, 1, 2, 3}, 3.52045},
    {0.08838834764831845, 2, 0, {1.134e12, 1.134e12}, {0}, 2},
    {0.125, 2, 2, {NAN, 2}, {1, 2}, NAN},
    {0.125, 2, 2, {-INFINITY, NAN}, {1, 2}, NAN},
    {0.125, 2, 2, {INFINITY, 2}, {1, 2}, NAN},
    {0.125, 2, 2, {-INFINITY, -INFINITY}, {-INFINITY, -INFINITY}, 0},
    {1, 2, 2, {-FLT_MAX, FLT_MAX}, {FLT_MAX, -FLT_MAX}, 2},
};

START_TEST(steps_take_scores_of_any_size) {
    for (size_t i = 0; i < COUNT(HARD_ROWS); i++) {
        flash_state state = fresh_state(WIDE, 1);
        simdact_attention a = {.size = sizeof a, .rows = 1, .scale = HARD_ROWS[i].scale};
        for (int second = 0; second < 2; second++) {
            a.cols = second ? HARD_ROWS[i].second_n : HARD_ROWS[i].first_n;
            const double *x = second ? HARD_ROWS[i].second : HARD_ROWS[i].first;
            take_step(TYPE, &a, a.cols ? new_buffer(TYPE, a.cols) : NULL, state,
                      a.cols ? buffer_of(WIDE, a.cols, x) : NULL);
        }
        double total = HARD_ROWS[i].total;
        expect_near("sum", i, value_at(WIDE, state.sum, 0), total, TYPE == WIDE ? 1e-5 : 2e-3);
        EXPECT(isnan(total) || isfinite(value_at(WIDE, state.rescale, 0)), "rescale %d", (int)i);
    }
}
END_TEST

/* The loop that programs have built from the two calls. */
static void add_block(float *m, float *total, float scale, size_t n, const double *values) {
    float scores[4], block_max, sum;
    for (size_t i = 0; i < n; i++)
        scores[i] = (float)values[i];
    EXPECT_OK(simdact_row_max_f32(n, &block_max, scores));
    float next = fmaxf(*m, scale * block_max);
    EXPECT_OK(simdact_exp_sum_f32(n, scores, &sum, scores, scale, next));
    float rescale = *m == -INFINITY ? 0 : expf(*m - next);
    *total = *total * rescale + sum;
    *m = next;
}

START_TEST(the_loop_of_two_calls_takes_scores_of_any_size) {
    for (size_t i = 0; i < COUNT(HARD_ROWS); i++) {
        float m = -INFINITY, total = 0, scale = (float)HARD_ROWS[i].scale;
        add_block(&m, &total, scale, HARD_ROWS[i].first_n, HARD_ROWS[i].first);
        add_block(&m, &total, scale, HARD_ROWS[i].second_n, HARD_ROWS[i].second);
        expect_near("the total", i, total, HARD_ROWS[i].total, 1e-5);
    }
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
        EXPECT_OK(run_exp_sum(TYPE, n, y, sum, x, 0.3, 6));
        long double wanted = 0;
        for (size_t i = 0; i < n; i++) {
            double z = rounded(wide, rounded(wide, value_at(TYPE, x, i) * rounded(wide, 0.3)) - 6);
            wanted += expl(z);
            expect_product("a weight", (kernel_id){simdact_exp(), VALUE, TYPE}, z, 1,
                           value_at(TYPE, y, i));
        }
        expect_near("the sum", n, value_at(wide, sum, 0), wanted, sum_tolerance(wide, wanted));
        EXPECT_OK(run_exp_sum(TYPE, n, x, sum, x, 0.3, 6));
        expect_same("in place", TYPE, n, x, y);
        EXPECT_OK(run_exp_sum(TYPE, n, y, sum, x, 0.25, -INFINITY));
        for (size_t i = 0; i <= n; i++)
            expect_near("a masked block", i, i < n ? value_at(TYPE, y, i) : value_at(wide, sum, 0),
                        0, 0);
        if (n) {
            set_value_at(TYPE, x, random_below(n), NAN);
            EXPECT_OK(run_exp_sum(TYPE, n, y, sum, x, 0.25, -INFINITY));
            expect_near("a NaN's sum", n, value_at(wide, sum, 0), NAN, 0);
        }
        release_buffers();
    }
}
END_TEST

void add_flash_tests(TCase *tests) {
    add_typed_test(tests, random_steps_hold_the_bound);
    add_typed_test(tests, steps_take_scores_of_any_size);
    tcase_add_test(tests, the_loop_of_two_calls_takes_scores_of_any_size);
    add_typed_test(tests, row_max_finds_the_largest_or_a_nan);
    add_typed_test(tests, exp_sum_gives_weights_and_their_sum);
}
