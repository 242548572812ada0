/* every-call [KIB]: makes every computing call on a spread of small shapes, in each type and on
 * each instruction set that the CPU has. It prints a line for each:
 *
 *     ISA CALL PART TYPES value|gradient HASH|left-out
 *
 * It fails if a call is refused for any cause but SIMDACT_NOT_BUILT, if a refused call writes, or
 * if the calls take more than KIB of stack. Under MemorySanitizer the outputs start uninitialised.
 */
#include "../support/calls.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef WITH_MEMORY_SANITIZER
#include <sanitizer/msan_interface.h>
#else
#define __msan_poison(address, size) ((void)0)   /* NOLINT: the sanitizer's name */
#define __msan_unpoison(address, size) ((void)0) /* NOLINT */
#endif

enum { MOST = 5000, MOST_ROWS = 19, PAINT = 0xA5, STACK_BYTES = 1 << 22 };

static const simdact_shape SHAPES[] = {{1, 1, 1},  {2, 3, 1},   {1, 2, 3},  {3, 7, 1},
                                       {19, 5, 1}, {2, 33, 1},  {2, 5, 37}, {3, 150, 1},
                                       {1, 70, 9}, {1, MOST, 1}};
static const char *const TYPE_NAMES[] = {"", "f32", "f64", "bf16", "f16"};
static const size_t TYPE_SIZES[] = {0, 4, 8, 2, 2};

/* The arguments of one call. y and z are outputs, and `reduced` is one in the compute type. */
typedef struct {
    simdact_type type;
    simdact_act act;
    simdact_shape shape;
    size_t n;
    void *y, *z, *reduced;
    const void *x, *u, *v, *reals; /* The last has the compute type. */
} arguments;

static simdact_type other_type(simdact_type type) {
    return type == SIMDACT_F32 ? SIMDACT_BF16 : type == SIMDACT_F64 ? type : SIMDACT_F32;
}

static simdact_status tile(arguments a, simdact_type y_type) {
    size_t cols = a.shape.axis * a.shape.inner;
    simdact_tile t = {.size = sizeof t, .rows = a.shape.outer, .cols = cols, .y = a.y, .x = a.x};
    t.y_stride = t.x_stride = t.up_stride = cols;
    t.x_type = t.bias_type = a.type;
    t.y_type = y_type;
    t.bias = a.v;
    if (a.shape.outer % 2) {
        t.up = t.up_bias = a.u;
        t.limit = 2;
    }
    return simdact_apply_tile(a.act, &t);
}

/* Rows that are odd in number have every option. */
static simdact_status norm(arguments a, simdact_type y_type) {
    size_t cols = a.shape.axis * a.shape.inner;
    simdact_norm t = {.size = sizeof t, .rows = a.shape.outer, .cols = cols, .y = a.y, .x = a.x};
    t.y_stride = t.x_stride = t.residual_stride = t.gate_stride = cols;
    t.x_type = t.residual_type = t.weight_type = a.type;
    t.y_type = y_type;
    t.weight = a.v;
    if (a.shape.outer % 2) {
        t.residual = t.bias = a.u;
        t.gate = a.shape.axis % 2 ? a.v : NULL;
        t.flags = SIMDACT_NORM_CENTERED;
    }
    return simdact_apply_norm(a.act, &t);
}

static simdact_status group_norm(arguments a, uint32_t flags) {
    size_t groups = a.shape.axis % 5 ? 1 : 5;
    return CALL(a.type, group_norm, a.act, a.shape, groups, 1e-5, flags, a.y, a.x, a.u, a.v);
}

static simdact_attention attention_of(arguments a) {
    size_t cols = a.shape.axis * a.shape.inner;
    simdact_attention t = {.size = sizeof t, .rows = a.shape.outer, .cols = cols, .scale = 0.3};
    t.y_stride = t.x_stride = t.mask_stride = cols;
    if (a.shape.outer % 2) {
        t.mask = a.u;
        t.mask_type = a.type;
        t.softcap = 30;
        t.offset = (int64_t)cols / 2;
        t.flags = SIMDACT_ATTENTION_CAUSAL;
    }
    return t;
}

static simdact_status attention(arguments a) {
    simdact_attention t = attention_of(a);
    t.flags |= t.mask ? SIMDACT_ATTENTION_SINK : 0;
    return CALL(a.type, attention_softmax, &t, a.y, a.x);
}

/* The running maximum and sum start at 0. */
static simdact_status flash_step(arguments a) {
    simdact_attention t = attention_of(a);
    double running[2][MOST_ROWS] = {{0}};
    void *max = running[0], *sum = running[1];
    return CALL(a.type, flash_step, &t, a.y, a.reduced, max, sum, a.x);
}

static simdact_status build_table(arguments a) {
    simdact_quantization bytes = {0.05, 3, 1};
    return simdact_build_table(a.act, a.y, bytes, bytes);
}

/* The call, its part (NULL for its activation's), whether it is a gradient, how many of y and z it
 * fills, how many elements of `reduced`, and how it is made. */
