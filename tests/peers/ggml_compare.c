#include "ggml_compare.h"

#include <ggml-cpu.h>
#include <math.h>
#include <simdact_ggml.h>
#include <stdio.h>
#include <string.h>

typedef struct ggml_tensor tensor;

struct ggml_context *context;

/* All of a case's tensors live in one arena, so that a stray write to any of them shows. */
typedef struct {
    _Alignas(64) char bytes[4 << 20];
} arena;

static arena live, before, from_ggml, from_one_thread;
static size_t used;
static int taken_cases, declined_cases, failures;
static const int thread_counts[] = {1, 2, 3, 7};
enum { THREAD_COUNTS = sizeof thread_counts / sizeof *thread_counts };

void begin_cases(void) {
    ggml_cpu_init();
    context = ggml_init((struct ggml_init_params){sizeof live, &live, false});
}

int end_cases(void) {
    ggml_free(context);
    printf("%d nodes to take, %d to decline, %d failures\n", taken_cases, declined_cases, failures);
    return failures != 0;
}

tensor *random_tensor(enum ggml_type type, float range, int64_t cols, int64_t rows, int64_t planes,
                      int64_t batch) {
    static uint32_t state = 1;
    tensor *t = ggml_new_tensor_4d(context, type, cols, rows, planes, batch);
    for (int i = 0; i < cols * rows * planes * batch; i++) {
        state = state * 1664525 + 1013904223;
        ggml_set_f32_1d(t, i, range * ((float)(state >> 8) * 0x1p-23F - 1));
    }
    return t;
}

static void save(arena *copy) { memcpy(copy, &live, used); }
static void restore(const arena *copy) { memcpy(&live, copy, used); }
static bool is_as_in(const arena *copy) { return !memcmp(copy, &live, used); }

static size_t offset_of_element(const tensor *t, int64_t index) {
    size_t offset = (char *)t->data - live.bytes;
    for (int d = 0; d < GGML_MAX_DIMS; index /= t->ne[d++])
        offset += index % t->ne[d] * t->nb[d];
    return offset;
}

static double element_in(const arena *copy, const tensor *t, int64_t index) {
    const void *element = copy->bytes + offset_of_element(t, index);
    return t->type == GGML_TYPE_F32   ? *(const float *)element
           : t->type == GGML_TYPE_F16 ? ggml_fp16_to_fp32(*(const ggml_fp16_t *)element)
                                      : ggml_bf16_to_fp32(*(const ggml_bf16_t *)element);
}

static void check(bool holds, const char *name, const tensor *node, int threads, const char *what) {
    if (holds)
        return;
    failures++;
    printf("%s, %s %s, %d threads: %s\n", name, ggml_type_name(node->type), ggml_op_desc(node),
           threads, what);
}

/* Returns how many threads took the node. They run in turn, so shares that overlap show in place.
 */
static int run_threads(tensor *node, int threads) {
    int takers = 0;
    restore(&before);
    for (int thread = 0; thread < threads; thread++)
        takers += simdact_ggml_compute(node, thread, threads);
    return takers;
}

static bool is_near_ggml(const tensor *node, double absolute, double relative) {
    for (int64_t i = 0; i < ggml_nelements(node); i++) {
        double got = element_in(&live, node, i), wanted = element_in(&from_ggml, node, i);
        if (!(fabs(got - wanted) <= absolute + relative * fabs(wanted))) {
            printf("element %lld is %.9g, and ggml's is %.9g\n", (long long)i, got, wanted);
            return false;
        }
    }
    return true;
}

static void restore_elements(const tensor *node) {
    for (int64_t i = 0; i < ggml_nelements(node); i++) {
        size_t offset = offset_of_element(node, i);
        memcpy(live.bytes + offset, before.bytes + offset, ggml_element_size(node));
    }
}

static void start_case(tensor *node) {
    /* An earlier case may have left the right answer here. */
    if (!node->view_src && !ggml_is_empty(node))
        memset(node->data, 0xFF, ggml_nbytes(node));
    used = ggml_used_mem(context);
    save(&before);
}

void expect_taken(const char *name, tensor *node, double absolute, double relative) {
    struct ggml_cgraph *graph = ggml_new_graph_custom(context, 16, false);
    ggml_build_forward_expand(graph, node);
    start_case(node);
    bool computed = ggml_graph_compute_with_ctx(context, graph, 1) == GGML_STATUS_SUCCESS;
    check(computed, name, node, 1, "ggml failed");
    save(&from_ggml);
    for (int i = 0; i < THREAD_COUNTS; i++) {
        int threads = thread_counts[i];
        check(run_threads(node, threads) == threads, name, node, threads, "a thread declined");
        if (threads > 1) {
            check(is_as_in(&from_one_thread), name, node, threads, "differs from one thread");
            continue;
        }
        save(&from_one_thread);
        check(is_near_ggml(node, absolute, relative), name, node, 1, "differs from ggml");
        restore_elements(node);
        check(is_as_in(&before), name, node, 1, "wrote outside the node");
    }
    taken_cases++;
    ggml_reset(context);
}

void expect_declined(const char *name, tensor *node) {
    start_case(node);
    for (int i = 0; i < THREAD_COUNTS; i++) {
        int threads = thread_counts[i];
        check(run_threads(node, threads) == 0, name, node, threads, "a thread took it");
        check(is_as_in(&before), name, node, threads, "wrote something");
    }
    declined_cases++;
    ggml_reset(context);
}
