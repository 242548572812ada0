/* The calls with a value for each channel: bias and PReLU. */
#include "../dispatch/kernels.h"
#include "checks.h"
#include "rounding.h"

/* The output against the job's inputs, for a shape of job->n > 0 elements. */
INLINE simdact_status check_channel_inputs(region output, const map_job *job, size_t axis,
                                           size_t size) {
    TRY(check_input(output, dense(job->x, job->n, size)));
    return check_input(output, dense(job->extra, axis, size));
}

/* Sets job->n. */
INLINE simdact_status check_channels(map_job *job, simdact_shape shape, size_t size) {
    TRY(count_shape(&job->n, shape, size));
    return job->n ? check_channel_inputs(dense(job->y, job->n, size), job, shape.axis, size)
                  : SIMDACT_OK;
}

static simdact_status check_gradient_output(const void *start, size_t n, size_t output_size,
                                            const map_job *job, size_t axis, size_t size) {
    const region output = dense(start, n, output_size);
    TRY(check_channel_inputs(output, job, axis, size));
    return check_input(output, dense(job->factor, job->n, size));
}

INLINE simdact_status biased(simdact_type type, simdact_act act, simdact_shape shape, void *y,
                             const void *x, const void *bias) {
    TRY(check_activation(&act, type));
    map_job job = {0, y, x, NULL, bias, 0, act.alpha, act.beta};
    TRY(check_channels(&job, shape, size_of(type)));
    if (job.n == 0)
        return SIMDACT_OK;
    isa_level isa = active_isa();
    rows_kernel by_rows = rows_table_for(isa, type)->same_type[act.kind];
    if (shape.inner == 1 && shape.outer <= FEW_ROWS && by_rows && !faster_values(isa, type, act)) {
        const size_t pitch = shape.axis * size_of(type);
        return by_rows(&(rows_job){
            {shape.axis, y, x, NULL, bias, 0, act.alpha, act.beta}, shape.outer, pitch, pitch, 0});
    }
    map_kernel kernel = values_of(isa, type, act)->biased;
    if (job.n == shape.axis) /* One row needs no layout. */
        return run_job(kernel, job);
    const map_job given = job; /* so that the other paths can keep theirs in registers */
    fused_table_for(isa, type)->by_channel(kernel, &given, shape);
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
    TRY(check_gradient_output(dx, job.n, size, &job, shape.axis, size));
    if (dslope) {
        TRY(check_outputs(dense(dx, job.n, size), dense(dslope, shape.axis, sum_size)));
        TRY(check_gradient_output(dslope, shape.axis, sum_size, &job, shape.axis, size));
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
