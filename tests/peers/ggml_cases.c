/* The nodes that examples/ggml must take, and those that it must decline. */
#include "ggml_compare.h"

#include <ggml-cpu.h>
#include <math.h>
#include <simdact.h>
#include <stdio.h>
#include <string.h>

typedef struct ggml_tensor tensor;

#define F32 GGML_TYPE_F32
#define F16 GGML_TYPE_F16
#define BF16 GGML_TYPE_BF16
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Odd sizes leave a tail in every row and uneven shares. Six heads are no power of two. */
enum { COLS = 523, ROWS = 5, HEADS = 6, BATCH = 2, RANGE = 6, SKIPPED = 77 };

/* ---- Inputs ---- */

typedef enum { DENSE, LONG_ROWS, PADDED_ROWS, PADDED_PLANES, PERMUTED } layout;
static const char *const layout_names[] = {"dense", "fewer rows than threads", "padded rows",
                                           "padded planes", "permuted"};

static tensor *input_of_width(enum ggml_type type, layout how, int64_t cols) {
    if (how == DENSE)
        return random_tensor(type, RANGE, cols, ROWS, HEADS, BATCH);
    if (how == LONG_ROWS)
        return random_tensor(type, RANGE, 4 * cols, 2, 1, 1);
    if (how == PERMUTED) {
        tensor *t = random_tensor(type, RANGE, cols, HEADS, ROWS, BATCH);
        return ggml_permute(context, t, 0, 2, 1, 3);
    }
    tensor *t = random_tensor(type, RANGE, cols + 3, ROWS + (how == PADDED_PLANES), HEADS, BATCH);
    return ggml_view_4d(context, t, cols, ROWS, HEADS, BATCH, t->nb[1], t->nb[2], t->nb[3],
                        t->nb[0]);
}

static tensor *input(enum ggml_type type, layout how) { return input_of_width(type, how, COLS); }
static tensor *dense(void) { return input(F32, DENSE); }
static tensor *long_rows(void) { return input(F32, LONG_ROWS); }
static tensor *matrix(int64_t cols, int64_t rows) {
    return random_tensor(F32, 1, cols, rows, 1, 1);
}

/* ggml's allocator puts some nodes on their input without making them views of it. */
static tensor *placed_on(tensor *node, tensor *source, size_t offset) {
    node->data = (char *)source->data + offset;
    node->view_src = source;
    return node;
}

/* ---- Activations and gated units ---- */

/* ggml's f16 table rounds the result, and an f32 input too. An f16 input is exact, which leaves the
 * bound tight enough to tell the GELUs apart. */
static const double TABLE_ERROR = 1e-3;

/* `factor` bounds whatever multiplies the activation. */
static void expect_activation(const char *name, tensor *node, bool from_table, double factor) {
    double ulp = node->type == F32 ? 1e-6 : node->type == F16 ? 0x1p-10 : 0x1p-7;
    double table = from_table ? TABLE_ERROR : 0;
    expect_taken(name, node, (1e-6 + (node->type == F32 ? table : 0)) * factor, ulp + table);
}

static void unary_operators(void) {
    static const struct {
        enum ggml_unary_op op;
        bool has_bf16, from_table;
    } operators[] = {
        {GGML_UNARY_OP_RELU, true, false},      {GGML_UNARY_OP_HARDSIGMOID, true, false},
        {GGML_UNARY_OP_HARDSWISH, true, false}, {GGML_UNARY_OP_SIGMOID, true, false},
        {GGML_UNARY_OP_SOFTPLUS, true, false},  {GGML_UNARY_OP_TANH, true, false},
        {GGML_UNARY_OP_EXP, true, false},       {GGML_UNARY_OP_ELU, true, false},
        {GGML_UNARY_OP_SILU, false, false},     {GGML_UNARY_OP_GELU_ERF, false, false},
        {GGML_UNARY_OP_GELU, false, true},      {GGML_UNARY_OP_GELU_QUICK, false, true},
    };
    static const enum ggml_type types[] = {F32, F16, BF16};
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        enum ggml_unary_op op = operators[i].op;
        for (int t = 0; t < 2 + operators[i].has_bf16; t++) {
            for (layout how = DENSE; how <= PERMUTED; how++) {
                tensor *node = ggml_unary(context, input(types[t], how), op);
                expect_activation(layout_names[how], node, operators[i].from_table, 1);
                node = ggml_unary_inplace(context, input(types[t], how), op);
                expect_activation("in place", node, operators[i].from_table, 1);
            }
        }
    }
}

