/* A node is first planned as a job, and then each thread computes a range of the job's rows.
 *
 * The threads cannot talk to each other, yet all must take a node or all decline it. So a plan
 * depends on the node alone, and rules out whatever could make simdact refuse only some rows. */
#include "simdact_ggml.h"

#include <float.h>
#include <math.h>
#include <simdact.h>
#include <string.h>

typedef struct ggml_tensor tensor;
typedef struct job job;

struct job {
    simdact_status (*compute)(const job *, size_t row, size_t rows);
    const tensor *node;
    size_t rows, cols;
    size_t rows_per_call; /* no call crosses a multiple of this */
    bool has_gaps;        /* between the rows of some operand */
    simdact_act act;
};

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

/* ---- What is worth taking. docs/ggml.md has the timings. ---- */

/* On fewer elements, a call's checks cost more than it gains. */
enum { SMALLEST_CALL = 512, SMALLEST_CALL_IN_A_CLOSE_RACE = 2048 };

static size_t smallest_call(const job *j) {
    simdact_kind kind = j->act.kind;
    bool ggml_has_vector_code =
        j->node->type == GGML_TYPE_F32 &&
        (kind == SIMDACT_RELU || kind == SIMDACT_LEAKY_RELU || kind == SIMDACT_SILU);
    return ggml_has_vector_code ? SMALLEST_CALL_IN_A_CLOSE_RACE : SMALLEST_CALL;
}

static size_t narrowest_row(const job *j) {
    switch (j->node->op) {
    case GGML_OP_NORM:
    case GGML_OP_GROUP_NORM:
        return 192; /* simdact sums a row again if its mean is large */
    case GGML_OP_RMS_NORM:
        return 32;
    case GGML_OP_SOFT_MAX:
        return 4;
    default:
        return j->has_gaps ? 64 : 1;
    }
}

static bool is_worthwhile(const job *j, size_t share) {
    size_t call = smaller(j->rows_per_call, share) * j->cols;
    return call >= smallest_call(j) && j->cols >= narrowest_row(j) &&
           strcmp(simdact_isa_name(), "scalar") != 0;
}

/* ---- Tensors ---- */

static float parameter(const tensor *node, int index) {
    float value;
    memcpy(&value, &node->op_params[index], sizeof value);
    return value;
}

static bool is_float(const tensor *t) {
    return t->type == GGML_TYPE_F32 || t->type == GGML_TYPE_F16 || t->type == GGML_TYPE_BF16;
}

static simdact_type type_of(const tensor *t) {
    return t->type == GGML_TYPE_F32   ? SIMDACT_F32
           : t->type == GGML_TYPE_F16 ? SIMDACT_F16
                                      : SIMDACT_BF16;
}

static size_t stride_of(const tensor *t) {
    return t->type == GGML_TYPE_F32 ? t->nb[1] / sizeof(float) : t->nb[1] / sizeof(uint16_t);
}

static bool has_one_stride(const tensor *t) {
    return t->nb[2] == t->nb[1] * t->ne[1] && t->nb[3] == t->nb[2] * t->ne[2];
}

/* Rows are counted through all of the three outer dimensions. */
static void *row_of(const tensor *t, size_t row) {
    if (has_one_stride(t))
        return (char *)t->data + row * t->nb[1];
    size_t height = t->ne[1], depth = t->ne[2], plane = row / height;
    return (char *)t->data + row % height * t->nb[1] + plane % depth * t->nb[2] +
           plane / depth * t->nb[3];
}

/* Whether simdact can take the tensor's rows: dense, apart, and a whole stride from each other. */
static bool has_plain_rows(const tensor *t) {
    size_t size = t->type == GGML_TYPE_F32 ? sizeof(float) : sizeof(uint16_t);
    return is_float(t) && t->nb[0] == size && stride_of(t) * size == t->nb[1] &&
           stride_of(t) >= (size_t)t->ne[0];
}

static bool is_dense(const tensor *t, size_t cols) {
    return has_one_stride(t) && stride_of(t) == cols;
}

static bool ends_before(const tensor *a, const tensor *b) {
    uintptr_t last = (uintptr_t)a->data;
    for (int d = 0; d < GGML_MAX_DIMS; d++)
        last += (a->ne[d] - 1) * a->nb[d];
    return last < (uintptr_t)b->data;
}

