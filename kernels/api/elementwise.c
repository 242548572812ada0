/* The element-wise calls. */
#include "../dispatch/kernels.h"
#include "checks.h"
#include "rounding.h"

/* Bypasses the cache where that helps. In place it does not: the lines are there already. */
OUTLINE simdact_status run_large(map_kernel kernel, map_job job, size_t size) {
    enum { LINE = 64 };
    bool in_place = job.y == job.x || job.y == job.factor;
    if (in_place || (uintptr_t)job.y % size || !simdact_exceeds_cache(job.n * size))
        return run_job(kernel, job);
    size_t head = (0 - (uintptr_t)job.y) % LINE / size;
    run_job(kernel, part_of(job, size, 0, head));
    job.options = MAP_BYPASSES_CACHE;
    return run_job(kernel, part_of(job, size, head, job.n - head));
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
    map_job job = {n, y, x, factor, NULL, 0, act.alpha, act.beta};
    return RARELY(n * size > LARGE_BYTES) ? run_large(kernel, job, size) : run_job(kernel, job);
}

INLINE bool is_short(simdact_type type, size_t n, void *y, const void *x) {
    return USUALLY(n - 1 < SHORT_RUN) && USUALLY(!check_pair(n, size_of(type), y, x));
}

/* The activation comes in parts, which stay in registers. */
#define FORWARD_PARAMETERS                                                                         \
    size_t n, void *y, const void *x, simdact_kind kind, uint32_t flags, double alpha, double beta

INLINE simdact_status forward_any(simdact_type type, FORWARD_PARAMETERS) {
    simdact_act act = {kind, flags, alpha, beta};
    TRY(check_activation(&act, type));
    const value_kernels *values = values_of(active_isa(), type, act);
    if (values->short_run && is_short(type, n, y, x))
        return values->short_run(n, y, x, act.alpha, act.beta);
    return run_map(values->plain, type, act, n, y, x, NULL, false);
}

/* A short run with no parameters to check needs no stack frame. `any` takes the other calls. */
INLINE simdact_status forward(simdact_status (*any)(FORWARD_PARAMETERS), simdact_type type,
                              const simdact_act *act, size_t n, void *y, const void *x) {
    isa_level isa = isa_if_chosen();
    if (is_short(type, n, y, x) && USUALLY(isa != ISA_NOT_CHOSEN) &&
        USUALLY(!check_kind_and_flags(*act)) && USUALLY(is_unit(*act)) &&
        !check_built(act->kind, type) && USUALLY(rounds_to_nearest())) {
        simdact_act unit = {act->kind, act->flags, 1, 1};
        const value_kernels *values = values_of(isa, type, unit);
        return USUALLY(values->short_run) ? values->short_run(n, y, x, 1, 1)
                                          : values->plain(n, y, x, NULL, NULL, 0, 1, 1);
    }
    return any(n, y, x, act->kind, act->flags, act->alpha, act->beta);
}

INLINE simdact_status gated(simdact_type type, simdact_act act, size_t n, void *y, const void *gate,
                            const void *up) {
    TRY(check_activation(&act, type));
    return run_map(values_of(active_isa(), type, act)->plain, type, act, n, y, gate, up, true);
}

INLINE simdact_status backward(simdact_type type, simdact_act act, size_t n, void *dx,
                               const void *x, const void *dy) {
    TRY(check_gradients_built());
    TRY(check_activation(&act, type));
    return run_map(gradient_of(active_isa(), type, act), type, act, n, dx, x, dy, true);
}

INLINE simdact_status backward_from_output(simdact_type type, simdact_act act, size_t n, void *dx,
                                           const void *y, const void *dy) {
    TRY(check_gradients_built());
    TRY(check_activation(&act, type));
    map_kernel kernel = gradient_table_for(active_isa(), type)->from_output[act.kind];
    bool sign_hidden = act.alpha < 0 && act.kind != SIMDACT_CLIP;
    if (!kernel || sign_hidden)
        return SIMDACT_NEEDS_INPUT;
    return run_map(kernel, type, act, n, dx, y, dy, true);
}

INLINE simdact_status clamped_swiglu(simdact_type type, double alpha, double limit, size_t n,
                                     void *y, const void *gate, const void *up) {
    simdact_act act = {SIMDACT_SWISH, 0, alpha, 0};
    TRY(check_built(PART_clamped_swiglu, type));
    TRY(check_parameters(&act, type));
    TRY(check_parameter(RULE_POSITIVE, type, limit));
    act.beta = limit;
    return run_map(fused_table_for(active_isa(), type)->clamped_swiglu, type, act, n, y, gate, up,
                   true);
}

/* One pass over memory: both gradients are taken from a block while it is in the nearest cache.
 * `dups` is the job for dup, and `up` its further input. `both` is a kernel for the two, or NULL.
 */