static void activations_with_parameters(enum ggml_type type, layout how) {
    const char *name = layout_names[how];
    tensor *node = ggml_xielu(context, input(type, how), -0.7F, 1.3F, 0.5F, -1e-6F);
    expect_activation(name, node, false, 1);
    expect_activation(name, ggml_leaky_relu(context, input(type, how), 0.2F, false), false, 1);
    if (type == F16)
        expect_activation(name, ggml_clamp(context, input(type, how), -1, 2.5F), false, 1);
    node = ggml_silu_back(context, input(type, how), input(type, how));
    expect_activation(name, node, false, RANGE);
}

/* Around its negative root, simdact's bound is absolute: see docs/accuracy.md. */
static void xielu_in_bf16(void) {
    tensor *node = ggml_xielu(context, input(BF16, DENSE), 0.8F, 0.1F, 0.5F, -9.98e-7F);
    expect_taken("a rounded epsilon", node, 1e-4, 0x1p-7);
}

static void gated_units(enum ggml_type type, layout how) {
    static const enum ggml_glu_op operators[] = {GGML_GLU_OP_REGLU, GGML_GLU_OP_SWIGLU,
                                                 GGML_GLU_OP_GEGLU, GGML_GLU_OP_GEGLU_ERF,
                                                 GGML_GLU_OP_GEGLU_QUICK};
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        enum ggml_glu_op op = operators[i];
        bool from_table = op == GGML_GLU_OP_GEGLU || op == GGML_GLU_OP_GEGLU_QUICK;
        tensor *up = input(type, how == PADDED_ROWS ? DENSE : how);
        tensor *node = ggml_glu_split(context, input(type, how), up, op);
        expect_activation("split", node, from_table, RANGE);
        for (int swapped = 0; swapped <= 1; swapped++) {
            node = ggml_glu(context, input_of_width(type, how, COLS + COLS), op, swapped);
            expect_activation(swapped ? "swapped" : "packed", node, from_table, RANGE);
        }
    }
}

static void clamped_swiglu(layout how) {
    tensor *node = ggml_swiglu_oai(context, input(F32, how), input(F32, how), 1.702F, 4);
    expect_activation("split", node, false, RANGE);
    node = ggml_swiglu_oai(context, input_of_width(F32, how, COLS + COLS), NULL, 0.8F, 3);
    expect_activation("packed", node, false, RANGE);
}

/* ---- Softmax ---- */

static void expect_softmax(const char *name, tensor *node) { expect_taken(name, node, 0, 1e-5); }

/* It hides a third of the keys, and has more rows than there are queries, as llama.cpp's may. */
static tensor *mask_of(enum ggml_type type, int64_t queries, int64_t heads, int64_t batch) {
    tensor *mask = random_tensor(type, RANGE, COLS, queries + 2, heads, batch);
    for (int i = 0; i < ggml_nelements(mask); i += 3)
        ggml_set_f32_1d(mask, i, -INFINITY);
    return mask;
}

static tensor *with_sinks(tensor *node) {
    ggml_soft_max_add_sinks(node, random_tensor(F32, RANGE, node->ne[2], 1, 1, 1));
    return node;
}