static bool are_apart(const tensor *a, const tensor *b) {
    return ends_before(a, b) || ends_before(b, a);
}

static bool are_the_same(const tensor *a, const tensor *b) {
    return a->data == b->data && !memcmp(a->ne, b->ne, sizeof a->ne) &&
           !memcmp(a->nb, b->nb, sizeof a->nb);
}

static bool can_read(const tensor *node, const tensor *input) {
    return input->type == node->type && has_plain_rows(input) &&
           (are_apart(node, input) || are_the_same(node, input));
}

/* For calls that take strides. b may be NULL. */
static bool plan_strided(job *j, const tensor *a, const tensor *b) {
    if (j->rows * j->cols < smallest_call(j))
        return false; /* A small node would feel the checks below. */
    if (!has_one_stride(j->node) || !has_one_stride(a) || (b && !has_one_stride(b)))
        j->rows_per_call = j->node->ne[1];
    j->has_gaps =
        !is_dense(j->node, j->cols) || !is_dense(a, j->cols) || (b && !is_dense(b, j->cols));
    return has_plain_rows(j->node) && can_read(j->node, a) && (!b || can_read(j->node, b));
}

/* For calls that take none, so that rows with gaps between them go one at a time. */
static bool plan_dense(job *j, const tensor *a, const tensor *b) {
    if (!plan_strided(j, a, b))
        return false;
    if (j->has_gaps)
        j->rows_per_call = 1;
    return true;
}

/* ---- Activations ---- */

static simdact_tile tile_of(const job *j, size_t row, size_t rows) {
    const tensor *y = j->node, *x = y->src[0];
    return (simdact_tile){.size = sizeof(simdact_tile),
                          .rows = rows,
                          .cols = j->cols,
                          .y = row_of(y, row),
                          .y_stride = stride_of(y),
                          .x = row_of(x, row),
                          .x_stride = stride_of(x),
                          .y_type = type_of(y),
                          .x_type = type_of(x)};
}

static simdact_status compute_activation(const job *j, size_t row, size_t rows) {
    simdact_tile tile = tile_of(j, row, rows);
    return simdact_apply_tile(j->act, &tile);
}

static bool plan_activation(job *j, simdact_act act) {
    j->compute = compute_activation;
    j->act = act;
    return plan_strided(j, j->node->src[0], NULL);
}

static simdact_act quick_gelu(void) { return simdact_swish(1.702); }

/* The node holds the effective alphas, with the negative side's first. simdact fixes the rest. */
static bool plan_xielu(job *j) {
    float alpha_n = parameter(j->node, 1), alpha_p = parameter(j->node, 2);
    float beta = parameter(j->node, 3), epsilon = parameter(j->node, 4);
    /* The tolerance admits an epsilon that was once stored in 16 bits. */
    bool is_usual = beta == 0.5F && fabsf(epsilon + 1e-6F) < 2e-8F;
    return is_usual && plan_activation(j, simdact_xielu(alpha_p, alpha_n));
}

static bool plan_unary(job *j) {
    switch (ggml_get_unary_op(j->node)) {
    case GGML_UNARY_OP_RELU:
        return plan_activation(j, simdact_relu());
    case GGML_UNARY_OP_HARDSIGMOID:
        return plan_activation(j, simdact_hardsigmoid(1.0 / 6, 0.5));
    case GGML_UNARY_OP_HARDSWISH:
        return plan_activation(j, simdact_hardswish());
    case GGML_UNARY_OP_SIGMOID:
        return plan_activation(j, simdact_sigmoid());
    case GGML_UNARY_OP_SOFTPLUS:
        return plan_activation(j, simdact_softplus(1));
    case GGML_UNARY_OP_TANH:
        return plan_activation(j, simdact_tanh());
    case GGML_UNARY_OP_EXP:
        return plan_activation(j, simdact_exp());
    case GGML_UNARY_OP_ELU:
        return plan_activation(j, simdact_elu(1));
    case GGML_UNARY_OP_SILU:
        return plan_activation(j, simdact_silu());
    case GGML_UNARY_OP_GELU:
        return plan_activation(j, simdact_gelu_tanh());
    case GGML_UNARY_OP_GELU_ERF:
        return plan_activation(j, simdact_gelu_erf());
    case GGML_UNARY_OP_GELU_QUICK:
        return plan_activation(j, quick_gelu());
    case GGML_UNARY_OP_XIELU:
        return plan_xielu(j);
    default:
        return false;
    }
}

