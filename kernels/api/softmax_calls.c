/* The softmax family's calls. */
#include "../dispatch/kernels.h"
#include "checks.h"
#include "rounding.h"

INLINE simdact_status softmax(simdact_type type, bool logarithm, simdact_shape shape, void *y,
                              const void *x) {
    TRY(check_built(PART_softmax, type));
    size_t n = 0;
    TRY(simdact_count_shape(&n, shape, size_of(type)));
    if (n == 0)
        return SIMDACT_OK;
    TRY(check_pair(n, size_of(type), y, x));
    softmax_table_for(active_isa(), type)->forward(shape, logarithm, y, x);
    return SIMDACT_OK;
}

INLINE simdact_status softmax_backward(simdact_type type, bool logarithm, simdact_shape shape,
                                       void *dx, const void *y, const void *dy) {
    TRY(check_built(PART_softmax, type));
    TRY(check_gradients_built());
    size_t n = 0;
    TRY(simdact_count_shape(&n, shape, size_of(type)));
    if (n == 0)
        return SIMDACT_OK;
    TRY(check_pair(n, size_of(type), dx, y));
    TRY(check_pair(n, size_of(type), dx, dy));
    softmax_table_for(active_isa(), type)->gradient(shape, logarithm, dx, y, dy);
    return SIMDACT_OK;
}

static simdact_status check_attention_options(simdact_type type, const simdact_attention *a) {
    TRY(simdact_check_struct(a, sizeof *a));
    if (a->flags & ~(uint32_t)(SIMDACT_ATTENTION_CAUSAL | SIMDACT_ATTENTION_SINK))
        return SIMDACT_UNKNOWN_FLAG;
    if (check_parameter(RULE_NOT_ZERO, type, a->scale))
        return SIMDACT_BAD_SCALE;
    if (a->softcap != 0 && check_parameter(RULE_SCALE, type, a->softcap))
        return SIMDACT_BAD_SOFTCAP;
    if (a->flags & SIMDACT_ATTENTION_SINK && !(as_computed(type, a->sink) < HUGE_VAL))
        return SIMDACT_BAD_SINK;
    simdact_status mask = a->mask ? check_mixable(a->mask_type, type) : SIMDACT_OK;
    return mask == SIMDACT_BAD_TYPE ? SIMDACT_BAD_MASK_TYPE : mask;
}

INLINE simdact_status attention_softmax(simdact_type type, const simdact_attention *a, void *y,
                                        const void *x) {
    TRY(check_built(PART_attention, type));
    TRY(check_attention_options(type, a));
    if (a->rows == 0 || a->cols == 0)
        return SIMDACT_OK;
    region output, input;
    TRY(simdact_strided(&output, y, a->rows, a->cols, a->y_stride, size_of(type)));
    TRY(simdact_strided(&input, x, a->rows, a->cols, a->x_stride, size_of(type)));
    TRY(check_input(output, input));

    isa_level isa = active_isa();
    attention_job job = {.layout = *a, .y = y, .x = x};
    job.scaled_tanh = value_table_for(isa, compute_type(type))->any[SIMDACT_SCALED_TANH].plain;
    if (a->mask) {
        job.mask_size = size_of(a->mask_type);
        job.widen_mask = fused_table_for(isa, a->mask_type)->widen;
        size_t rows = a->mask_stride ? a->rows : 1;
        TRY(simdact_strided(&input, a->mask, rows, a->cols, a->mask_stride, job.mask_size));
        TRY(check_input(output, input));
    }
    attention_table_for(isa, type)->softmax(&job);
    return SIMDACT_OK;
}

INLINE simdact_status row_max(simdact_type type, size_t n, void *max, const void *x) {
    TRY(check_built(PART_attention, type));
    TRY(check_count(n, size_of(type)));
    if (!max)
        return SIMDACT_NULL_BUFFER;
    if (n)
        TRY(check_input(dense(max, 1, size_of(compute_type(type))), dense(x, n, size_of(type))));
    attention_table_for(active_isa(), type)->row_max(n, max, x);
    return SIMDACT_OK;
}

INLINE simdact_status exp_sum(simdact_type type, size_t n, void *y, void *sum, const void *x,
                              double scale, double m) {
    TRY(check_built(PART_attention, type));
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
    attention_table_for(active_isa(), type)->exp_sum(n, y, sum, x, scale, m);
    return SIMDACT_OK;
}

#define SOFTMAX_PAIR(name, logarithm, suffix, T, type)                                             \
    simdact_status simdact_##name##_##suffix(simdact_shape shape, T *y, const T *x) {              \
        ROUND_TO_NEAREST(simdact_##name##_##suffix(shape, y, x));                                  \
        return softmax(type, logarithm, shape, y, x);                                              \
    }                                                                                              \
    simdact_status simdact_##name##_backward_##suffix(simdact_shape shape, T *dx, const T *y,      \
                                                      const T *dy) {                               \
        ROUND_TO_NEAREST(simdact_##name##_backward_##suffix(shape, dx, y, dy));                    \
        return softmax_backward(type, logarithm, shape, dx, y, dy);                                \
    }

#define SOFTMAX_CALLS(suffix, T, R, type)                                                          \
    SOFTMAX_PAIR(softmax, false, suffix, T, type)                                                  \
    SOFTMAX_PAIR(log_softmax, true, suffix, T, type)                                               \
    simdact_status simdact_attention_softmax_##suffix(const simdact_attention *attention, T *y,    \
                                                      const T *x) {                                \
        ROUND_TO_NEAREST(simdact_attention_softmax_##suffix(attention, y, x));                     \
        return attention_softmax(type, attention, y, x);                                           \
    }                                                                                              \
    simdact_status simdact_row_max_##suffix(size_t n, R *max, const T *x) {                        \
        return row_max(type, n, max, x);                                                           \
    }                                                                                              \
    simdact_status simdact_exp_sum_##suffix(size_t n, T *y, R *sum, const T *x, R scale, R m) {    \
        ROUND_TO_NEAREST(simdact_exp_sum_##suffix(n, y, sum, x, scale, m));                        \
        return exp_sum(type, n, y, sum, x, (double)scale, (double)m);                              \
    }
ELEMENT_TYPES(SOFTMAX_CALLS)