static void attention(enum ggml_type mask_type, int64_t queries, float max_bias, bool has_sinks) {
    static const int64_t masks[][2] = {{1, 1}, {1, BATCH}, {HEADS / 2, 1}, {HEADS, BATCH}};
    for (size_t i = 0; i < COUNT_OF(masks); i++) {
        tensor *x = random_tensor(F32, RANGE, COLS, queries, HEADS, BATCH);
        tensor *mask = mask_of(mask_type, queries, masks[i][0], masks[i][1]);
        tensor *node = i % 2 ? ggml_soft_max_ext(context, x, mask, 0.4F, max_bias)
                             : ggml_soft_max_ext_inplace(context, x, mask, 0.4F, max_bias);
        expect_softmax(max_bias > 0 ? "ALiBi" : "masked", has_sinks ? with_sinks(node) : node);
    }
}

static void softmax(void) {
    expect_softmax("plain", ggml_soft_max(context, dense()));
    expect_softmax("in place", ggml_soft_max_inplace(context, long_rows()));
    expect_softmax("a router's rows", ggml_soft_max(context, matrix(8, 1001)));
    expect_softmax("scaled", ggml_soft_max_ext(context, dense(), NULL, -0.3F, 0));
    expect_softmax("sinks alone", with_sinks(ggml_soft_max(context, dense())));
    for (int options = 0; options < 16; options++)
        attention(options & 1 ? F16 : F32, options & 2 ? 1 : ROWS, options & 4 ? 8 : 0,
                  options & 8);
}

static tensor *probabilities(tensor *t) {
    simdact_softmax_f32((simdact_shape){ggml_nrows(t), t->ne[0], 1}, t->data, t->data);
    return t;
}

static void softmax_gradients(int64_t cols, int64_t rows) {
    for (int options = 0; options < 4; options++) {
        tensor *dy = matrix(cols, rows), *y = probabilities(matrix(cols, rows));
        float scale = options & 1 ? 0.3F : 1;
        tensor *node = options & 2 ? ggml_soft_max_ext_back_inplace(context, dy, y, scale, 0)
                                   : ggml_soft_max_ext_back(context, dy, y, scale, 0);
        expect_taken("gradient", node, 1e-6 / (double)cols, 1e-5);
    }
    tensor *labels = probabilities(matrix(cols, rows));
    tensor *node = ggml_cross_entropy_loss_back(context, matrix(1, 1), matrix(cols, rows), labels);
    expect_taken("gradient", node, 2e-6 / (double)(cols * rows), 1e-5);
}

/* ---- Norms ---- */

static void expect_norm(const char *name, tensor *node) { expect_taken(name, node, 1e-6, 2e-6); }

/* The epsilons are large, so that a wrong one shows. */
static void norms(void) {
    for (layout how = DENSE; how <= PERMUTED; how++) {
        expect_norm(layout_names[how], ggml_norm(context, input(F32, how), 0.5F));
        expect_norm(layout_names[how], ggml_rms_norm(context, input(F32, how), 0.25F));
        expect_norm("in place", ggml_norm_inplace(context, input(F32, how), 0));
    }
    expect_norm("in place", ggml_rms_norm_inplace(context, dense(), 0));
    for (int groups = 1; groups <= HEADS; groups++) {
        if (HEADS % groups) {
            expect_declined("uneven groups", ggml_group_norm(context, dense(), groups, 0.5F));
            continue;
        }
        expect_norm("groups", ggml_group_norm(context, dense(), groups, 0.5F));
        expect_norm("in place", ggml_group_norm_inplace(context, dense(), groups, 0));
    }
}

/* ---- Declined nodes ---- */