static simdact_status compute_silu_back(const job *j, size_t row, size_t rows) {
    void *dx = row_of(j->node, row);
    const void *dy = row_of(j->node->src[0], row), *x = row_of(j->node->src[1], row);
    if (j->node->type == GGML_TYPE_F32)
        return simdact_backward_f32(simdact_silu(), rows * j->cols, dx, x, dy);
    return simdact_backward_f16(simdact_silu(), rows * j->cols, dx, x, dy);
}

static bool plan_silu_back(job *j) {
    j->compute = compute_silu_back;
    return j->node->type != GGML_TYPE_BF16 && plan_dense(j, j->node->src[0], j->node->src[1]);
}

/* ---- Gated units ---- */

/* Without a second input, each row of the first holds the gate and then up, or the reverse. */
static simdact_tile gated_tile_of(const job *j, size_t row, size_t rows) {
    simdact_tile tile = tile_of(j, row, rows);
    const tensor *up = j->node->src[1];
    if (up) {
        tile.up = row_of(up, row);
        tile.up_stride = stride_of(up);
        return tile;
    }
    const char *first = tile.x, *second = first + j->cols * j->node->nb[0];
    bool is_swapped = j->node->op_params[1];
    tile.x = is_swapped ? second : first;
    tile.up = is_swapped ? first : second;
    tile.up_stride = tile.x_stride;
    return tile;
}

static simdact_status compute_gated(const job *j, size_t row, size_t rows) {
    simdact_tile tile = gated_tile_of(j, row, rows);
    return simdact_apply_tile(j->act, &tile);
}

static bool plan_gated(job *j, simdact_act act) {
    j->compute = compute_gated;
    j->act = act;
    return plan_strided(j, j->node->src[0], j->node->src[1]);
}

static simdact_status compute_swiglu_oai(const job *j, size_t row, size_t rows) {
    simdact_tile tile = gated_tile_of(j, row, rows);
    float alpha = parameter(j->node, 2), limit = parameter(j->node, 3);
    return simdact_clamped_swiglu_f32(alpha, limit, rows * j->cols, tile.y, tile.x, tile.up);
}

static bool plan_glu(job *j) {
    switch (ggml_get_glu_op(j->node)) {
    case GGML_GLU_OP_REGLU:
        return plan_gated(j, simdact_relu());
    case GGML_GLU_OP_SWIGLU:
        return plan_gated(j, simdact_silu());
    case GGML_GLU_OP_GEGLU:
        return plan_gated(j, simdact_gelu_tanh());
    case GGML_GLU_OP_GEGLU_ERF:
        return plan_gated(j, simdact_gelu_erf());
    case GGML_GLU_OP_GEGLU_QUICK:
        return plan_gated(j, quick_gelu());
    case GGML_GLU_OP_SWIGLU_OAI:
        j->compute = compute_swiglu_oai;
        return j->node->type == GGML_TYPE_F32 && plan_dense(j, j->node->src[0], j->node->src[1]);
    default:
        return false;
    }
}

/* ---- Softmax ---- */

/* For the operators that ggml has only on contiguous f32 tensors. b may be NULL. */
static bool plan_contiguous_f32(job *j, const tensor *a, const tensor *b) {
    return j->node->type == GGML_TYPE_F32 && plan_strided(j, a, b) && !j->has_gaps;
}

static simdact_status compute_softmax(const job *j, size_t row, size_t rows) {
    return simdact_softmax_f32((simdact_shape){rows, j->cols, 1}, row_of(j->node, row),
                               row_of(j->node->src[0], row));
}

/* The slopes fall geometrically to 2^-max_bias over a power of two of heads. Any further heads
 * take the half steps between those. */
static double alibi_slope(float max_bias, size_t head, size_t heads) {
    if (!(max_bias > 0))
        return 1;
    size_t steps = 1;
    while (2 * steps <= heads)
        steps *= 2;
    float step = head < steps ? (float)head + 1 : (float)(head - steps) + 0.5F;
    return fmaxf(exp2f(-max_bias * step / (float)steps), FLT_MIN); /* simdact reads 0 as 1 */
}

