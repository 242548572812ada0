#include "../support/harness.h"

static simdact_type random_companion(simdact_type type) {
    static const simdact_type narrow[] = {SIMDACT_F32, SIMDACT_BF16, SIMDACT_F16};
    return type == SIMDACT_F64 || random_below(2) ? type : narrow[random_below(3)];
}

static size_t extent(size_t rows, size_t stride, size_t span) { return (rows - 1) * stride + span; }

/* Gate and up lie apart, in the halves of packed rows, or in pairs, in either order. */
static void lay_out_inputs(simdact_tile *t, bool gated) {
    size_t layout = gated ? random_below(3) : 0, gap = random_below(2) * random_below(9);
    size_t span = layout ? 2 * t->cols : t->cols, apart = layout == 1 ? t->cols : 1;
    bool gate_first = random_below(2);
    t->x_stride = t->up_stride = span + gap;
    void *x = random_buffer(t->x_type, extent(t->rows, t->x_stride, span), -8, 8);
    t->x = element(t->x_type, x, layout && !gate_first ? apart : 0);
    t->flags = layout == 2 ? SIMDACT_TILE_INTERLEAVED : 0;
    if (layout) {
        t->up = element(t->x_type, x, gate_first ? apart : 0);
    } else if (gated) {
        t->up_stride = random_below(4) ? t->cols + random_below(2) : 0;
        t->up = random_buffer(t->x_type, extent(t->rows, t->up_stride, t->cols), -8, 8);
    }
}

static simdact_tile random_tile(simdact_type type) {
    simdact_tile t = {.size = sizeof t, .y_type = type, .rows = 1 + random_below(3)};
    t.cols = random_below(40) ? 1 + random_below(random_below(3) ? 70 : 280) : 1100;
    if (t.cols < 20 && !random_below(4))
        t.rows += 64;
    t.x_type = random_companion(type);
    t.bias_type = random_companion(type);
    lay_out_inputs(&t, random_below(3));
    t.y_stride = t.cols + random_below(2) * 3;
    t.y = new_buffer(type, extent(t.rows, t.y_stride, t.cols));
    size_t bias_span = t.flags ? 2 * t.cols - 1 : t.cols;
    if (random_below(2))
        t.bias = random_buffer(t.bias_type, bias_span, -2, 2);
    if (t.up && random_below(2)) {
        t.up_bias = random_below(2) ? random_buffer(t.bias_type, bias_span, -2, 2) : NULL;
        t.limit = random_below(2) ? 7 : 0;
        t.up_offset = random_below(2) ? 1 : 0;
    }
    return t;
}

static double operand_at(const simdact_tile *t, const void *from, size_t row_start,
                         const void *bias, size_t column) {
    column *= t->flags ? 2 : 1;
    double added = bias ? value_at(t->bias_type, bias, column) : 0;
    double sum =
        rounded(compute_type_of(t->y_type), value_at(t->x_type, from, row_start + column) + added);
    return t->limit != 0 ? fmin(sum, t->limit) : sum;
}

static void expect_tile(simdact_act act, const simdact_tile *t) {
    uint64_t untouched = bits_at(t->y_type, new_buffer(t->y_type, 1), 0);
    for (size_t i = 0; i < extent(t->rows, t->y_stride, t->cols); i++) {
        size_t row = i / t->y_stride, column = i % t->y_stride;
        if (column >= t->cols) {
            EXPECT(bits_at(t->y_type, t->y, i) == untouched, "wrote between rows");
            continue;
        }
        double up = t->up ? operand_at(t, t->up, row * t->up_stride, t->up_bias, column) : 1;
        up = rounded(compute_type_of(t->y_type),
                     (t->limit != 0 ? fmax(up, -t->limit) : up) + t->up_offset);
        expect_product("a tile", (kernel_id){act, VALUE, t->y_type},
                       operand_at(t, t->x, row * t->x_stride, t->bias, column), up,
                       value_at(t->y_type, t->y, i));
    }
}

START_TEST(random_tiles_hold_their_bounds) {
    for (size_t trial = 0; trial < (emulated ? 160 : 3000); trial++) {
        /* Engines fuse these most, so they have kernels of their own. */
        simdact_act common[] = {simdact_relu(), simdact_silu(), simdact_swish(1.702),
                                simdact_gelu_erf(), simdact_gelu_tanh()};
        simdact_act act = trial % 2 ? activation_at(trial / 2 % simdact_count())
                                    : common[random_below(COUNT(common))];
        act.flags = (uint32_t)random_below(2);
        simdact_tile tile = random_tile(TYPE);
        EXPECT_OK(simdact_apply_tile(act, &tile));
        expect_tile(act, &tile);
        release_buffers();
    }
}
END_TEST

