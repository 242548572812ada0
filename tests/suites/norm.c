/* RMSNorm and LayerNorm over rows. */
#include "../support/norm_reference.h"

#include <errno.h>

static const size_t LENGTHS[] = {1, 2, 3, 7, 16, 33, 64, 100, 512, 577, 1024, 1025, 2500};

static size_t span(const simdact_norm *t, size_t stride) {
    return (t->rows - 1) * stride + t->cols;
}

static simdact_norm plain_norm(simdact_type type, size_t rows, size_t cols, const void *x) {
    simdact_norm t = {.size = sizeof t, .rows = rows, .cols = cols, .x = x};
    t.y = new_buffer(type, rows * cols);
    t.y_stride = t.x_stride = t.residual_stride = t.sum_stride = t.gate_stride = cols;
    t.y_type = t.x_type = t.residual_type = t.weight_type = type;
    return t;
}

static simdact_type mixed_with(simdact_type type) {
    const simdact_type others[] = {SIMDACT_F32, SIMDACT_BF16, SIMDACT_F16};
    return type == SIMDACT_F64 || random_below(3) ? type : others[random_below(3)];
}

static simdact_norm random_norm(simdact_type type) {
    size_t cols = LENGTHS[random_below(COUNT(LENGTHS))];
    simdact_norm t = {.size = sizeof t, .rows = 1 + random_below(cols > 100 ? 3 : 40)};
    t.cols = cols;
    t.x_type = type;
    t.y_type = mixed_with(type);
    t.residual_type = mixed_with(type);
    t.weight_type = mixed_with(type);
    size_t *strides[] = {&t.y_stride, &t.x_stride, &t.residual_stride, &t.sum_stride,
                         &t.gate_stride};
    for (size_t i = 0; i < COUNT(strides); i++)
        *strides[i] = cols + random_below(3);
    double mean = random_below(4) ? 0 : 9;
    t.x = random_buffer(type, span(&t, t.x_stride), mean - 3, mean + 3);
    t.y = new_buffer(t.y_type, span(&t, t.y_stride));
    if (random_below(2))
        t.residual = random_buffer(t.residual_type, span(&t, t.residual_stride), -2, 2);
    if (random_below(2))
        t.sum = new_buffer(t.residual_type, span(&t, t.sum_stride));
    if (!random_below(4))
        t.gate = random_buffer(type, span(&t, t.gate_stride), -6, 6);
    t.weight = random_below(4) ? random_buffer(t.weight_type, cols, -2, 2) : NULL;
    t.bias = random_below(2) ? random_buffer(t.weight_type, cols, -1, 1) : NULL;
    t.weight_offset = t.weight && !random_below(3);
    t.epsilon = random_below(2) ? 1e-5 : 0;
    t.flags = random_below(2) ? SIMDACT_NORM_CENTERED : 0;
    return t;
}

static simdact_act random_act(void) {
    const simdact_act acts[] = {simdact_silu(), simdact_gelu_erf(), simdact_softplus(1)};
    return random_below(2) ? simdact_identity() : acts[random_below(COUNT(acts))];
}

/* v as a separate call leaves it, in rows with no gaps. */
static void *separate_sum(const simdact_norm *t, simdact_type type) {
    void *v = new_buffer(type, t->rows * t->cols);
    for (size_t row = 0; row < t->rows; row++) {
        simdact_tile add = {.size = sizeof add, .rows = 1, .cols = t->cols, .x_type = t->x_type};
        add.y = element(type, v, row * t->cols);
        add.x = element(t->x_type, t->x, row * t->x_stride);
        add.y_type = add.bias_type = type;
        add.bias = t->residual ? element(type, t->residual, row * t->residual_stride) : NULL;
        EXPECT_OK(simdact_apply_tile(simdact_identity(), &add));
    }
    return v;
}