/* clang-format off */
#define TYPED(name, ...) CALL(a.type, name, __VA_ARGS__)
#define CALLS(X)                                                                                   \
    X(forward, NULL, 0, 1, 0, TYPED(forward, a.act, a.n, a.y, a.x))                                \
    X(backward, NULL, 1, 1, 0, TYPED(backward, a.act, a.n, a.y, a.x, a.u))                         \
    X(backward_from_output, NULL, 1, 1, 0, TYPED(backward_from_output, a.act, a.n, a.y, a.x, a.u)) \
    X(gated, NULL, 0, 1, 0, TYPED(gated, a.act, a.n, a.y, a.x, a.u))                               \
    X(gated_backward, NULL, 1, 2, 0, TYPED(gated_backward, a.act, a.n, a.y, a.z, a.x, a.u, a.v))   \
    X(bias, NULL, 0, 1, 0, TYPED(bias, a.act, a.shape, a.y, a.x, a.u))                             \
    X(apply_tile, NULL, 0, 1, 0, tile(a, a.type))                                                  \
    X(converting_tile, NULL, 0, 1, 0, tile(a, other_type(a.type)))                                 \
    X(apply_norm, NULL, 0, 1, 0, norm(a, a.type))                                                  \
    X(converting_norm, NULL, 0, 1, 0, norm(a, other_type(a.type)))                                 \
    X(group_norm, NULL, 0, 1, 0, group_norm(a, 0))                                                 \
    X(channels_last_norm, NULL, 0, 1, 0, group_norm(a, SIMDACT_NORM_CHANNELS_LAST))                \
    X(build_table, NULL, 0, 1, 0, build_table(a))                                                  \
    X(apply_table, "table", 0, 1, 0, simdact_apply_table(a.u, a.n, a.y, a.x))                      \
    X(clamped_swiglu, "clamped_swiglu", 0, 1, 0, TYPED(clamped_swiglu, 1.7, 2, a.n, a.y, a.x, a.u))\
    X(prelu, "prelu", 0, 1, 0, TYPED(prelu, a.shape, a.y, a.x, a.u))                               \
    X(prelu_backward, "prelu", 1, 1, a.shape.axis, TYPED(prelu_backward, a.shape, a.y, a.reduced, a.x, a.u, a.v)) \
    X(snake, "snake", 0, 1, 0, TYPED(snake, a.shape, a.y, a.x, a.reals, a.reals))                  \
    X(snake_backward, "snake", 1, 1, a.shape.axis, TYPED(snake_backward, a.shape, a.y, a.reduced, a.z, a.x, a.reals, a.reals, a.v)) \
    X(softmax, "softmax", 0, 1, 0, TYPED(softmax, a.shape, a.y, a.x))                              \
    X(log_softmax, "softmax", 0, 1, 0, TYPED(log_softmax, a.shape, a.y, a.x))                      \
    X(softmax_backward, "softmax", 1, 1, 0, TYPED(softmax_backward, a.shape, a.y, a.x, a.u))       \
    X(log_softmax_backward, "softmax", 1, 1, 0, TYPED(log_softmax_backward, a.shape, a.y, a.x, a.u)) \
    X(attention_softmax, "attention", 0, 1, 0, attention(a))                                       \
    X(flash_step, "attention", 0, 1, a.shape.outer, flash_step(a))                                 \
    X(row_max, "attention", 0, 0, 1, TYPED(row_max, a.n, a.reduced, a.x))                          \
    X(exp_sum, "attention", 0, 1, 1, TYPED(exp_sum, a.n, a.y, a.reduced, a.x, 0.5F, 2))
/* clang-format on */

#define DEFINE(name, part, gradient, outputs, reduced_count, call)                                 \
    static simdact_status make_##name(arguments a, size_t *count) {                                \
        *count = reduced_count;                                                                    \
        return call;                                                                               \
    }
CALLS(DEFINE)

typedef struct {
    const char *name, *part;
    bool is_gradient;
    size_t outputs;
    simdact_status (*make)(arguments, size_t *reduced_count);
} call;

#define DESCRIBE(name, part, gradient, outputs, ...) {#name, part, gradient, outputs, make_##name},
static const call EVERY_CALL[] = {CALLS(DESCRIBE)};

static double inputs[SIMDACT_F16 + 1][3][MOST], outputs[3][MOST];

/* Both signs, from 1/8 to 8 in size. The bits are made directly, so this needs no conversion. */
static void make_inputs(void) {
    static const int FRACTION_BITS[] = {0, 23, 52, 7, 10}, BIASES[] = {0, 127, 1023, 127, 15};
    uint64_t state = 1;
    for (int type = SIMDACT_F32; type <= SIMDACT_F16; type++) {
        size_t size = TYPE_SIZES[type];
        for (size_t i = 0; i < sizeof inputs[type] / size; i++) {
            state = state * 6364136223846793005U + 1442695040888963407U;
            uint64_t exponent = BIASES[type] - 3 + (state >> 40) % 6;
            uint64_t bits = (state >> 63) << (8 * size - 1) | exponent << FRACTION_BITS[type] |
                            (state << 1) >> (64 - FRACTION_BITS[type]);
            memcpy((char *)inputs[type] + i * size, &bits, size);
        }
    }
}

