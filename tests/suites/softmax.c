/* Softmax, log_softmax and their gradients. */
#include "../support/harness.h"

/* One row of an array: n elements `step` apart from `first`. */
typedef struct {
    simdact_type type;
    size_t first, n, step;
} line;

static double on_line(line l, const void *buffer, size_t i) {
    return value_at(l.type, buffer, l.first + i * l.step);
}

/* Long rows repeat their values, which keeps the reference quick. */
static long double cached_exp(long double z) {
    static long double last = 0, result = 1;
    if (z != last)
        result = expl(last = z);
    return result;
}

/* A long double's extra 11 bits would not outlast a million additions. */
typedef struct {
    long double sum, lost;
} long_sum;

static void accumulate(long_sum *total, long double term) {
    long double corrected = term - total->lost, sum = total->sum + corrected;
    *total = (long_sum){sum, (sum - total->sum) - corrected};
}

/* The largest entry of log_softmax is a confident classifier's loss, so its error is relative. */
static void expect_largest_log(line l, const void *x, const void *logs) {
    size_t top = 0;
    for (size_t i = 0; i < l.n; i++)
        top = on_line(l, x, i) > on_line(l, x, top) ? i : top;
    double max = on_line(l, x, top), lead = 750, tiny = l.type == SIMDACT_F64 ? 1e-300 : 1e-35;
    long_sum rest = {0, 0};
    for (size_t i = 0; i < l.n; i++) {
        if (i != top) {
            accumulate(&rest, cached_exp((long double)on_line(l, x, i) - max));
            lead = fmin(lead, max - on_line(l, x, i));
        }
    }
    long double wanted = -log1pl(rest.sum);
    double ulps = format_of(l.type)->size == 2 ? 1 : 32 + lead;
    expect_near("log_softmax's largest", top, on_line(l, logs, top), wanted,
                fmax(ulps * ulp_of(l.type, wanted), -wanted < tiny ? tiny : 0));
}

static void expect_forward(line l, const void *x, const void *y, const void *logs) {
    double max = -INFINITY;
    long_sum total = {0, 0};
    for (size_t i = 0; i < l.n; i++)
        max = fmax(max, on_line(l, x, i));
    for (size_t i = 0; i < l.n; i++)
        accumulate(&total, cached_exp((long double)on_line(l, x, i) - max));
    long double log_sum = logl(total.sum);
    double log_ulps = format_of(l.type)->size == 2 ? 1 : 8 + 2 * log((double)l.n);
    for (size_t i = 0; i < l.n; i++) {
        long double shifted = (long double)on_line(l, x, i) - max, wanted = shifted - log_sum;
        expect_share(l.type, i, on_line(l, y, i), cached_exp(shifted) / total.sum, (double)-shifted,
                     l.n);
        expect_near("log_softmax", i, on_line(l, logs, i), wanted,
                    log_ulps * ulp_of(l.type, fmaxl(1, -wanted)));
    }
}

static void expect_gradient(line l, bool logarithm, const void *y, const void *dy, const void *dx) {
    long_sum total = {0, 0};
    long double size = 0;
    for (size_t i = 0; i < l.n; i++) {
        long double term = (long double)on_line(l, dy, i) * (logarithm ? 1 : on_line(l, y, i));
        accumulate(&total, term);
        size += fabsl(term);
    }
    for (size_t i = 0; i < l.n; i++) {
        long double share = logarithm ? cached_exp(on_line(l, y, i)) : on_line(l, y, i);
        long double own = on_line(l, dy, i) * (logarithm ? 1 : share);
        expect_near(logarithm ? "log_softmax's dx" : "softmax's dx", i, on_line(l, dx, i),
                    own - share * total.sum, sum_tolerance(l.type, fabsl(own) + share * size));
    }
}

static simdact_status forward(simdact_type type, bool logarithm, simdact_shape s, void *y,
                              const void *x) {
    return logarithm ? CALL(type, log_softmax, s, y, x) : CALL(type, softmax, s, y, x);
}

static simdact_status backward(simdact_type type, bool logarithm, simdact_shape s, void *dx,
                               const void *y, const void *dy) {
    return logarithm ? CALL(type, log_softmax_backward, s, dx, y, dy)
                     : CALL(type, softmax_backward, s, dx, y, dy);
}