static void expect_norm(simdact_act act, const simdact_norm *t) {
    simdact_type type = t->residual || t->sum ? t->residual_type : t->x_type;
    const void *sum = separate_sum(t, type);
    double *v = new_buffer(SIMDACT_F64, t->cols);
    EXPECT_OK(simdact_apply_norm(act, t));
    for (size_t row = 0; row < t->rows; row++) {
        if (t->sum)
            expect_same("sum", type, t->cols, element(type, t->sum, row * t->sum_stride),
                        element(type, sum, row * t->cols));
        for (size_t i = 0; i < t->cols; i++)
            v[i] = value_at(type, sum, row * t->cols + i);
        true_statistics s = statistics_of(t->cols, v, t->epsilon, t->flags);
        for (size_t i = 0; i < t->cols; i++) {
            double weight = t->weight ? value_at(t->weight_type, t->weight, i) : 1;
            norm_steps then = {
                act, t->y_type, rounded(compute_type_of(type), weight + t->weight_offset),
                t->bias ? value_at(t->weight_type, t->bias, i) : 0,
                t->gate ? value_at(t->x_type, t->gate, row * t->gate_stride + i) : NAN};
            expect_normalized(simdact_name(act), row * t->cols + i,
                              value_at(t->y_type, t->y, row * t->y_stride + i), &s, v[i], then);
        }
        for (size_t i = t->cols; i < t->y_stride && row + 1 < t->rows; i++)
            EXPECT(*(char *)element(t->y_type, t->y, row * t->y_stride + i) == 0x7A, "a gap");
    }
}

START_TEST(every_option_holds_the_bound) {
    for (int trial = 0; trial < (emulated ? 25 : 300); trial++) {
        simdact_norm t = random_norm(TYPE);
        expect_norm(random_act(), &t);
        release_buffers();
    }
}
END_TEST

static void expect_same_rows(const char *what, const simdact_norm *got, const simdact_norm *t,
                             size_t first) {
    for (size_t row = 0; row < got->rows; row++)
        expect_same(what, t->y_type, t->cols, element(t->y_type, got->y, row * got->y_stride),
                    element(t->y_type, t->y, (first + row) * t->y_stride));
}

START_TEST(the_bits_do_not_depend_on_the_way_of_calling) {
    for (int trial = 0; trial < (emulated ? 40 : 400); trial++) {
        simdact_norm t = random_norm(TYPE), other = t;
        simdact_act act = random_act();
        EXPECT_OK(simdact_apply_norm(act, &t));

        size_t last = t.rows - 1;
        other.rows = 1;
        other.x = element(TYPE, t.x, last * t.x_stride);
        other.gate = t.gate ? element(TYPE, t.gate, last * t.gate_stride) : NULL;
        if (t.residual)
            other.residual = element(t.residual_type, t.residual, last * t.residual_stride);
        if (t.sum || t.residual)
            other.sum = t.sum && t.residual ? NULL : new_buffer(t.residual_type, t.cols);
        other.y = new_buffer(t.y_type, t.cols);
        if (t.weight && t.weight_type == t.y_type)
            other.weight = other.y = copy_of(t.y_type, t.cols, t.weight);
        EXPECT_OK(simdact_apply_norm(act, &other));
        expect_same_rows("one row alone", &other, &t, last);

        other = t;
        other.y = new_buffer(t.y_type, span(&t, t.y_stride));
        if (t.residual && !t.gate) {
            other.x = separate_sum(&t, other.x_type = t.residual_type);
            other.x_stride = t.cols;
            other.residual = other.sum = NULL;
            EXPECT_OK(simdact_apply_norm(act, &other));
            expect_same_rows("added first", &other, &t, 0);
        }

        other.x = t.x, other.x_type = TYPE, other.x_stride = t.x_stride;
        other.residual = t.residual;
        other.sum = t.residual ? (void *)t.residual : t.sum;
        other.sum_stride = t.residual ? t.residual_stride : t.sum_stride;
        if (t.y_type == TYPE) {
            other.y = (void *)(t.gate ? t.gate : t.x);
            other.y_stride = t.gate ? t.gate_stride : t.x_stride;
        }
        EXPECT_OK(simdact_apply_norm(act, &other));
        expect_same_rows("in place", &other, &t, 0);
        release_buffers();
    }
}
END_TEST