static simdact_status compute_attention(const job *j, size_t row, size_t rows) {
    const tensor *y = j->node, *mask = y->src[1], *sinks = y->src[2];
    size_t queries = y->ne[1], heads = y->ne[2];
    size_t query = row % queries, head = row / queries % heads, batch = row / queries / heads;
    simdact_attention attention = {.size = sizeof attention,
                                   .rows = rows,
                                   .cols = j->cols,
                                   .y_stride = j->cols,
                                   .x_stride = j->cols,
                                   .scale = parameter(y, 0)};
    if (mask) {
        attention.mask = (const char *)mask->data + query * mask->nb[1] +
                         head % mask->ne[2] * mask->nb[2] + batch % mask->ne[3] * mask->nb[3];
        attention.mask_type = type_of(mask);
        attention.mask_stride = queries == 1 ? 0 : stride_of(mask);
        attention.mask_scale = alibi_slope(parameter(y, 1), head, heads);
    }
    if (sinks) {
        attention.flags = SIMDACT_ATTENTION_SINK;
        attention.sink = ((const float *)sinks->data)[head];
    }
    return simdact_attention_softmax_f32(&attention, row_of(y, row), row_of(y->src[0], row));
}

/* simdact would refuse a sink of NaN or +inf, but only on the thread that has its head. */
static bool can_read_sinks(const tensor *node, const tensor *sinks) {
    if (!are_apart(node, sinks))
        return false;
    for (int64_t head = 0; head < node->ne[2]; head++) {
        if (!(((const float *)sinks->data)[head] < INFINITY))
            return false;
    }
    return true;
}

static bool plan_softmax(job *j) {
    const tensor *y = j->node, *mask = y->src[1], *sinks = y->src[2];
    if (!plan_contiguous_f32(j, y->src[0], NULL) || (sinks && !can_read_sinks(y, sinks)) ||
        (mask && !(has_plain_rows(mask) && are_apart(y, mask))))
        return false;
    j->compute = mask || sinks || parameter(y, 0) != 1 ? compute_attention : compute_softmax;
    if (mask || sinks) {
        /* While decoding, each head has one row, so heads that are alike go in one call. */
        bool heads_are_alike = !sinks && mask->ne[2] == 1 && parameter(y, 1) == 0;
        j->rows_per_call = y->ne[1] == 1 && heads_are_alike ? y->ne[2] : y->ne[1];
    }
    return true;
}

/* A gradient takes a second pass, so a call gets only the rows that stay in the cache for it. */
static size_t rows_in_cache(const job *j) {
    enum { CACHED_ELEMENTS = 2048 };
    return CACHED_ELEMENTS / j->cols + 1;
}

static simdact_status compute_softmax_back(const job *j, size_t row, size_t rows) {
    float *dx = row_of(j->node, row), scale = parameter(j->node, 0);
    const float *dy = row_of(j->node->src[0], row), *y = row_of(j->node->src[1], row);
    simdact_status status =
        simdact_softmax_backward_f32((simdact_shape){rows, j->cols, 1}, dx, y, dy);
    if (status == SIMDACT_OK && scale != 1) {
        for (size_t i = 0; i < rows * j->cols; i++)
            dx[i] *= scale;
    }
    return status;
}

static bool plan_softmax_back(job *j) {
    bool has_alibi = parameter(j->node, 1) != 0;
    if (has_alibi || !plan_contiguous_f32(j, j->node->src[0], j->node->src[1]))
        return false;
    j->compute = compute_softmax_back;
    j->rows_per_call = rows_in_cache(j);
    return true;
}

static simdact_status compute_cross_entropy_back(const job *j, size_t row, size_t rows) {
    float *dx = row_of(j->node, row);
    float dloss_per_row = *(const float *)j->node->src[0]->data / (float)j->rows;
    const float *logits = row_of(j->node->src[1], row), *labels = row_of(j->node->src[2], row);
    simdact_status status = simdact_softmax_f32((simdact_shape){rows, j->cols, 1}, dx, logits);
    if (status == SIMDACT_OK) {
        for (size_t i = 0; i < rows * j->cols; i++)
            dx[i] = (dx[i] - labels[i]) * dloss_per_row;
    }
    return status;
}