static void nodes_that_gain_nothing(void) {
    expect_declined("another operator", ggml_add(context, dense(), dense()));
    expect_declined("another operator", ggml_abs(context, dense()));
    expect_declined("another operator", ggml_l2_norm(context, dense(), 1e-6F));
    expect_declined("as fast in ggml", ggml_clamp(context, dense(), -1, 1));
    expect_declined("empty", ggml_tanh(context, matrix(COLS, 0)));
    expect_declined("small", ggml_tanh(context, matrix(511, 1)));
    expect_declined("small for a close race", ggml_silu(context, matrix(2047, 1)));
    expect_declined("narrow", ggml_norm(context, matrix(191, 100), 0));
    expect_declined("narrow", ggml_rms_norm(context, matrix(31, 1000), 0));
    expect_declined("narrow", ggml_soft_max(context, matrix(3, 10000)));
    expect_declined("narrow", ggml_geglu(context, matrix(126, 1000)));
}

/* long_rows() leaves some threads without a row, and they must decline too. */
static void parameters_that_simdact_lacks(void) {
    expect_declined("beta", ggml_xielu(context, long_rows(), 1, 1, 0.25F, -1e-6F));
    expect_declined("epsilon", ggml_xielu(context, long_rows(), 1, 1, 0.5F, -0.1F));
    expect_declined("alpha", ggml_xielu(context, long_rows(), 1, -20, 0.5F, -1e-6F));
    expect_declined("crossed limits", ggml_clamp(context, input(F16, LONG_ROWS), 1, -1));
    expect_declined("limit", ggml_swiglu_oai(context, long_rows(), long_rows(), 1.702F, 0));
    expect_declined("scale", ggml_soft_max_ext(context, long_rows(), NULL, 0, 0));
    expect_declined("epsilon", ggml_rms_norm(context, long_rows(), INFINITY));
    expect_declined("ALiBi", ggml_soft_max_ext_back(context, dense(), dense(), 1, 8));
    tensor *node = with_sinks(ggml_soft_max(context, dense()));
    ggml_set_f32_1d(node->src[2], HEADS - 1, NAN);
    expect_declined("one head's sink", node);
}

static void layouts_that_simdact_lacks(void) {
    tensor *x = ggml_new_tensor_2d(context, GGML_TYPE_I32, COLS, ROWS);
    expect_declined("integers", ggml_tanh(context, x));
    expect_declined("transposed", ggml_norm(context, ggml_transpose(context, matrix(300, 300)), 0));
    expect_declined("padded", ggml_group_norm(context, input(F32, PADDED_ROWS), 2, 0));
    x = ggml_view_2d(context, dense(), COLS, 50, sizeof(float), 0);
    expect_declined("rows that overlap", ggml_tanh(context, x));

    /* Some threads' rows overlap their input, and others' do not. */
    x = ggml_view_2d(context, dense(), COLS, 30, COLS * sizeof(float), 0);
    expect_declined("a shifted output", placed_on(ggml_tanh(context, x), x, 29 * x->nb[1]));
    x = matrix(COLS + COLS, 50);
    expect_declined("on its packed input", placed_on(ggml_swiglu(context, x), x, 0));
    x = dense();
    tensor *node = ggml_cross_entropy_loss_back(context, matrix(1, 1), dense(), x);
    expect_declined("on its labels", placed_on(node, x, 0));
}

int main(void) {
    if (!strcmp(simdact_isa_name(), "scalar")) {
        puts("The example takes no node without vector kernels.");
        return SKIPPED;
    }
    begin_cases();
    unary_operators();
    for (layout how = DENSE; how <= PADDED_ROWS; how++) { /* ggml allows these no other layouts */
        activations_with_parameters(F32, how);
        activations_with_parameters(F16, how);
        gated_units(F32, how);
        gated_units(F16, how);
        clamped_swiglu(how);
    }
    xielu_in_bf16();
    softmax();
    softmax_gradients(COLS, 61);
    softmax_gradients(3001, 2);
    norms();
    nodes_that_gain_nothing();
    parameters_that_simdact_lacks();
    layouts_that_simdact_lacks();
    simdact_set_max_isa("scalar");
    expect_declined("scalar kernels", ggml_tanh(context, dense()));
    return end_cases();
}