START_TEST(hard_rows_hold_the_bound) {
    const double epsilons[] = {0, 1e-5, 1e-44, 1e30};
    for (size_t k = 0; k < COUNT(LENGTHS); k += emulated ? 4 : 1) {
        size_t cols = LENGTHS[k], n = HARD_KINDS * cols;
        for (size_t variant = 0; variant < (emulated ? 4 : 2 * COUNT(epsilons)); variant++) {
            void *x = new_buffer(TYPE, n);
            for (size_t i = 0; i < n; i++)
                set_value_at(TYPE, x, i, hard_value(TYPE, i / cols, i % cols));
            simdact_norm t = plain_norm(TYPE, HARD_KINDS, cols, x);
            t.flags = variant % 2;
            t.epsilon = epsilons[variant / 2];
            errno = 0;
            EXPECT_OK(simdact_apply_norm(simdact_identity(), &t));
            EXPECT(errno == 0, "errno was set");
            expect_norm(simdact_identity(), &t);
            for (size_t i = 0; i < n; i++) {
                size_t kind = i / cols;
                if (kind == 2 || (t.flags && (kind == 1 || kind == 7 || kind == 10)))
                    expect_near("a constant row", i, value_at(TYPE, t.y, i), 0, 0);
            }
            release_buffers();
        }
    }
}
END_TEST

START_TEST(a_very_long_row_holds_the_bound) {
    size_t n = emulated ? 40003 : 1000003;
    simdact_norm t = plain_norm(TYPE, 1, n, random_buffer(TYPE, n, 0.7, 0.8));
    t.flags = _i % 2;
    expect_norm(simdact_identity(), &t);
}
END_TEST

START_TEST(nan_or_infinity_spoils_only_its_row) {
    for (size_t k = 0; k < COUNT(LENGTHS); k += emulated ? 4 : 1) {
        size_t cols = LENGTHS[k];
        void *x = random_buffer(TYPE, 5 * cols, -1, 1);
        set_value_at(TYPE, x, random_below(cols), NAN);
        set_value_at(TYPE, x, 2 * cols + random_below(cols), INFINITY);
        set_value_at(TYPE, x, 3 * cols + random_below(cols), -INFINITY);
        simdact_norm t = plain_norm(TYPE, 5, cols, x);
        for (t.flags = 0; t.flags <= SIMDACT_NORM_CENTERED; t.flags++)
            expect_norm(random_act(), &t);
        release_buffers();
    }
}
END_TEST

START_TEST(ordinary_rows_raise_no_flag) {
    for (int trial = 0; trial < (emulated ? 30 : 300); trial++) {
        simdact_norm t = random_norm(TYPE);
        for (size_t i = 0; trial % 2 && i < t.cols; i++)
            set_value_at(TYPE, (void *)t.x, i, trial % 4 == 1 ? 0 : 1234);
        simdact_act act = random_act();
        feclearexcept(FE_ALL_EXCEPT);
        EXPECT_OK(simdact_apply_norm(act, &t));
        EXPECT(!fetestexcept(TRAPPED_FLAGS), "trial %d", trial);
        release_buffers();
    }
}
END_TEST

static void expect_row(simdact_norm t, const double *wanted, double error) {
    EXPECT_OK(simdact_apply_norm(simdact_identity(), &t));
    for (size_t i = 0; i < t.cols; i++)
        expect_near("y", i, value_at(t.y_type, t.y, i), wanted[i], error);
}

static simdact_norm one_row(simdact_type type, size_t n, const double *x, uint32_t flags) {
    simdact_norm t = plain_norm(type, 1, n, buffer_of(type, n, x));
    t.flags = flags;
    t.epsilon = flags ? 1e-5 : 1e-6;
    return t;
}

START_TEST(rows_that_other_libraries_have_got_wrong) {
    expect_row(one_row(SIMDACT_F32, 4, (double[]){10000, 10000.25, 10000.5, 10000.75},
                       SIMDACT_NORM_CENTERED),
               (double[]){-1.341555, -0.447185, 0.447185, 1.341555}, 1e-6);
    const double three_four[] = {0.848528, -1.131371};
    expect_row(one_row(SIMDACT_F16, 2, (double[]){300, -400}, 0), three_four, 5e-4);
    expect_row(one_row(SIMDACT_F32, 2, (double[]){3e25, -4e25}, 0), three_four, 1e-6);
    simdact_norm t = one_row(SIMDACT_BF16, 2, (double[]){3, 4}, 0);
    t.weight = buffer_of(SIMDACT_BF16, 2, (double[]){1.5, 1.5});
    expect_row(t, (double[]){1.2734375, 1.6953125}, 0);
}
END_TEST

