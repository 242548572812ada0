/* The softmax family's calls. */
#include "../dispatch/kernels.h"
#include "checks.h"
#include "rounding.h"

INLINE simdact_status softmax(simdact_type type, bool logarithm, simdact_shape shape, void *y,
                              const void *x) {
    TRY(check_built(PART_softmax, type));
    size_t n = 0;
    TRY(count_shape(&n, shape, size_of(type)));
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
    TRY(count_shape(&n, shape, size_of(type)));
    if (n == 0)
        return SIMDACT_OK;
    TRY(check_pair(n, size_of(type), dx, y));
    TRY(check_pair(n, size_of(type), dx, dy));
    softmax_table_for(active_isa(), type)->gradient(shape, logarithm, dx, y, dy);
    return SIMDACT_OK;
}

static simdact_status read_attention(simdact_type type, simdact_attention *a,
                                     const simdact_attention *given) {
    static const size_t earlier_sizes[] = {offsetof(simdact_attention, mask_scale), 0};
    TRY(simdact_read_struct(a, given, sizeof *a, earlier_sizes));
    if (a->flags & ~(uint32_t)(SIMDACT_ATTENTION_CAUSAL | SIMDACT_ATTENTION_SINK))
        return SIMDACT_UNKNOWN_FLAG;
    if (check_parameter(RULE_NOT_ZERO, type, a->scale))
        return SIMDACT_BAD_SCALE;
    if (a->softcap != 0 && check_parameter(RULE_SCALE, type, a->softcap))
        return SIMDACT_BAD_SOFTCAP;
    if (a->flags & SIMDACT_ATTENTION_SINK && !(as_computed(type, a->sink) < HUGE_VAL))
        return SIMDACT_BAD_SINK;
    if (a->mask_scale < 0 || check_parameter(RULE_FINITE, type, a->mask_scale))
        return SIMDACT_BAD_MASK_SCALE;
    if (a->mask_scale == 0)
        a->mask_scale = 1;
    else if (type != SIMDACT_F64 && a->mask_scale < (double)FLT_MIN)
        a->mask_scale = (double)FLT_MIN; /* Rounded to 0, it would turn a mask of -inf into NaN. */
    simdact_status mask = a->mask ? check_mixable(a->mask_type, type) : SIMDACT_OK;
    return mask == SIMDACT_BAD_TYPE ? SIMDACT_BAD_MASK_TYPE : mask;
}

/* Checks y, x and the mask, which are not empty, against each other and against a flash step's
 * state. */
static simdact_status check_attention_buffers(const attention_job *job, simdact_type y_type,
                                              simdact_type x_type, const region *state,
                                              size_t states) {
    const simdact_attention *a = &job->layout;
    region y, inputs[2];
    TRY(simdact_strided(&y, job->y, a->rows, a->cols, a->y_stride, size_of(y_type)));
    TRY(simdact_strided(&inputs[0], job->x, a->rows, a->cols, a->x_stride, size_of(x_type)));
    if (a->mask)
        TRY(simdact_strided(&inputs[1], a->mask, a->mask_stride ? a->rows : 1, a->cols,
                            a->mask_stride, size_of(a->mask_type)));
    for (size_t i = 0; i < (a->mask ? 2 : 1); i++) {
        TRY(check_input(y, inputs[i]));
        for (size_t k = 0; k < states; k++) {
            if (overlap(state[k], inputs[i]))
                return SIMDACT_OUTPUT_OVERLAPS_INPUT;
        }
    }
    for (size_t k = 0; k < states; k++)
        TRY(check_outputs(y, state[k]));
    return SIMDACT_OK;
}

/* Adds the kernels of other types that the job needs, and returns the table that runs it. */
INLINE const attention_table *kernels_for(attention_job *job, simdact_type type) {
    const simdact_attention *a = &job->layout;
    isa_level isa = active_isa();
    simdact_type mask_type = a->mask ? a->mask_type : type;
    job->mask_size = size_of(mask_type);
    job->gather = attention_table_for(isa, mask_type)->gather;
    job->scaled_tanh = value_table_for(isa, compute_type(type))->any[SIMDACT_SCALED_TANH].plain;
    return attention_table_for(isa, type);
}

