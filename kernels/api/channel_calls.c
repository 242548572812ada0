/* The calls with a value for each channel: bias and PReLU. */
#include "../dispatch/kernels.h"
#include "checks.h"
#include "rounding.h"

/* The output against the job's inputs, for a shape of job->n > 0 elements. */
static simdact_status check_channel_output(region output, const map_job *job, size_t axis,
                                           size_t size, bool has_factor) {
    TRY(check_input(output, dense(job->x, job->n, size)));
    if (has_factor)
        TRY(check_input(output, dense(job->factor, job->n, size)));
    return check_input(output, dense(job->extra, axis, size));
}

/* Sets job->n. */
static simdact_status check_channels(map_job *job, simdact_shape shape, size_t size) {
    TRY(simdact_count_shape(&job->n, shape, size));
    return job->n ? check_channel_output(dense(job->y, job->n, size), job, shape.axis, size, false)
                  : SIMDACT_OK;
}

INLINE simdact_status biased(simdact_type type, simdact_act act, simdact_shape shape, void *y,
                             const void *x, const void *bias) {
    TRY(check_activation(&act, type));
    map_job job = {0, y, x, NULL, bias, 0, act.alpha, act.beta};
    TRY(check_channels(&job, shape, size_of(type)));
    isa_level isa = active_isa();
    map_kernel kernel = values_of(isa, type, act)->biased;
    if (job.n == shape.axis) /* One row needs no layout. */
        return job.n ? run_job(kernel, job) : SIMDACT_OK;
    if (job.n)
        fused_table_for(isa, type)->by_channel(kernel, &job, shape);
    return SIMDACT_OK;
}

INLINE simdact_status prelu(simdact_type type, simdact_shape shape, void *y, const void *x,
                            const void *slope) {
    TRY(check_built(PART_prelu, type));
    map_job job = {0, y, x, NULL, slope, 0, 0, 0};
    TRY(check_channels(&job, shape, size_of(type)));
    if (job.n)
        prelu_table_for(active_isa(), type)->forward(&job, shape);
    return SIMDACT_OK;
}

INLINE simdact_status prelu_backward(simdact_type type, simdact_shape shape, void *dx, void *dslope,
                                     const void *x, const void *slope, const void *dy) {
    TRY(check_built(PART_prelu, type));
    TRY(check_gradients_built());
    size_t size = size_of(type), sum_size = size_of(compute_type(type));
    map_job job = {0, dx, x, dy, slope, 0, 0, 0};
    TRY(simdact_count_shape(&job.n, shape, size));
    if (dslope)
        TRY(check_count(shape.axis, sum_size));
    if (job.n == 0) {
        if (dslope)
            memset(dslope, 0, shape.axis * sum_size);
        return SIMDACT_OK;
    }
    TRY(check_channel_output(dense(dx, job.n, size), &job, shape.axis, size, true));
    if (dslope) {
        TRY(check_outputs(dense(dx, job.n, size), dense(dslope, shape.axis, sum_size)));
        TRY(check_channel_output(dense(dslope, shape.axis, sum_size), &job, shape.axis, size,
                                 true));
    }
    prelu_table_for(active_isa(), type)->gradient(&job, shape, dslope);
    return SIMDACT_OK;
}

#define CHANNEL_CALLS(suffix, T, R, type)                                                          \
    simdact_status simdact_bias_##suffix(simdact_act act, simdact_shape shape, T *y, const T *x,   \
                                         const T *bias) {                                          \
        BEGIN_TYPED_CALL(type, simdact_bias_##suffix(act, shape, y, x, bias));                     \
        return biased(type, act, shape, y, x, bias);                                               \
    }                                                                                              \
    simdact_status simdact_prelu_##suffix(simdact_shape shape, T *y, const T *x, const T *slope) { \
        BEGIN_TYPED_CALL(type, simdact_prelu_##suffix(shape, y, x, slope));                        \
        return prelu(type, shape, y, x, slope);                                                    \
    }                                                                                              \
    simdact_status simdact_prelu_backward_##suffix(simdact_shape shape, T *dx, R *dslope,          \
                                                   const T *x, const T *slope, const T *dy) {      \
        BEGIN_TYPED_CALL(type, simdact_prelu_backward_##suffix(shape, dx, dslope, x, slope, dy));  \
        return prelu_backward(type, shape, dx, dslope, x, slope, dy);                              \
    }
ELEMENT_TYPES(CHANNEL_CALLS)