#define EXPECT_REFUSED(status, change)                                                             \
    do {                                                                                           \
        simdact_norm t = good;                                                                     \
        change;                                                                                    \
        EXPECT_STATUS(status, simdact_apply_norm(simdact_identity(), &t));                         \
    } while (0)

START_TEST(a_bad_norm_is_refused_and_writes_nothing) {
    void *x = random_buffer(TYPE, 9, -1, 1), *spare = new_buffer(TYPE, 9);
    const simdact_norm good = plain_norm(TYPE, 2, 4, x);
    simdact_type foreign = TYPE == SIMDACT_F64 ? SIMDACT_F32 : SIMDACT_F64;
    void *inside_y = element(TYPE, good.y, 1);
    EXPECT_STATUS(SIMDACT_NULL_BUFFER, simdact_apply_norm(simdact_identity(), NULL));
    EXPECT_STATUS(SIMDACT_UNKNOWN_ACTIVATION, simdact_apply_norm((simdact_act){0}, &good));
    EXPECT_REFUSED(SIMDACT_BAD_STRUCT_SIZE, t.size = 0);
    EXPECT_REFUSED(SIMDACT_UNKNOWN_FLAG, t.flags = SIMDACT_NORM_CHANNELS_LAST);
    EXPECT_REFUSED(SIMDACT_BAD_TYPE, t.x_type = foreign);
    EXPECT_REFUSED(SIMDACT_BAD_TYPE, (t.sum = spare, t.residual_type = foreign));
    EXPECT_REFUSED(SIMDACT_BAD_TYPE, (t.bias = spare, t.weight_type = 0));
    EXPECT_REFUSED(SIMDACT_BAD_EPSILON, t.epsilon = -1e-300);
    EXPECT_REFUSED(SIMDACT_BAD_EPSILON, t.epsilon = NAN);
    EXPECT_REFUSED(SIMDACT_BAD_EPSILON, t.epsilon = INFINITY);
    EXPECT_REFUSED(SIMDACT_BAD_WEIGHT_OFFSET, (t.weight = x, t.weight_offset = NAN));
    EXPECT_REFUSED(SIMDACT_NEEDS_WEIGHT, t.weight_offset = 1);
    EXPECT_REFUSED(SIMDACT_NULL_BUFFER, t.x = NULL);
    EXPECT_REFUSED(SIMDACT_NULL_BUFFER, t.y = NULL);
    EXPECT_REFUSED(SIMDACT_BAD_STRIDE, (t.residual = x, t.residual_stride = 0));
    EXPECT_REFUSED(SIMDACT_BAD_STRIDE, (t.sum = spare, t.sum_stride = 3));
    EXPECT_REFUSED(SIMDACT_SHAPE_OVERFLOW, t.rows = SIZE_MAX / 2);
    EXPECT_REFUSED(SIMDACT_OUTPUTS_OVERLAP, t.sum = t.y);
    EXPECT_REFUSED(SIMDACT_OUTPUT_OVERLAPS_INPUT, t.sum = element(TYPE, x, 1));
    EXPECT_REFUSED(SIMDACT_OUTPUT_OVERLAPS_INPUT, t.gate = inside_y);
    EXPECT_REFUSED(SIMDACT_OUTPUT_OVERLAPS_INPUT, t.weight = t.y);
    EXPECT_REFUSED(SIMDACT_OK, (t.rows = 0, t.x = t.y = NULL));
    expect_same("y", TYPE, 8, good.y, new_buffer(TYPE, 8));
    expect_same("sum", TYPE, 9, spare, new_buffer(TYPE, 9));
}
END_TEST

void add_norm_tests(TCase *tests) {
    add_typed_test(tests, every_option_holds_the_bound);
    add_typed_test(tests, the_bits_do_not_depend_on_the_way_of_calling);
    add_typed_test(tests, hard_rows_hold_the_bound);
    add_typed_test(tests, a_very_long_row_holds_the_bound);
    add_typed_test(tests, nan_or_infinity_spoils_only_its_row);
    add_typed_test(tests, ordinary_rows_raise_no_flag);
    add_typed_test(tests, a_bad_norm_is_refused_and_writes_nothing);
    tcase_add_test(tests, rows_that_other_libraries_have_got_wrong);
}
