/* The softmax family's calls. */
#include "checks.h"
#include "../dispatch/dispatch.h"

static simdact_status softmax(simdact_type type, bool logarithm, simdact_shape shape, void *y,
                              const void *x) {
    size_t n = 0;
    TRY(simdact_count_shape(&n, shape, size_of(type)));
    if (n == 0)
        return SIMDACT_OK;
    TRY(check_pair(n, size_of(type), y, x));
    kernels_for(type)->softmax(shape, logarithm, y, x);
    return SIMDACT_OK;
}

static simdact_status softmax_backward(simdact_type type, bool logarithm, simdact_shape shape,
                                       void *dx, const void *y, const void *dy) {
    size_t n = 0;
    TRY(simdact_count_shape(&n, shape, size_of(type)));
    if (n == 0)
        return SIMDACT_OK;
    TRY(check_pair(n, size_of(type), dx, y));
    TRY(check_pair(n, size_of(type), dx, dy));
    kernels_for(type)->softmax_gradient(shape, logarithm, dx, y, dy);
    return SIMDACT_OK;
}

static simdact_status check_attention_options(simdact_type type, const simdact_attention *a) {
    TRY(simdact_check_struct(a, sizeof *a));
    if (a->flags & ~(uint32_t)(SIMDACT_ATTENTION_CAUSAL | SIMDACT_ATTENTION_SINK))
        return SIMDACT_UNKNOWN_FLAG;
    TRY(check_parameter(RULE_NOT_ZERO, type, a->scale));
    if (a->softcap != 0)
        TRY(check_parameter(RULE_SCALE, type, a->softcap));
    if (a->flags & SIMDACT_ATTENTION_SINK && !(as_computed(type, a->sink) < INFINITY))
        return SIMDACT_BAD_PARAMETER;
    return a->mask ? check_mixable(a->mask_type, type) : SIMDACT_OK;
}

static simdact_status attention_softmax(simdact_type type, const simdact_attention *a, void *y,
                                        const void *x) {
    TRY(check_attention_options(type, a));
    if (a->rows == 0 || a->cols == 0)
        return SIMDACT_OK;
    region output, input;
    TRY(simdact_strided(&output, y, a->rows, a->cols, a->y_stride, size_of(type)));
    TRY(simdact_strided(&input, x, a->rows, a->cols, a->x_stride, size_of(type)));
    TRY(check_input(output, input));

    const kernel_set *set = active_kernels();
    attention_job job = {.layout = *a, .y = y, .x = x};
    job.scaled_tanh = set->by_type[compute_type(type)]->value[SIMDACT_SCALED_TANH].plain;
    if (a->mask) {
        job.mask_size = size_of(a->mask_type);
        job.widen_mask = set->by_type[a->mask_type]->widen;
        size_t rows = a->mask_stride ? a->rows : 1;
        TRY(simdact_strided(&input, a->mask, rows, a->cols, a->mask_stride, job.mask_size));
        TRY(check_input(output, input));
    }
    set->by_type[type]->attention(&job);
    return SIMDACT_OK;
}

INLINE simdact_status row_max(simdact_type type, size_t n, void *max, const void *x) {
    TRY(check_count(n, size_of(type)));
    if (!max)
        return SIMDACT_NULL_BUFFER;
    if (n)
        TRY(check_input(dense(max, 1, size_of(compute_type(type))), dense(x, n, size_of(type))));
    kernels_for(type)->row_max(n, max, x);
    return SIMDACT_OK;
}

INLINE simdact_status exp_sum(simdact_type type, size_t n, void *y, void *sum, const void *x,
                              double scale, double m) {
    region total = dense(sum, 1, size_of(compute_type(type)));
    TRY(check_parameter(RULE_NOT_ZERO, type, scale));
    if (!sum)
        return SIMDACT_NULL_BUFFER;
    if (n == 0) {
        memset(sum, 0, total.width);
        return SIMDACT_OK;
    }
    TRY(check_pair(n, size_of(type), y, x));
    TRY(check_outputs(dense(y, n, size_of(type)), total));
    TRY(check_input(total, dense(x, n, size_of(type))));
    kernels_for(type)->exp_sum(n, y, sum, x, scale, m);
    return SIMDACT_OK;
}

#define SOFTMAX_PAIR(name, logarithm, suffix, T, type)                                             \
    simdact_status simdact_##name##_##suffix(simdact_shape shape, T *y, const T *x) {              \
        return softmax(type, logarithm, shape, y, x);                                              \
    }                                                                                              \
    simdact_status simdact_##name##_backward_##suffix(simdact_shape shape, T *dx, const T *y,      \
                                                      const T *dy) {                               \
        return softmax_backward(type, logarithm, shape, dx, y, dy);                                \
    }

#define SOFTMAX_CALLS(suffix, T, R, type)                                                          \
    SOFTMAX_PAIR(softmax, false, suffix, T, type)                                                  \
    SOFTMAX_PAIR(log_softmax, true, suffix, T, type)                                               \
    simdact_status simdact_attention_softmax_##suffix(const simdact_attention *attention, T *y,    \
                                                      const T *x) {                                \
        return attention_softmax(type, attention, y, x);                                           \
    }                                                                                              \
    simdact_status simdact_row_max_##suffix(size_t n, R *max, const T *x) {                        \
        return row_max(type, n, max, x);                                                           \
    }                                                                                              \
    simdact_status simdact_exp_sum_##suffix(size_t n, T *y, R *sum, const T *x, R scale, R m) {    \
        return exp_sum(type, n, y, sum, x, scale, m);                                              \
    }
ELEMENT_TYPES(SOFTMAX_CALLS)