/* All four calls, apart and in place. */
static void check_family(simdact_type type, simdact_shape shape, const void *x, const void *dy) {
    size_t n = shape.outer * shape.axis * shape.inner;
    void *y[2], *dx[2];
    for (int logarithm = 0; logarithm < 2; logarithm++) {
        void *out = y[logarithm] = new_buffer(type, n),
             *gradient = dx[logarithm] = new_buffer(type, n);
        void *again = copy_of(type, n, x), *dy_copy = copy_of(type, n, dy);
        EXPECT_OK(forward(type, logarithm, shape, out, x));
        EXPECT_OK(backward(type, logarithm, shape, gradient, out, dy));
        EXPECT_OK(forward(type, logarithm, shape, again, again));
        expect_same("y in place", type, n, again, out);
        void *over = random_below(2) ? again : dy_copy;
        EXPECT_OK(backward(type, logarithm, shape, over, again, dy_copy));
        expect_same("dx in place", type, n, over, gradient);
    }
    for (size_t j = 0; j < shape.outer * shape.inner; j++) {
        line l = {type, j / shape.inner * shape.axis * shape.inner + j % shape.inner, shape.axis,
                  shape.inner};
        expect_forward(l, x, y[0], y[1]);
        expect_largest_log(l, x, y[1]);
        for (int logarithm = 0; logarithm < 2; logarithm++)
            expect_gradient(l, logarithm, y[logarithm], dy, dx[logarithm]);
    }
    release_buffers();
}

static void check_random(simdact_type type, simdact_shape shape) {
    static const double spreads[] = {0.1, 4, 20, 60, 400};
    size_t n = shape.outer * shape.axis * shape.inner;
    double spread = spreads[random_below(COUNT(spreads))], centre = random_between(-50, 50);
    void *x = random_buffer(type, n, centre - spread, centre + spread);
    check_family(type, shape, x, random_buffer(type, n, -2, 2));
}

START_TEST(rows_of_every_length) {
    for (size_t n = 1; n <= 230; n += emulated && n > 18 ? 13 : 1)
        check_random(TYPE, (simdact_shape){emulated ? (n < 16 ? 18 : 2) : n < 40 ? 70 : 5, n, 1});
    size_t longer[] = {4097, 2047, 2049, 4096, 1500, 5120, 50257};
    for (size_t i = 0; i < (emulated ? 1 : COUNT(longer)); i++)
        check_random(TYPE, (simdact_shape){emulated ? 1 : 2, longer[i], 1});
    check_random(TYPE, (simdact_shape){700, 3, 1});
}
END_TEST

START_TEST(one_low_entry_anywhere_in_a_long_row) {
    const double depths[] = {1, 59, 61, 83, 88, 120, 800};
    for (size_t trial = 0; trial < COUNT(depths) * (emulated ? 1 : 6); trial++) {
        size_t n = (trial % 6 == 5 ? 4100 : 257) + random_below(64);
        size_t spots[] = {n - 1, 0, n - 1 - random_below(64), random_below(n)};
        void *x = random_buffer(TYPE, n, 6.5, 7);
        set_value_at(TYPE, x, spots[trial % COUNT(spots)], 7 - depths[trial % COUNT(depths)]);
        check_family(TYPE, (simdact_shape){1, n, 1}, x, random_buffer(TYPE, n, -2, 2));
    }
}
END_TEST

START_TEST(along_an_inner_axis) {
    simdact_shape shapes[] = {{2, 1, 5},     {3, 3, 2},   {1, 301, 2},  {2, 67, 3},   {1, 19, 49},
                              {1, 3, 530},   {2, 5, 131}, {1, 9, 1024}, {1, 33, 135}, {2, 600, 5},
                              {1, 66, 1030}, {150, 2, 2}, {70, 3, 9}};
    for (size_t i = 0; i < COUNT(shapes) - (emulated ? 3 : 0); i++)
        check_random(TYPE, shapes[i]);
    for (size_t i = 0; i < 81; i += emulated ? 7 : 1)
        check_random(TYPE, (simdact_shape){1 + random_below(20), 1 + i / 9, 1 + i % 9});
    for (size_t trial = 0; trial < (emulated ? 2 : 100); trial++)
        check_random(TYPE, (simdact_shape){1, 1 + random_below(50), 2 + random_below(70)});
}
END_TEST