INLINE simdact_status attention_softmax(simdact_type type, const simdact_attention *given, void *y,
                                        const void *x) {
    TRY(check_built(PART_attention, type));
    attention_job job;
    TRY(read_attention(type, &job.layout, given));
    if (job.layout.rows == 0 || job.layout.cols == 0)
        return SIMDACT_OK;
    job.y = y;
    job.x = x;
    job.state = (flash_state){NULL, NULL, NULL};
    TRY(check_attention_buffers(&job, type, type, NULL, 0));
    kernels_for(&job, type)->softmax(&job);
    return SIMDACT_OK;
}

static simdact_status check_flash_step(simdact_type type, attention_job *job) {
    simdact_attention *a = &job->layout;
    size_t size = size_of(compute_type(type));
    TRY(check_count(a->rows, size));
    const region state[] = {dense(job->state.rescale, a->rows, size),
                            dense(job->state.max, a->rows, size),
                            dense(job->state.sum, a->rows, size)};
    for (size_t k = 0; k < COUNT_OF(state); k++)
        TRY(check_outputs(state[k], state[(k + 1) % COUNT_OF(state)]));
    if (a->cols)
        return check_attention_buffers(job, type, compute_type(type), state, COUNT_OF(state));
    /* A block with no columns still has a rescale. Its other buffers may be NULL. */
    job->x = job->y = job->state.rescale;
    a->mask = NULL;
    a->x_stride = a->y_stride = 0;
    return SIMDACT_OK;
}

INLINE simdact_status flash_step(simdact_type type, const simdact_attention *given, void *p,
                                 void *rescale, void *max, void *sum, const void *x) {
    TRY(check_built(PART_attention, type));
    attention_job job;
    TRY(read_attention(type, &job.layout, given));
    if (job.layout.flags & SIMDACT_ATTENTION_SINK)
        return SIMDACT_BAD_SINK;
    if (job.layout.rows == 0)
        return SIMDACT_OK;
    job.y = p;
    job.x = x;
    job.state = (flash_state){rescale, max, sum};
    TRY(check_flash_step(type, &job));
    kernels_for(&job, type)->flash_step(&job);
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
        BEGIN_TYPED_CALL(type, simdact_##name##_##suffix(shape, y, x));                            \
        return softmax(type, logarithm, shape, y, x);                                              \
    }                                                                                              \
    simdact_status simdact_##name##_backward_##suffix(simdact_shape shape, T *dx, const T *y,      \
                                                      const T *dy) {                               \
        BEGIN_TYPED_CALL(type, simdact_##name##_backward_##suffix(shape, dx, y, dy));              \
        return softmax_backward(type, logarithm, shape, dx, y, dy);                                \
    }

#define SOFTMAX_CALLS(suffix, T, R, type)                                                          \
    SOFTMAX_PAIR(softmax, false, suffix, T, type)                                                  \
    SOFTMAX_PAIR(log_softmax, true, suffix, T, type)                                               \
    simdact_status simdact_attention_softmax_##suffix(const simdact_attention *attention, T *y,    \
                                                      const T *x) {                                \
        BEGIN_TYPED_CALL(type, simdact_attention_softmax_##suffix(attention, y, x));               \
        return attention_softmax(type, attention, y, x);                                           \
    }                                                                                              \
    simdact_status simdact_flash_step_##suffix(const simdact_attention *block, T *p, R *rescale,   \
                                               R *max, R *sum, const R *x) {                       \
        BEGIN_TYPED_CALL(type, simdact_flash_step_##suffix(block, p, rescale, max, sum, x));       \
        return flash_step(type, block, p, rescale, max, sum, x);                                   \
    }                                                                                              \
    simdact_status simdact_row_max_##suffix(size_t n, R *max, const T *x) {                        \
        return row_max(type, n, max, x);                                                           \
    }                                                                                              \
    simdact_status simdact_exp_sum_##suffix(size_t n, T *y, R *sum, const T *x, R scale, R m) {    \
        BEGIN_TYPED_CALL(type, simdact_exp_sum_##suffix(n, y, sum, x, scale, m));                  \
        return exp_sum(type, n, y, sum, x, (double)scale, (double)m);                              \
    }
ELEMENT_TYPES(SOFTMAX_CALLS)
