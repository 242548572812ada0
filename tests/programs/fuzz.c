/* A libFuzzer target for names and argument checks. Buffers are cut from one arena, at offsets and
 * sizes that the input picks. A call may be refused, but then it must write nothing. */
#include "../support/calls.h"

#include <stdlib.h>
#include <string.h>

enum { ARENA = 1 << 15 };
static _Alignas(8) uint8_t arena[ARENA], before[ARENA];

typedef struct {
    simdact_act act;
    double numbers[4];
    int64_t offset;
    uint8_t call, types[3], flags, places[6], sizes[6];
} choices;

/* A null pointer, or one that leaves room for the largest shape below. */
static void *place(uint8_t choice) { return choice ? arena + (size_t)8 * choice : NULL; }

/* Small, or so large that every shape without a 0 overflows. */
static size_t extent(uint8_t choice) { return choice < 240 ? choice % 12 : SIZE_MAX >> choice % 2; }

/* Its buffers share a few places and strides, so that they often coincide. */
static simdact_status apply_norm(const choices *c, const simdact_tile *t) {
    simdact_norm norm = {
        .size = sizeof norm, .rows = t->rows, .cols = t->cols, .y = t->y, .x = t->x};
    norm.y_stride = norm.sum_stride = t->y_stride;
    norm.x_stride = norm.gate_stride = t->x_stride;
    norm.residual_stride = t->up_stride;
    norm.residual = t->up;
    norm.sum = place(c->places[5]);
    norm.gate = c->call & 128 ? t->up_bias : NULL;
    norm.weight = t->bias;
    norm.bias = t->up_bias;
    norm.epsilon = c->numbers[0];
    norm.weight_offset = c->numbers[1];
    norm.y_type = t->y_type;
    norm.x_type = t->x_type;
    norm.residual_type = norm.weight_type = t->bias_type;
    norm.flags = c->flags;
    return simdact_apply_norm(c->act, &norm);
}

static simdact_status make_call(const choices *c) {
    simdact_type type = (simdact_type)(1 + c->types[0] % 4);
    void *a = place(c->places[0]), *b = place(c->places[1]), *x = place(c->places[2]);
    void *z = place(c->places[3]), *w = place(c->places[4]);
    size_t n = extent(c->sizes[0]);
    simdact_shape shape = {extent(c->sizes[1]), n, extent(c->sizes[2])};
    size_t strides[] = {2 * extent(c->sizes[3]), extent(c->sizes[4]), extent(c->sizes[5])};
    simdact_type other = (simdact_type)(c->types[1] % 6), third = (simdact_type)(c->types[2] % 6);
    simdact_tile tile = {sizeof tile,   shape.outer, n,          a,     strides[1], x,
                         strides[0],    b,           strides[2], z,     w,          c->numbers[0],
                         c->numbers[1], type,        other,      third, c->flags};
    simdact_attention attention = {sizeof attention,
                                   shape.outer,
                                   n,
                                   strides[1],
                                   strides[0],
                                   c->numbers[0],
                                   c->numbers[1],
                                   c->numbers[2],
                                   z,
                                   strides[2],
                                   c->offset,
                                   shape.inner,
                                   other,
                                   c->flags,
                                   c->numbers[3]};
    attention.size -= c->call & 128 ? sizeof attention.mask_scale : 0;
    simdact_quantization quantization = {c->numbers[0], (int32_t)c->offset, c->flags};
    switch (c->call % 17) {
    case 0:
        return run_kernel((kernel_id){c->act, (direction)(c->flags % 3), type}, n, a, x, z);
    case 1:
        return CALL(type, gated_backward, c->act, n, a, b, x, z, w);
    case 2:
        return CALL(type, clamped_swiglu, c->numbers[0], c->numbers[1], n, a, x, z);
    case 3:
        return CALL(type, bias, c->act, shape, a, x, z);
    case 4:
        return CALL(type, prelu_backward, shape, a, b, x, z, w);
    case 5:
        return CALL(type, log_softmax, shape, a, x);
    case 6:
        return CALL(type, softmax_backward, shape, a, x, z);
    case 7:
        return simdact_apply_tile(c->act, &tile);
    case 8:
        return CALL(type, attention_softmax, &attention, a, x);
    case 9:
        return run_exp_sum(type, n, a, b, x, c->numbers[0], c->numbers[1]);
    case 10:
        return simdact_build_table(c->act, a, quantization, quantization);
    case 11:
        return CALL(type, flash_step, &attention, a, b, w, place(c->places[5]), x);
    case 12:
        return apply_norm(c, &tile);
    case 13:
        return CALL(type, group_norm, c->act, shape, strides[1], c->numbers[0], c->flags, a, x, z,
                    w);
    case 14:
        return CALL(type, snake, shape, a, x, z, w);
    case 15:
        return CALL(type, snake_backward, shape, a, b, place(c->places[5]), x, z, w, x);
    default:
        return CALL(type, row_max, n, a, x);
    }
}

static void try_as_name(const uint8_t *data, size_t size) {
    char *name = strndup((const char *)data, size);
    simdact_act act = {0};
    bool found = simdact_from_name(name, &act) == SIMDACT_OK;
    if (found != (simdact_forward_f32(act, 0, NULL, NULL) == SIMDACT_OK))
        abort();
    free(name);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_as_name(data, size);
    choices c = {0};
    memcpy(&c, data, size < sizeof c ? size : sizeof c);
    memset(arena, 0x3C, ARENA);
    memset(before, 0x3C, ARENA);
    if (make_call(&c) != SIMDACT_OK && memcmp(arena, before, ARENA) != 0)
        abort();
    return 0;
}