static bool plan_cross_entropy_back(job *j) {
    const tensor *logits = j->node->src[1], *labels = j->node->src[2];
    if (!plan_contiguous_f32(j, logits, labels) || !are_apart(j->node, labels))
        return false;
    j->compute = compute_cross_entropy_back;
    j->rows_per_call = rows_in_cache(j);
    return true;
}

/* ---- Norms ---- */

static simdact_status compute_norm(const job *j, size_t row, size_t rows) {
    const tensor *y = j->node, *x = y->src[0];
    simdact_norm norm = {.size = sizeof norm,
                         .rows = rows,
                         .cols = j->cols,
                         .y = row_of(y, row),
                         .y_stride = stride_of(y),
                         .x = row_of(x, row),
                         .x_stride = stride_of(x),
                         .epsilon = parameter(y, 0),
                         .y_type = type_of(y),
                         .x_type = type_of(x),
                         .flags = y->op == GGML_OP_NORM ? SIMDACT_NORM_CENTERED : 0};
    return simdact_apply_norm(simdact_identity(), &norm);
}

static bool plan_norm(job *j) {
    j->compute = compute_norm;
    return plan_strided(j, j->node->src[0], NULL);
}

static simdact_status compute_group_norm(const job *j, size_t row, size_t rows) {
    float *y = (float *)j->node->data + row * j->cols;
    const float *x = (const float *)j->node->src[0]->data + row * j->cols;
    return simdact_group_norm_f32(simdact_identity(), (simdact_shape){rows, 1, j->cols}, 1,
                                  parameter(j->node, 1), 0, y, x, NULL, NULL);
}

/* Each group of each image becomes one row, so that the threads can split a single image. */
static bool plan_group_norm(job *j) {
    const tensor *y = j->node;
    int64_t groups = y->op_params[0];
    if (groups <= 0 || y->ne[2] % groups || !plan_contiguous_f32(j, y->src[0], NULL))
        return false;
    j->compute = compute_group_norm;
    j->rows = j->rows_per_call = groups * y->ne[3];
    j->cols = y->ne[0] * y->ne[1] * (y->ne[2] / groups);
    return true;
}

/* ---- The entry ---- */

static bool plan(job *j) {
    switch (j->node->op) {
    case GGML_OP_UNARY:
        return plan_unary(j);
    case GGML_OP_LEAKY_RELU:
        return plan_activation(j, simdact_leaky_relu(parameter(j->node, 0)));
    case GGML_OP_CLAMP: /* ggml's own is as fast in f32 */
        return j->node->type != GGML_TYPE_F32 &&
               plan_activation(j, simdact_clip(parameter(j->node, 0), parameter(j->node, 1)));
    case GGML_OP_SILU_BACK:
        return plan_silu_back(j);
    case GGML_OP_GLU:
        return plan_glu(j);
    case GGML_OP_SOFT_MAX:
        return plan_softmax(j);
    case GGML_OP_SOFT_MAX_BACK:
        return plan_softmax_back(j);
    case GGML_OP_CROSS_ENTROPY_LOSS_BACK:
        return plan_cross_entropy_back(j);
    case GGML_OP_NORM:
    case GGML_OP_RMS_NORM:
        return plan_norm(j);
    case GGML_OP_GROUP_NORM:
        return plan_group_norm(j);
    default:
        return false;
    }
}

/* simdact may still refuse the node's parameters, or be built without its operator. Then it refuses
 * every call alike, so a thread with no rows makes an empty call to learn of it. */
static bool compute_rows(const job *j, size_t row, size_t end) {
    if (row >= end)
        return j->compute(j, 0, 0) == SIMDACT_OK;
    for (size_t stop = row - row % j->rows_per_call; row < end; row = stop) {
        stop += j->rows_per_call;
        if (j->compute(j, row, smaller(stop, end) - row) != SIMDACT_OK)
            return false;
    }
    return true;
}

bool simdact_ggml_compute(struct ggml_tensor *node, int thread, int threads) {
    size_t rows = node->ne[1] * node->ne[2] * node->ne[3], cols = node->ne[0];
    if (rows * cols < SMALLEST_CALL)
        return false;
    job j = {.node = node, .rows = rows, .cols = cols, .rows_per_call = rows};
    if (!plan(&j))
        return false;
    size_t share = (j.rows + threads - 1) / threads, first = thread * share;
    return is_worthwhile(&j, share) && compute_rows(&j, first, smaller(first + share, j.rows));
}