OUTLINE simdact_status run_gated_backward(map_kernel value, map_kernel gradient, reglu_kernel both,
                                          size_t size, const map_job *dups, void *dgate,
                                          const void *up) {
    size_t n = dups->n;
    if (n == 0)
        return SIMDACT_OK;
    if (n > PTRDIFF_MAX / sizeof(double))
        TRY(check_count(n, size));
    const void *inputs[] = {dups->x, up, dups->factor};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        TRY(check_input(dense(dgate, n, size), dense(inputs[i], n, size)));
        TRY(check_input(dense(dups->y, n, size), dense(inputs[i], n, size)));
    }
    TRY(check_outputs(dense(dgate, n, size), dense(dups->y, n, size)));
    if (both) {
        both(n, dgate, dups->y, dups->x, up, dups->factor);
        return SIMDACT_OK;
    }

    bool in_place = dups->y == dups->x || dups->y == up || dups->y == dups->factor;
    enum { BLOCK = 1024 };
    _Alignas(64) double held[BLOCK];
    for (size_t at = 0; at < n; at += BLOCK) {
        map_job first = part_of(*dups, size, at, smaller(BLOCK, n - at)), second = first;
        second.y = (char *)dgate + at * size;
        second.extra = (const char *)up + at * size;
        if (in_place)
            first.y = held;
        run_job(value, first);
        run_job(gradient, second);
        if (in_place)
            memcpy((char *)dups->y + at * size, held, first.n * size);
    }
    return SIMDACT_OK;
}

INLINE simdact_status gated_backward(simdact_type type, simdact_act act, size_t n, void *dgate,
                                     void *dup, const void *gate, const void *up, const void *dy) {
    TRY(check_gradients_built());
    TRY(check_activation(&act, type));
    act.flags &= ~(uint32_t)SIMDACT_FAST_F16; /* dup is a gradient too. */
    isa_level isa = active_isa();
    map_job dups = {n, dup, gate, dy, NULL, 0, act.alpha, act.beta};
    return run_gated_backward(values_of(isa, type, act)->plain, gradient_of(isa, type, act),
                              act.kind == SIMDACT_RELU ? gradient_table_for(isa, type)->reglu
                                                       : NULL,
                              size_of(type), &dups, dgate, up);
}

#define ELEMENTWISE_CALLS(suffix, T, R, type)                                                      \
    OUTLINE simdact_status forward_any_##suffix(FORWARD_PARAMETERS) {                              \
        BEGIN_TYPED_CALL(type, forward_any_##suffix(n, y, x, kind, flags, alpha, beta));           \
        return forward_any(type, n, y, x, kind, flags, alpha, beta);                               \
    }                                                                                              \
    simdact_status simdact_forward_##suffix(simdact_act act, size_t n, T *y, const T *x) {         \
        return forward(forward_any_##suffix, type, &act, n, y, x);                                 \
    }                                                                                              \
    simdact_status simdact_gated_##suffix(simdact_act act, size_t n, T *y, const T *gate,          \
                                          const T *up) {                                           \
        BEGIN_TYPED_CALL(type, simdact_gated_##suffix(act, n, y, gate, up));                       \
        return gated(type, act, n, y, gate, up);                                                   \
    }                                                                                              \
    simdact_status simdact_backward_##suffix(simdact_act act, size_t n, T *dx, const T *x,         \
                                             const T *dy) {                                        \
        BEGIN_TYPED_CALL(type, simdact_backward_##suffix(act, n, dx, x, dy));                      \
        return backward(type, act, n, dx, x, dy);                                                  \
    }                                                                                              \
    simdact_status simdact_backward_from_output_##suffix(simdact_act act, size_t n, T *dx,         \
                                                         const T *y, const T *dy) {                \
        BEGIN_TYPED_CALL(type, simdact_backward_from_output_##suffix(act, n, dx, y, dy));          \
        return backward_from_output(type, act, n, dx, y, dy);                                      \
    }                                                                                              \
    simdact_status simdact_gated_backward_##suffix(simdact_act act, size_t n, T *dgate, T *dup,    \
                                                   const T *gate, const T *up, const T *dy) {      \
        BEGIN_TYPED_CALL(type, simdact_gated_backward_##suffix(act, n, dgate, dup, gate, up, dy)); \
        return gated_backward(type, act, n, dgate, dup, gate, up, dy);                             \
    }                                                                                              \
    simdact_status simdact_clamped_swiglu_##suffix(double alpha, double limit, size_t n, T *y,     \
                                                   const T *gate, const T *up) {                   \
        BEGIN_TYPED_CALL(type, simdact_clamped_swiglu_##suffix(alpha, limit, n, y, gate, up));     \
        return clamped_swiglu(type, alpha, limit, n, y, gate, up);                                 \
    }
ELEMENT_TYPES(ELEMENTWISE_CALLS)
