/* The softmax family raises no invalid, divide-by-zero or overflow flag on finite inputs, large
 * masks included, and its results do not depend on what the stack held. */
#include "../support/scores.h"

#include <float.h>

/* Values that raise a flag, or change a result, if a kernel computes on them. */
static const uint64_t POISONS[] = {0x7F7FFFFF7F7FFFFF, 0xFF800000FF800000, 0x7FF000017F800001, 0};

static void fill_stack(uint64_t poison) {
    volatile uint64_t stack[8192];
    for (size_t i = 0; i < COUNT(stack); i++)
        stack[i] = poison;
}
static void (*volatile poison_stack)(uint64_t poison) = fill_stack; /* never inlined */

typedef enum {
    SOFTMAX,
    LOG_SOFTMAX,
    SOFTMAX_GRADIENT,
    LOG_SOFTMAX_GRADIENT,
    PRELU_GRADIENT,
    ATTENTION,
    FLASH_STEP,
    ROW_MAX,
    EXP_SUM
} family_call;

typedef struct {
    simdact_type type;
    simdact_shape shape;
    simdact_attention attention;
    const void *x, *dy;
    double m; /* for exp_sum */
} call_inputs;

/* `state` takes the outputs of the compute type. */
static simdact_status make_call(family_call call, const call_inputs *in, void *y, void *state) {
    simdact_type type = in->type, wide = compute_type_of(type);
    size_t rows = in->shape.outer, n = in->shape.axis;
    switch (call) {
    case SOFTMAX:
        return CALL(type, softmax, in->shape, y, in->x);
    case LOG_SOFTMAX:
        return CALL(type, log_softmax, in->shape, y, in->x);
    case SOFTMAX_GRADIENT:
        return CALL(type, softmax_backward, in->shape, y, in->dy, in->dy);
    case LOG_SOFTMAX_GRADIENT:
        return CALL(type, log_softmax_backward, in->shape, y, in->x, in->dy);
    case PRELU_GRADIENT:
        return CALL(type, prelu_backward, in->shape, y, state, in->dy, in->dy, in->dy);
    case ATTENTION:
        return CALL(type, attention_softmax, &in->attention, y, in->x);
    case FLASH_STEP:
        return CALL(type, flash_step, &in->attention, y, state, element(wide, state, rows),
                    element(wide, state, 2 * rows), in->x);
    case ROW_MAX:
        return CALL(type, row_max, n, state, in->x);
    default:
        return run_exp_sum(type, n, y, state, in->x, 1, in->m);
    }
}

static void expect_quiet(family_call call, const call_inputs *in) {
    simdact_type wide = compute_type_of(in->type);
    simdact_shape shape = in->shape;
    size_t n = shape.outer * shape.axis * shape.inner, states = 3 * shape.outer + shape.axis;
    void *first_y = NULL, *first_state = NULL;
    for (size_t i = 0; i < COUNT(POISONS); i++) {
        void *y = memset(new_buffer(in->type, n), 0, n * format_of(in->type)->size);
        void *state = memset(new_buffer(wide, states), 0, states * format_of(wide)->size);
        poison_stack(POISONS[i]);
        feclearexcept(FE_ALL_EXCEPT);
        simdact_status status = make_call(call, in, y, state);
        int raised = fetestexcept(TRAPPED_FLAGS);
        EXPECT_OK(status);
        EXPECT(!raised, "call %d in %s on {%d, %d, %d} raised flags %#x", call,
               format_of(in->type)->name, (int)shape.outer, (int)shape.axis, (int)shape.inner,
               raised);
        expect_same("y", in->type, n, y, first_y = first_y ? first_y : y);
        expect_same("the state", wide, states, state,
                    first_state = first_state ? first_state : state);
    }
}

/* Ordinary values, of which some or all may be the lowest that the type holds. */
static void *masked_values(simdact_type type, size_t n, double low, double high) {
    double lowest = type == SIMDACT_F64    ? -DBL_MAX
                    : type == SIMDACT_F32  ? -FLT_MAX
                    : type == SIMDACT_BF16 ? -0x1.FEp127
                                           : -65504;
    void *values = random_buffer(type, n, low, high);
    size_t one_in = random_below(4);
    for (size_t i = 0; one_in && i < n; i++) {
        if (random_below(one_in) == 0)
            set_value_at(type, values, i, lowest);
    }
    return values;
}

static void check_shape(simdact_type type, simdact_shape shape) {
    size_t n = shape.outer * shape.axis * shape.inner;
    /* In f16, log_softmax of a mask beside a positive entry truly overflows. */
    call_inputs in = {.type = type,
                      .shape = shape,
                      .x = masked_values(type, n, -150, random_below(2) ? -100 : 0),
                      .dy = random_buffer(type, n, -1, 1)};
    for (family_call call = SOFTMAX; call <= PRELU_GRADIENT; call++)
        expect_quiet(call, &in);
    expect_quiet(ROW_MAX, &in);
    in.m = -INFINITY;
    for (size_t i = 0; i < shape.axis; i++)
        in.m = fmax(in.m, value_at(type, in.x, i));
    expect_quiet(EXP_SUM, &in);
    release_buffers();
}

START_TEST(along_any_axis) {
    const simdact_shape shapes[] = {{1, 2, 3},    {3, 5, 1},   {2, 3, 1},  {1, 4201, 1},
                                    {3, 301, 1},  {1, 701, 3}, {2, 70, 9}, {1, 67, 1030},
                                    {1, 3, 1101}, {2, 9, 135}};
    for (size_t i = 0; i < COUNT(shapes) - (emulated ? 3 : 0); i++)
        check_shape(TYPE, shapes[i]);
    for (size_t trial = 0; trial < (emulated ? 10 : 200); trial++)
        check_shape(TYPE,
                    (simdact_shape){1 + random_below(20), 1 + random_below(trial % 2 ? 8 : 80),
                                    trial % 3 ? 1 + random_below(trial % 5 ? 8 : 40) : 1});
}
END_TEST

START_TEST(in_attention) {
    for (size_t trial = 0; trial < (emulated ? 20 : 300); trial++) {
        family_call call = trial / 30 % 2 != trial % 2 ? FLASH_STEP : ATTENTION;
        simdact_attention a = random_options(TYPE, columns_for_trial(trial));
        size_t n = a.rows * a.cols;
        a.x_stride = a.y_stride = a.mask_stride = a.cols;
        a.flags &= call == FLASH_STEP ? SIMDACT_ATTENTION_CAUSAL : ~0U;
        a.sink = 1;
        a.mask_scale = fmin(a.mask_scale, 1);
        a.mask = a.mask ? masked_values(a.mask_type, n, -2, 2) : NULL;
        simdact_type x_type = call == FLASH_STEP ? compute_type_of(TYPE) : TYPE;
        bool x_is_masked = !a.mask && a.softcap == 0 && a.scale > 0;
        void *x =
            x_is_masked ? masked_values(x_type, n, -900, 900) : random_buffer(x_type, n, -900, 900);
        expect_quiet(call, &(call_inputs){TYPE, {a.rows, a.cols, 1}, a, x, NULL, 0});
        release_buffers();
    }
}
END_TEST

void add_softmax_flags_tests(TCase *tests) {
    add_typed_test(tests, along_any_axis);
    add_typed_test(tests, in_attention);
}