START_TEST(the_output_may_be_either_half_of_packed_rows) {
    const size_t rows = 3, cols = 70;
    for (size_t trial = 0; trial < 4; trial++) {
        void *packed = random_buffer(TYPE, rows * 2 * cols, -4, 4),
             *wanted = new_buffer(TYPE, rows * cols);
        simdact_tile t = {.size = sizeof t,
                          .rows = rows,
                          .cols = cols,
                          .y = wanted,
                          .y_stride = cols,
                          .x = packed,
                          .x_stride = 2 * cols,
                          .up = element(TYPE, packed, cols),
                          .up_stride = 2 * cols,
                          .y_type = TYPE,
                          .x_type = TYPE,
                          .limit = trial < 2 ? 0 : 3};
        EXPECT_OK(simdact_apply_tile(simdact_silu(), &t));
        t.y = element(TYPE, packed, trial % 2 * cols);
        t.y_stride = 2 * cols;
        EXPECT_OK(simdact_apply_tile(simdact_silu(), &t));
        for (size_t row = 0; row < rows; row++)
            expect_same("a row", TYPE, cols, element(TYPE, t.y, row * 2 * cols),
                        element(TYPE, wanted, row * cols));
    }
}
END_TEST

START_TEST(a_tile_narrows_in_place) {
    for (size_t trial = 0; trial < 4 * simdact_count(); trial++) {
        simdact_act act = activation_at(trial / 4);
        size_t rows = 1 + random_below(3), cols = 1 + random_below(trial % 7 ? 200 : 1300),
               stride = cols + random_below(2);
        void *x = random_buffer(SIMDACT_F32, rows * stride, -4, 4);
        simdact_tile t = {.size = sizeof t,
                          .rows = rows,
                          .cols = cols,
                          .y_type = trial % 2 ? SIMDACT_BF16 : SIMDACT_F16,
                          .y = new_buffer(SIMDACT_F16, rows * 2 * stride),
                          .y_stride = 2 * stride,
                          .x = x,
                          .x_stride = stride,
                          .x_type = SIMDACT_F32,
                          .bias_type = SIMDACT_F32};
        if (trial & 2)
            t.bias = t.up = random_buffer(SIMDACT_F32, cols, -2, 2);
        EXPECT_OK(simdact_apply_tile(act, &t));
        expect_tile(act, &t);
        const void *apart = t.y;
        t.y = x;
        EXPECT_OK(simdact_apply_tile(act, &t));
        for (size_t at = 0; at < rows * t.y_stride; at += t.y_stride)
            expect_same(simdact_name(act), t.y_type, cols, element(t.y_type, x, at),
                        element(t.y_type, apart, at));
        release_buffers();
    }
}
END_TEST

/* f16's own kernels may end a tail where only a factor beyond f16's range would show it. */
START_TEST(a_wide_factor_lifts_a_tail_into_f16) {
    simdact_act acts[] = {simdact_gelu_erf(), simdact_gelu_tanh(), simdact_silu(),
                          simdact_sigmoid()};
    for (size_t i = 0; i < COUNT(acts); i++) {
        float x = i < 2 ? -9 : -76, up = i < 2 ? 1e22F : 1e33F;
        simdact_tile t = {.size = sizeof t,
                          .rows = 1,
                          .cols = 1,
                          .y = new_buffer(SIMDACT_F16, 1),
                          .y_stride = 1,
                          .x = &x,
                          .up = &up,
                          .y_type = SIMDACT_F16,
                          .x_type = SIMDACT_F32};
        EXPECT_OK(simdact_apply_tile(acts[i], &t));
        expect_tile(acts[i], &t);
    }
}
END_TEST

void add_tile_tests(TCase *tests) {
    tcase_add_test(tests, a_tile_narrows_in_place);
    tcase_add_test(tests, a_wide_factor_lifts_a_tail_into_f16);
    add_typed_test(tests, random_tiles_hold_their_bounds);
    add_typed_test(tests, the_output_may_be_either_half_of_packed_rows);
}
