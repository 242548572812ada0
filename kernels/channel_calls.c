/* The calls with a value for each channel: bias and PReLU. */
#include "checks.h"
#include "dispatch.h"

/* The output against the job's inputs, for a shape of job->n > 0 elements. */
static simdact_status check_channel_output(region output, const map_job *job, size_t axis,
                                           size_t size, bool has_factor) {
    TRY(check_input(output, dense(job->x, job->n, size)));
    if (has_factor)
        TRY(check_input(output, dense(job->factor, job->n, size)));
    return check_input(output, dense(job->extra, axis, size));
}

static simdact_status map_channels(const kernel_table *kernels, map_kernel kernel, size_t size,
                                   simdact_shape shape, map_job job) {
    TRY(simdact_count_shape(&job.n, shape, size));
    if (job.n == 0)
        return SIMDACT_OK;
    TRY(check_channel_output(dense(job.y, job.n, size), &job, shape.axis, size, false));
    kernels->by_channel(kernel, &job, shape);
    return SIMDACT_OK;
}

static simdact_status biased(simdact_type type, simdact_act act, simdact_shape shape, void *y,
                             const void *x, const void *bias) {
    TRY(check_activation(&act, type));
    const kernel_set *set = active_kernels();
    map_job job = {0, y, x, NULL, bias, SIZE_MAX, act.alpha, act.beta, false};
    return map_channels(set->by_type[type], value_kernel(set, type, act), size_of(type), shape,
                        job);
}

static simdact_status prelu(simdact_type type, simdact_shape shape, void *y, const void *x,
                            const void *slope) {
    const kernel_table *kernels = kernels_for(type);
    map_job job = {0, y, x, NULL, slope, SIZE_MAX, 0, 0, false};
    return map_channels(kernels, kernels->prelu, size_of(type), shape, job);
}

/* dslope overwrites what dx needs and dx may overwrite what dslope needs, so a group of channels
 * holds its sums aside until its dx is done. */
static void prelu_backward_over_input(const kernel_table *kernels, size_t size, simdact_shape shape,
                                      const map_job *job, char *dslope) {
    _Alignas(double) char held[DSLOPE_GROUP * sizeof(double)];
    for (size_t first = 0; first < shape.axis; first += DSLOPE_GROUP) {
        size_t count = smaller(DSLOPE_GROUP, shape.axis - first);
        size_t slabs = count == shape.axis ? shape.outer : 1;
        kernels->prelu_dslope(shape, first, count, held, job->x, job->factor);
        for (size_t i = 0; i < shape.outer; i += slabs) {
            size_t at = (i * shape.axis + first) * shape.inner * size;
            map_job part = *job;
            part.y = (char *)job->y + at;
            part.x = (const char *)job->x + at;
            part.factor = (const char *)job->factor + at;
            part.extra = (const char *)job->extra + first * size;
            kernels->by_channel(kernels->prelu_gradient, &part,
                                (simdact_shape){slabs, count, shape.inner});
        }
        memcpy(dslope + first * size, held, count * size);
    }
}

static simdact_status prelu_backward(simdact_type type, simdact_shape shape, void *dx, void *dslope,
                                     const void *x, const void *slope, const void *dy) {
    size_t size = size_of(type), sum_size = size_of(compute_type(type));
    map_job job = {0, dx, x, dy, slope, SIZE_MAX, 0, 0, false};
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

    const kernel_table *kernels = kernels_for(type);
    if (dslope == slope || dslope == x || dslope == dy) {
        prelu_backward_over_input(kernels, size, shape, &job, dslope);
        return SIMDACT_OK;
    }
    if (dslope)
        kernels->prelu_dslope(shape, 0, shape.axis, dslope, x, dy);
    kernels->by_channel(kernels->prelu_gradient, &job, shape);
    return SIMDACT_OK;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): T and R are types. */
#define CHANNEL_CALLS(suffix, T, R, type)                                                          \
    simdact_status simdact_bias_##suffix(simdact_act act, simdact_shape shape, T *y, const T *x,   \
                                         const T *bias) {                                          \
        return biased(type, act, shape, y, x, bias);                                               \
    }                                                                                              \
    simdact_status simdact_prelu_##suffix(simdact_shape shape, T *y, const T *x, const T *slope) { \
        return prelu(type, shape, y, x, slope);                                                    \
    }                                                                                              \
    simdact_status simdact_prelu_backward_##suffix(simdact_shape shape, T *dx, R *dslope,          \
                                                   const T *x, const T *slope, const T *dy) {      \
        return prelu_backward(type, shape, dx, dslope, x, slope, dy);                              \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
ELEMENT_TYPES(CHANNEL_CALLS)