static void fail(const call *c, const char *why) {
    fprintf(stderr, "%s on %s: %s\n", c->name, simdact_isa_name(), why);
    exit(1);
}

static uint64_t add_to_hash(uint64_t hash, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
    return hash;
}

static void expect_untouched(const call *c) {
    __msan_unpoison(outputs, sizeof outputs);
    const uint8_t *bytes = (const uint8_t *)outputs;
    if (bytes[0] != PAINT || memcmp(bytes, bytes + 1, sizeof outputs - 1) != 0)
        fail(c, "a refused call wrote");
}

static void report(const call *c, simdact_type type, simdact_act act) {
    simdact_type y_type = strstr(c->name, "converting") ? other_type(type) : type;
    bool on_bytes = c->make == make_build_table || c->make == make_apply_table;
    size_t shapes = c->make == make_build_table ? 1 : sizeof SHAPES / sizeof *SHAPES, left_out = 0;
    uint64_t hash = 1;
    /* The activations share their loops, so one of them is enough for the longest shapes. */
    if (!c->part && shapes > 1 && act.kind != SIMDACT_GELU_ERF)
        shapes -= 3;
    if (on_bytes && type != SIMDACT_F32)
        return;
    for (size_t i = 0; i < shapes; i++) {
        simdact_shape shape = SHAPES[i];
        size_t n = shape.outer * shape.axis * shape.inner, reduced = 0;
        memset(outputs, PAINT, sizeof outputs);
        __msan_poison(outputs, sizeof outputs);
        simdact_status status =
            c->make((arguments){type, act, shape, n, outputs[0], outputs[1], outputs[2],
                                inputs[type][0], inputs[type][1], inputs[type][2],
                                inputs[type == SIMDACT_F64 ? type : SIMDACT_F32][1]},
                    &reduced);
        if (status == SIMDACT_NOT_BUILT || status == SIMDACT_NEEDS_INPUT) {
            expect_untouched(c);
            left_out++;
            continue;
        }
        if (status != SIMDACT_OK)
            fail(c, simdact_status_message(status));
        size_t bytes = c->make == make_build_table ? 256 : on_bytes ? n : n * TYPE_SIZES[y_type];
        for (size_t output = 0; output < c->outputs; output++)
            hash = add_to_hash(hash, outputs[output], bytes);
        hash = add_to_hash(hash, outputs[2], reduced * (type == SIMDACT_F64 ? 8 : 4));
    }
    if (left_out && left_out != shapes)
        fail(c, "only some shapes were refused");
    printf("%s %s%s %s%s ", simdact_isa_name(), c->name, act.flags ? ",fast" : "",
           c->part ? c->part : simdact_name(act),
           c->make == make_build_table ? ",table"
           : strstr(c->name, "_norm")  ? ",norm"
                                       : "");
    printf("%s,%s %s ", on_bytes ? "bytes" : TYPE_NAMES[type],
           on_bytes ? "bytes" : TYPE_NAMES[y_type], c->is_gradient ? "gradient" : "value");
    if (left_out)
        puts("left-out");
    else
        printf("%016llx\n", (unsigned long long)hash);
}

static void report_every_call(void) {
    for (const call *c = EVERY_CALL; c < EVERY_CALL + sizeof EVERY_CALL / sizeof *c; c++) {
        for (size_t index = 0; index < (c->part ? 1 : simdact_count()); index++) {
            simdact_act act;
            if (simdact_from_index(index, &act) != SIMDACT_OK)
                fail(c, "an activation is missing from the catalogue");
            for (simdact_type type = SIMDACT_F32; type <= SIMDACT_F16; type++)
                report(c, type, act);
            if (!c->part)
                report(c, SIMDACT_F32, simdact_fast(act));
        }
    }
}

static void *run(void *stack_top) {
    *(uintptr_t *)stack_top = (uintptr_t)__builtin_frame_address(0);
    const char *isas[] = {"scalar", "neon", "avx2", "avx512"};
    for (size_t i = 0; i < sizeof isas / sizeof *isas; i++) {
        if (simdact_set_max_isa(isas[i]) == SIMDACT_OK && strcmp(simdact_isa_name(), isas[i]) == 0)
            report_every_call();
    }
    return NULL;
}

/* The calls run on a painted stack, which then shows how deep they went. */
int main(int argc, char **argv) {
    static _Alignas(4096) uint8_t stack[STACK_BYTES];
    uintptr_t top = 0;
    pthread_attr_t attributes;
    pthread_t thread;
    make_inputs();
    memset(stack, PAINT, sizeof stack);
    if (pthread_attr_init(&attributes) || pthread_attr_setstack(&attributes, stack, sizeof stack) ||
        pthread_create(&thread, &attributes, run, &top) || pthread_join(thread, NULL))
        return 1;
    if (argc < 2)
        return 0;
    const uint8_t *deepest = stack;
    while (*deepest == PAINT)
        deepest++;
    size_t used = top - (uintptr_t)deepest;
    fprintf(stderr, "The calls took %zu bytes of stack.\n", used);
    return used > 1024 * strtoul(argv[1], NULL, 10);
}