/* One large term, and many that are each just under half its ULP: a plain sum loses them all. */
START_TEST(sums_keep_their_accuracy) {
    size_t longest = emulated ? 3000 : 1000000;
    simdact_shape shapes[] = {{1, 48, 1},      {1, 96, 1},          {1, 400, 1},
                              {1, longest, 1}, {1, longest / 2, 2}, {1, longest / 150, 150},
                              {1, 32, 150}};
    uint64_t small = encode(TYPE, log(0.49 * ulp_of(compute_type_of(TYPE), 1))),
             tenth = encode(TYPE, 0.01);
    for (size_t s = 0; s < COUNT(shapes); s++) {
        size_t n = shapes[s].axis * shapes[s].inner;
        void *x = new_buffer(TYPE, n), *dy = new_buffer(TYPE, n);
        for (size_t i = 0; i < n; i++) {
            set_bits_at(TYPE, x, i, i < shapes[s].inner ? 0 : small);
            set_bits_at(TYPE, dy, i, tenth);
        }
        check_family(TYPE, shapes[s], x, dy);
    }
}
END_TEST

static const simdact_shape LAYOUTS[] = {{3, 5, 1},  {3, 150, 1}, {3, 4200, 1},
                                        {1, 70, 3}, {1, 4, 3},   {1, 700, 3}};

/* With the longest leads, each other weight underflows, and their sum does not. */
START_TEST(a_confident_row_keeps_its_loss) {
    const double leads[] = {0.5, 15, 20, 50, 83, 86, 700};
    for (size_t trial = 0; trial < COUNT(LAYOUTS) * COUNT(leads); trial += emulated ? 5 : 1) {
        simdact_shape shape = LAYOUTS[trial / COUNT(leads)];
        void *x = random_buffer(TYPE, 3 * shape.axis, 0, 0);
        for (size_t j = 0; j < 3; j++) {
            size_t spot = random_below(shape.axis);
            set_value_at(TYPE, x, shape.inner == 1 ? j * shape.axis + spot : 3 * spot + j,
                         leads[trial % COUNT(leads)]);
        }
        check_family(TYPE, shape, x, random_buffer(TYPE, 3 * shape.axis, -2, 2));
    }
    float y[4];
    EXPECT_OK(simdact_log_softmax_f32((simdact_shape){2, 2, 1}, y, (float[]){20, 0, 15, 0}));
    expect_near("the loss", 0, y[0], -2.061154e-9, 1e-14);
    expect_near("the loss", 2, y[2], -3.059023e-7, 1e-12);
}
END_TEST

START_TEST(special_values_spoil_only_their_row) {
    for (size_t trial = 0; trial < COUNT(LAYOUTS) * 8; trial++) {
        simdact_shape shape = LAYOUTS[trial / 8];
        size_t n = 3 * shape.axis, kind = trial / 2 % 4, step = shape.inner;
        size_t first = step == 1 ? shape.axis : 1, spot = random_below(shape.axis);
        void *x = random_buffer(TYPE, n, -3, 3), *clean = new_buffer(TYPE, n);
        EXPECT_OK(forward(TYPE, trial % 2, shape, clean, x));
        for (size_t i = 0; i < shape.axis; i++) {
            /* A NaN, +inf, all -inf, and all -inf but one. */
            bool hit = kind < 2 ? i == spot : kind == 2 || i != spot;
            if (hit)
                set_value_at(TYPE, x, first + i * step,
                             kind == 0   ? NAN
                             : kind == 1 ? INFINITY
                                         : -INFINITY);
            double share = kind < 3 ? NAN : hit ? 0.0 : 1.0;
            set_value_at(TYPE, clean, first + i * step, trial % 2 ? log(share) : share);
        }
        EXPECT_OK(forward(TYPE, trial % 2, shape, x, x));
        expect_same("y", TYPE, n, x, clean);
        release_buffers();
    }
}
END_TEST

/* Kernels treat a maximum of moderate size differently from a large one. */
static void *rows_at_many_heights(simdact_type type, size_t rows, size_t n) {
    static const double heights[] = {0, 3, -90, 119, -130, 126, 5000, -60000};
    void *x = new_buffer(type, rows * n);
    for (size_t row = 0; row < rows; row++) {
        double height = heights[random_below(COUNT(heights))];
        for (size_t i = 0; i < n; i++)
            set_value_at(type, x, row * n + i, height + random_between(0, 8));
    }
    return x;
}

