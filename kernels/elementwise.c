/* The element-wise calls. */
#include "checks.h"
#include "dispatch.h"

/* n elements of a job, from `at`. */
static map_job part_of(const map_job *job, size_t size, size_t at, size_t n) {
    map_job part = *job;
    part.n = n;
    part.y = (char *)job->y + at * size;
    part.x = (const char *)job->x + at * size;
    part.factor = job->factor ? (const char *)job->factor + at * size : NULL;
    part.extra = job->extra ? (const char *)job->extra + at * size : NULL;
    return part;
}

/* In place, the lines are in the cache already, so bypassing it saves nothing. */
static void run_large(map_kernel kernel, const map_job *job, size_t size) {
    enum { LINE = 64 };
    bool in_place = job->y == job->x || job->y == job->factor;
    if (in_place || (uintptr_t)job->y % size || !simdact_exceeds_cache(job->n * size)) {
        kernel(job);
        return;
    }
    size_t head = (0 - (uintptr_t)job->y) % LINE / size;
    map_job start = part_of(job, size, 0, head), rest = part_of(job, size, head, job->n - head);
    rest.bypass_cache = true;
    kernel(&start);
    kernel(&rest);
}

/* y = kernel(x), or kernel(x, factor) if `binary`. */
INLINE simdact_status run_map(map_kernel kernel, simdact_type type, simdact_act act, size_t n,
                              void *y, const void *x, const void *factor, bool binary) {
    enum { LARGE_BYTES = 1 << 20 };
    size_t size = size_of(type);
    if (RARELY(n == 0))
        return SIMDACT_OK;
    TRY(check_pair(n, size, y, x));
    if (binary)
        TRY(check_pair(n, size, y, factor));
    map_job job = {n, y, x, factor, NULL, SIZE_MAX, act.alpha, act.beta, false};
    if (RARELY(n * size > LARGE_BYTES))
        run_large(kernel, &job, size);
    else
        kernel(&job);
    return SIMDACT_OK;
}

INLINE simdact_status apply(simdact_type type, simdact_act act, size_t n, void *y, const void *x,
                            const void *up, bool gated) {
    TRY(check_activation(&act, type));
    return run_map(values_of(active_kernels(), type, act).plain, type, act, n, y, x, up, gated);
}

INLINE simdact_status backward(simdact_type type, simdact_act act, size_t n, void *dx,
                               const void *x, const void *dy) {
    TRY(check_activation(&act, type));
    return run_map(kernels_for(type)->gradient[act.kind], type, act, n, dx, x, dy, true);
}

static simdact_status backward_from_output(simdact_type type, simdact_act act, size_t n, void *dx,
                                           const void *y, const void *dy) {
    TRY(check_activation(&act, type));
    map_kernel kernel = kernels_for(type)->from_output[act.kind];
    bool sign_hidden = act.alpha < 0 && act.kind != SIMDACT_CLIP;
    if (!kernel || sign_hidden)
        return SIMDACT_NEEDS_INPUT;
    return run_map(kernel, type, act, n, dx, y, dy, true);
}

static simdact_status clamped_swiglu(simdact_type type, double alpha, double limit, size_t n,
                                     void *y, const void *gate, const void *up) {
    simdact_act act = simdact_swish(alpha);
    TRY(check_activation(&act, type));
    TRY(check_parameter(RULE_POSITIVE, type, limit));
    act.beta = limit;
    return run_map(kernels_for(type)->clamped_swiglu, type, act, n, y, gate, up, true);
}

/* One pass over memory: both gradients are taken from a block while it is in the nearest cache. */
static simdact_status gated_backward(simdact_type type, simdact_act act, size_t n, void *dgate,
                                     void *dup, const void *gate, const void *up, const void *dy) {
    size_t size = size_of(type);
    TRY(check_activation(&act, type));
    if (n == 0)
        return SIMDACT_OK;
    const void *inputs[] = {gate, up, dy};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        TRY(check_pair(n, size, dgate, inputs[i]));
        TRY(check_pair(n, size, dup, inputs[i]));
    }
    TRY(check_outputs(dense(dgate, n, size), dense(dup, n, size)));

    const kernel_set *set = active_kernels();
    map_kernel value = values_of(set, type, act).plain;
    map_kernel gradient = set->by_type[type]->gradient[act.kind];
    map_job dups = {n, dup, gate, dy, NULL, SIZE_MAX, act.alpha, act.beta, false};
    map_job dgates = {n, dgate, gate, dy, up, SIZE_MAX, act.alpha, act.beta, false};
    bool in_place = dup == gate || dup == up || dup == dy;
    _Alignas(64) char held[4096];
    size_t block = sizeof held / size;
    for (size_t at = 0; at < n; at += block) {
        size_t count = smaller(block, n - at);
        map_job first = part_of(&dups, size, at, count), second = part_of(&dgates, size, at, count);
        if (in_place)
            first.y = held;
        value(&first);
        gradient(&second);
        if (in_place)
            memcpy((char *)dup + at * size, held, count * size);
    }
    return SIMDACT_OK;
}

#define ELEMENTWISE_CALLS(suffix, T, R, type)                                                      \
    simdact_status simdact_forward_##suffix(simdact_act act, size_t n, T *y, const T *x) {         \
        return apply(type, act, n, y, x, NULL, false);                                             \
    }                                                                                              \
    simdact_status simdact_gated_##suffix(simdact_act act, size_t n, T *y, const T *gate,          \
                                          const T *up) {                                           \
        return apply(type, act, n, y, gate, up, true);                                             \
    }                                                                                              \
    simdact_status simdact_backward_##suffix(simdact_act act, size_t n, T *dx, const T *x,         \
                                             const T *dy) {                                        \
        return backward(type, act, n, dx, x, dy);                                                  \
    }                                                                                              \
    simdact_status simdact_backward_from_output_##suffix(simdact_act act, size_t n, T *dx,         \
                                                         const T *y, const T *dy) {                \
        return backward_from_output(type, act, n, dx, y, dy);                                      \
    }                                                                                              \
    simdact_status simdact_gated_backward_##suffix(simdact_act act, size_t n, T *dgate, T *dup,    \
                                                   const T *gate, const T *up, const T *dy) {      \
        return gated_backward(type, act, n, dgate, dup, gate, up, dy);                             \
    }                                                                                              \
    simdact_status simdact_clamped_swiglu_##suffix(double alpha, double limit, size_t n, T *y,     \
                                                   const T *gate, const T *up) {                   \
        return clamped_swiglu(type, alpha, limit, n, y, gate, up);                                 \
    }
ELEMENT_TYPES(ELEMENTWISE_CALLS)
