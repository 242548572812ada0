/* Bad input gets its own status, and nothing is written. */
#include "../support/harness.h"

enum { N = 8 };
static uint64_t memory[6 * N], before[6 * N];
static void *const out = memory, *const out2 = memory + N, *const in = memory + (size_t)3 * N;

#define REFUSED(status, call)                                                                      \
    do {                                                                                           \
        memset(memory, 0x3C, sizeof memory);                                                       \
        memcpy(before, memory, sizeof memory);                                                     \
        EXPECT_STATUS(SIMDACT_##status, call);                                                     \
        EXPECT(!memcmp(before, memory, sizeof memory), "%s wrote something", #call);               \
    } while (0)

static simdact_tile plain_tile(simdact_type type, size_t n, void *y, const void *x) {
    return (simdact_tile){.size = sizeof(simdact_tile),
                          .rows = 1,
                          .cols = n,
                          .y = y,
                          .x = x,
                          .y_type = type,
                          .x_type = type};
}

static simdact_attention plain_attention(size_t n) {
    return (simdact_attention){.size = sizeof(simdact_attention), .rows = 1, .cols = n, .scale = 1};
}

enum { CALLS_WITH_ACTIVATION = 7, CALLS_WITH_SECOND_INPUT = 12, CALLS = 16 };

/* Every call that maps n elements to n. Where it takes a second input, that is `z`. */
static simdact_status call_number(int which, simdact_type type, simdact_act act, size_t n, void *y,
                                  const void *x, const void *z) {
    simdact_shape shape = {1, n, 1};
    simdact_tile tile = plain_tile(type, n, y, x);
    simdact_attention attention = plain_attention(n);
    switch (which) {
    case 0:
        return CALL(type, forward, act, n, y, x);
    case 1:
        return simdact_apply_tile(act, &tile);
    case 2:
        return CALL(type, backward, act, n, y, x, z);
    case 3:
        return CALL(type, backward_from_output, act, n, y, x, z);
    case 4:
        return CALL(type, gated, act, n, y, x, z);
    case 5:
        return CALL(type, gated_backward, act, n, y, out2, x, in, z);
    case 6:
        return CALL(type, bias, act, shape, y, x, z);
    case 7:
        return CALL(type, clamped_swiglu, 1, 7, n, y, x, z);
    case 8:
        return CALL(type, prelu, shape, y, x, z);
    case 9:
        return CALL(type, prelu_backward, shape, y, NULL, x, in, z);
    case 10:
        return CALL(type, softmax_backward, shape, y, x, z);
    case 11:
        return CALL(type, log_softmax_backward, shape, y, x, z);
    case 12:
        return CALL(type, softmax, shape, y, x);
    case 13:
        return CALL(type, log_softmax, shape, y, x);
    case 14:
        return CALL(type, attention_softmax, &attention, y, x);
    default:
        return run_exp_sum(type, n, y, out2, x, 1, 0);
    }
}

START_TEST(bad_activations) {
    double huge = TYPE == SIMDACT_F64 ? INFINITY : 1e39; /* infinite once rounded */
    simdact_act bad[] = {simdact_leaky_relu(NAN),
                         simdact_leaky_relu(huge),
                         simdact_clip(1, 0),
                         simdact_clip(NAN, 0),
                         simdact_clip(0, NAN),
                         simdact_thresholded_relu(-huge),
                         simdact_hardsigmoid(1, huge),
                         simdact_hardshrink(-1),
                         simdact_softshrink(huge),
                         simdact_softplus(0),
                         simdact_swish(-1),
                         simdact_swish(1025),
                         simdact_celu(0.0009),
                         simdact_scaled_tanh(1, 0),
                         simdact_elu(-2000),
                         simdact_elu(1e-4),
                         simdact_xielu(1, -1),
                         {SIMDACT_SELU, 0, 0, 1}};
    for (int call = 0; call < CALLS_WITH_ACTIVATION; call++) {
        for (size_t i = 0; i < COUNT(bad); i++)
            REFUSED(BAD_PARAMETER, call_number(call, TYPE, bad[i], N, out, in, in));
        simdact_act past = {(simdact_kind)(simdact_count() + 1), 0, 1, 1};
        REFUSED(UNKNOWN_ACTIVATION, call_number(call, TYPE, past, N, out, in, in));
        REFUSED(UNKNOWN_ACTIVATION, call_number(call, TYPE, (simdact_act){0}, N, out, in, in));
        REFUSED(UNKNOWN_FLAG,
                call_number(call, TYPE, (simdact_act){SIMDACT_RELU, 4, 0, 0}, N, out, in, in));
        EXPECT_OK(
            call_number(call, TYPE, (simdact_act){SIMDACT_RELU, 0, NAN, NAN}, N, out, in, in));
        EXPECT_OK(call_number(call, TYPE, (simdact_act){SIMDACT_ELU, 0, 0, NAN}, N, out, in, in));
    }
    REFUSED(BAD_PARAMETER, CALL(TYPE, clamped_swiglu, 0, 7, N, out, in, in));
    REFUSED(BAD_PARAMETER, CALL(TYPE, clamped_swiglu, 1, 0, N, out, in, in));
    REFUSED(BAD_PARAMETER, run_exp_sum(TYPE, N, out, out2, in, NAN, 0));
}
END_TEST

START_TEST(slopes_that_need_the_input) {
    for (size_t index = 0; index < simdact_count(); index++) {
        if (!has_formula(activation_at(index), SLOPE_FROM_OUTPUT))
            REFUSED(NEEDS_INPUT,
                    CALL(TYPE, backward_from_output, activation_at(index), N, out, in, in));
    }
    REFUSED(NEEDS_INPUT, CALL(TYPE, backward_from_output, simdact_leaky_relu(-1), N, out, in, in));
    REFUSED(NEEDS_INPUT, CALL(TYPE, backward_from_output, simdact_elu(-1), N, out, in, in));
}
END_TEST

START_TEST(bad_buffers) {
    simdact_act relu = simdact_relu();
    void *last = element(TYPE, out, N - 1);
    for (int call = 0; call < CALLS; call++) {
        REFUSED(NULL_BUFFER, call_number(call, TYPE, relu, N, NULL, in, in));
        REFUSED(NULL_BUFFER, call_number(call, TYPE, relu, N, out, NULL, in));
        REFUSED(OUTPUT_OVERLAPS_INPUT, call_number(call, TYPE, relu, N, out, last, in));
        REFUSED(OUTPUT_OVERLAPS_INPUT, call_number(call, TYPE, relu, N, last, out, in));
        REFUSED(SHAPE_OVERFLOW, call_number(call, TYPE, relu, SIZE_MAX / 2, out, in, in));
        if (call >= 2 && call < CALLS_WITH_SECOND_INPUT) {
            REFUSED(NULL_BUFFER, call_number(call, TYPE, relu, N, out, in, NULL));
            REFUSED(OUTPUT_OVERLAPS_INPUT, call_number(call, TYPE, relu, N, out, in, last));
        }
        EXPECT_OK(call_number(call, TYPE, relu, 0, NULL, NULL, NULL));
        EXPECT_OK(call_number(call, TYPE, relu, N, element(TYPE, in, N), in, in));
    }
    simdact_shape rows = {2, 2, 1}, wraps = {SIZE_MAX / 2 + 2, 2, 1};
    REFUSED(OUTPUTS_OVERLAP, CALL(TYPE, gated_backward, relu, N, out, out, in, in, in));
    REFUSED(OUTPUTS_OVERLAP, CALL(TYPE, prelu_backward, rows, out, out, in, in, in));
    REFUSED(OUTPUTS_OVERLAP, run_exp_sum(TYPE, N, out, out, in, 1, 0));
    REFUSED(OUTPUT_OVERLAPS_INPUT, CALL(TYPE, bias, relu, rows, out, in, out));
    REFUSED(OUTPUT_OVERLAPS_INPUT, CALL(TYPE, row_max, N, in, in));
    REFUSED(NULL_BUFFER, CALL(TYPE, row_max, N, NULL, in));
    REFUSED(SHAPE_OVERFLOW, CALL(TYPE, softmax, wraps, out, in));
}
END_TEST

START_TEST(empty_shapes_succeed_and_zero_dslope) {
    EXPECT_OK(CALL(TYPE, softmax, (simdact_shape){SIZE_MAX, SIZE_MAX, 0}, NULL, NULL));
    void *dslope = new_buffer(compute_type_of(TYPE), 3);
    EXPECT_OK(CALL(TYPE, prelu_backward, (simdact_shape){0, 3, 5}, NULL, dslope, NULL, in, NULL));
    expect_same("dslope", compute_type_of(TYPE), 3, dslope, (double[3]){0});
}
END_TEST

#define TILE_REFUSED(status, ...)                                                                  \
    do {                                                                                           \
        simdact_tile t = plain_tile(SIMDACT_F32, 2, out, in);                                      \
        __VA_ARGS__;                                                                               \
        REFUSED(status, simdact_apply_tile(simdact_relu(), &t));                                   \
    } while (0)

START_TEST(bad_tiles) {
    REFUSED(NULL_BUFFER, simdact_apply_tile(simdact_relu(), NULL));
    TILE_REFUSED(BAD_STRUCT_SIZE, t.size = 0);
    TILE_REFUSED(UNKNOWN_FLAG, t.flags = 2);
    TILE_REFUSED(BAD_TYPE, t.x_type = (simdact_type)0);
    TILE_REFUSED(BAD_TYPE, t.y_type = SIMDACT_F64);
    TILE_REFUSED(BAD_TYPE, t.bias = in);
    TILE_REFUSED(BAD_LIMIT, t.up = in, t.limit = -1);
    TILE_REFUSED(BAD_UP_OFFSET, t.up = in, t.up_offset = NAN);
    TILE_REFUSED(NEEDS_UP, t.up_offset = 1);
    TILE_REFUSED(NEEDS_UP, t.rows = 2, t.y_stride = t.x_stride = 2, t.limit = 7);
    TILE_REFUSED(BAD_STRIDE, t.rows = 2, t.y_stride = 2, t.x_stride = 1);
    TILE_REFUSED(SHAPE_OVERFLOW, t.rows = 3, t.y_stride = 2, t.x_stride = SIZE_MAX / 2 + 2);
    TILE_REFUSED(OUTPUT_OVERLAPS_INPUT, t.x = out, t.x_type = SIMDACT_BF16);
    TILE_REFUSED(OUTPUT_OVERLAPS_INPUT, t.rows = t.x_stride = t.y_stride = 2, t.x = out,
                 t.y_type = SIMDACT_BF16);
    TILE_REFUSED(OUTPUT_OVERLAPS_INPUT, t.rows = t.x_stride = t.y_stride = 2, t.up = out);
    TILE_REFUSED(OUTPUT_OVERLAPS_INPUT, t.rows = 2, t.y_stride = 4, t.x = (float *)out + 2,
                 t.x_stride = 3);

    struct {
        simdact_tile tile;
        uint64_t later_field; /* which leaves no padding to be mistaken for a field */
    } grown = {plain_tile(SIMDACT_F32, 2, out, in), 1};
    grown.tile.size = sizeof grown;
    REFUSED(BAD_STRUCT_SIZE, simdact_apply_tile(simdact_relu(), &grown.tile));
    grown.later_field = 0;
    EXPECT_OK(simdact_apply_tile(simdact_relu(), &grown.tile));
}
END_TEST

#define ATTENTION_REFUSED(status, ...)                                                             \
    do {                                                                                           \
        simdact_attention a = plain_attention(2);                                                  \
        __VA_ARGS__;                                                                               \
        REFUSED(status, simdact_flash_step_f32(&a, out, state, state + 2, state + 4, in));         \
        REFUSED(status, simdact_attention_softmax_f32(&a, out, in));                               \
    } while (0)

START_TEST(bad_attention) {
    float *state = out2;
    ATTENTION_REFUSED(BAD_SCALE, a = (simdact_attention){.size = sizeof a});
    ATTENTION_REFUSED(BAD_STRUCT_SIZE, a.size = offsetof(simdact_attention, offset));
    ATTENTION_REFUSED(BAD_MASK_SCALE, a.mask_scale = -1);
    ATTENTION_REFUSED(BAD_MASK_SCALE, a.mask_scale = NAN);
    ATTENTION_REFUSED(BAD_MASK_SCALE, a.mask_scale = 1e39);
    REFUSED(NULL_BUFFER, simdact_attention_softmax_f32(NULL, out, in));
    ATTENTION_REFUSED(BAD_STRUCT_SIZE, a.size--);
    ATTENTION_REFUSED(UNKNOWN_FLAG, a.flags = 4);
    ATTENTION_REFUSED(BAD_SCALE, a.scale = 0);
    ATTENTION_REFUSED(BAD_SOFTCAP, a.softcap = -30);
    ATTENTION_REFUSED(BAD_SINK, a.flags = SIMDACT_ATTENTION_SINK, a.sink = NAN);
    ATTENTION_REFUSED(BAD_MASK_TYPE, a.mask = in);
    ATTENTION_REFUSED(BAD_STRIDE, a.rows = 2, a.y_stride = 2);
    ATTENTION_REFUSED(OUTPUT_OVERLAPS_INPUT, a.rows = a.x_stride = a.y_stride = 2, a.mask = out,
                      a.mask_type = SIMDACT_F32);
}
END_TEST

START_TEST(bad_flash_steps) {
    simdact_attention a = plain_attention(2);
    float *p = out, *state = out2, *x = in;
    REFUSED(NULL_BUFFER, simdact_flash_step_f32(NULL, p, state, state + 1, state + 2, x));
    for (int missing = 0; missing < 5; missing++) {
        float *given[] = {p, state, state + 1, state + 2, x};
        given[missing] = NULL;
        REFUSED(NULL_BUFFER,
                simdact_flash_step_f32(&a, given[0], given[1], given[2], given[3], given[4]));
    }
    for (int k = 0; k < 3; k++) {
        float *given[] = {state, state + 1, state + 2};
        given[k] = given[(k + 1) % 3];
        REFUSED(OUTPUTS_OVERLAP, simdact_flash_step_f32(&a, p, given[0], given[1], given[2], x));
        given[k] = p + 1;
        REFUSED(OUTPUTS_OVERLAP, simdact_flash_step_f32(&a, p, given[0], given[1], given[2], x));
        given[k] = x + 1;
        REFUSED(OUTPUT_OVERLAPS_INPUT,
                simdact_flash_step_f32(&a, p, given[0], given[1], given[2], x));
    }
    REFUSED(OUTPUT_OVERLAPS_INPUT,
            simdact_flash_step_bf16(&a, out, state, state + 1, state + 2, out));
    a.flags = SIMDACT_ATTENTION_SINK;
    REFUSED(BAD_SINK, simdact_flash_step_f32(&a, p, state, state + 1, state + 2, x));
    a.flags = 0;
    a.rows = SIZE_MAX / 2;
    REFUSED(SHAPE_OVERFLOW, simdact_flash_step_f32(&a, p, state, state + 1, state + 2, x));
    a.rows = 0;
    EXPECT_OK(simdact_flash_step_f32(&a, NULL, NULL, NULL, NULL, NULL));
}
END_TEST

START_TEST(bad_tables) {
    simdact_quantization good = {1, 0, 0},
                         bad[] = {{0, 0, 0}, {NAN, 0, 0}, {1, -1, 0}, {1, 256, 0}, {1, 128, 1}};
    for (size_t i = 0; i < COUNT(bad); i++) {
        REFUSED(BAD_PARAMETER, simdact_build_table(simdact_relu(), out, good, bad[i]));
        REFUSED(BAD_PARAMETER, simdact_build_table(simdact_relu(), out, bad[i], good));
    }
    REFUSED(NULL_BUFFER, simdact_build_table(simdact_relu(), NULL, good, good));
    REFUSED(NULL_BUFFER, simdact_apply_table(NULL, N, out, in));
    REFUSED(OUTPUT_OVERLAPS_INPUT, simdact_apply_table(out, N, out2, in));
}
END_TEST

void add_refusals_tests(TCase *tests) {
    add_typed_test(tests, bad_activations);
    add_typed_test(tests, slopes_that_need_the_input);
    add_typed_test(tests, bad_buffers);
    add_typed_test(tests, empty_shapes_succeed_and_zero_dslope);
    tcase_add_test(tests, bad_tiles);
    tcase_add_test(tests, bad_attention);
    tcase_add_test(tests, bad_flash_steps);
    tcase_add_test(tests, bad_tables);
}