START_TEST(rows_of_any_height) {
    const size_t lengths[] = {37, 64, 300, 4200};
    for (size_t i = 0; i < COUNT(lengths) - emulated; i++) {
        size_t n = lengths[i], rows = n > 100 ? 9 : 40;
        check_family(TYPE, (simdact_shape){rows, n, 1}, rows_at_many_heights(TYPE, rows, n),
                     random_buffer(TYPE, rows * n, -2, 2));
    }
}
END_TEST

START_TEST(a_lone_entry_gets_exactly_one) {
    enum { ROWS = 60, N = 70 };
    const size_t n = (size_t)ROWS * N;
    void *x = new_buffer(TYPE, n), *wanted = random_buffer(TYPE, n, 0, 0);
    for (size_t i = 0; i < n; i++)
        set_value_at(TYPE, x, i, -INFINITY);
    for (size_t row = 0; row < ROWS; row++) {
        size_t spot = row * N + random_below(N);
        set_value_at(TYPE, x, spot, random_between(-300, 300));
        set_value_at(TYPE, wanted, spot, 1);
    }
    EXPECT_OK(CALL(TYPE, softmax, (simdact_shape){ROWS, N, 1}, x, x));
    expect_same("y", TYPE, n, x, wanted);
}
END_TEST

START_TEST(a_row_ignores_its_neighbours) {
    for (size_t n = 1; n < 6000; n = n < 26 && !emulated ? n + 1 : 3 * n + 1) {
        size_t rows = n > 300 ? 2 : 1100 / n + (n < 26 ? 40 : 9);
        void *x = rows_at_many_heights(TYPE, rows, n), *y = new_buffer(TYPE, rows * n),
             *one = new_buffer(TYPE, n);
        EXPECT_OK(CALL(TYPE, softmax, (simdact_shape){rows, n, 1}, y, x));
        for (size_t row = 0; row < rows; row += 1 + rows / 7) {
            careful_sum total = {0, 0};
            for (size_t i = 0; i < n; i++) {
                set_value_at(TYPE, one, i, value_at(TYPE, x, row * n + i));
                add_carefully(&total, value_at(TYPE, y, row * n + i));
            }
            EXPECT_OK(CALL(TYPE, softmax, (simdact_shape){1, n, 1}, one, one));
            expect_same("a row alone", TYPE, n, one, element(TYPE, y, row * n));
            expect_near("the sum", row, (double)total.sum, 1, n == 1 ? 0 : sum_tolerance(TYPE, 1));
        }
        release_buffers();
    }
}
END_TEST

START_TEST(gradients_match_finite_differences) {
    enum { N = 24 };
    const double h = 1e-6;
    for (int trial = 0; trial < 4; trial++) {
        simdact_shape shape = trial / 2 ? (simdact_shape){2, 4, 3} : (simdact_shape){2, 12, 1};
        double *x = random_buffer(SIMDACT_F64, N, -2, 2),
               *dy = random_buffer(SIMDACT_F64, N, -2, 2);
        double y[N], dx[N], nudged[N];
        EXPECT_OK(forward(SIMDACT_F64, trial % 2, shape, y, x));
        EXPECT_OK(backward(SIMDACT_F64, trial % 2, shape, dx, y, dy));
        for (size_t i = 0; i < N; i++) {
            memcpy(nudged, x, sizeof nudged);
            nudged[i] += h;
            EXPECT_OK(forward(SIMDACT_F64, trial % 2, shape, nudged, nudged));
            double change = 0;
            for (size_t j = 0; j < N; j++)
                change += dy[j] * (nudged[j] - y[j]);
            expect_near("dx", i, dx[i], change / h, 1e-5);
        }
    }
}
END_TEST

void add_softmax_tests(TCase *tests) {
    add_typed_test(tests, rows_of_every_length);
    add_typed_test(tests, one_low_entry_anywhere_in_a_long_row);
    add_typed_test(tests, along_an_inner_axis);
    add_typed_test(tests, sums_keep_their_accuracy);
    add_typed_test(tests, a_confident_row_keeps_its_loss);
    add_typed_test(tests, special_values_spoil_only_their_row);
    add_typed_test(tests, rows_of_any_height);
    add_typed_test(tests, a_lone_entry_gets_exactly_one);
    add_typed_test(tests, a_row_ignores_its_neighbours);
    tcase_add_test(tests, gradients_match_finite_differences);
}
