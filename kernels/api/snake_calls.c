/* Snake and its gradients: the checks, and the way through the channels. */
#include "../dispatch/kernels.h"
#include "reals.h"
#include "rounding.h"

enum { SNAKE_PLANES = 16 };

typedef REALS(SNAKE_COLUMNS * sizeof(double)) snake_reals;

/* `whole` holds the call's buffers. Only a gradient has dy. */
typedef struct {
    simdact_type type;
    simdact_shape shape;
    snake_job whole;
    void *dfrequency, *dscale;
} snake_call;

/* The sums of a few neighbouring channels. */
typedef struct {
    long_sum dfrequency[SNAKE_COLUMNS], dscale[SNAKE_COLUMNS];
} snake_sums;

/* Runs the job from element `at`. Each channel takes `each` of the kernel's sums. */
static void run_snake_part(const snake_call *c, snake_job job, size_t at, snake_sums *sums,
                           size_t channels, size_t each) {
    const snake_table *table = snake_table_for(active_isa(), c->type);
    job.y = advanced(c->whole.y, c->type, at);
    job.x = advanced(c->whole.x, c->type, at);
    job.dy = advanced(c->whole.dy, c->type, at);
    if (!job.dy) {
        table->forward(&job);
        return;
    }
    snake_reals dfrequency, dscale;
    table->gradient(&job, &dfrequency, &dscale);
    for (size_t channel = 0, i = 0; channel < channels; channel++) {
        for (size_t end = i + each; i < end; i++) {
            add_real(&sums->dfrequency[channel], c->type, &dfrequency, i);
            add_real(&sums->dscale[channel], c->type, &dscale, i);
        }
    }
}

static void run_snake_planes(const snake_call *c, size_t first, size_t count, snake_sums *sums) {
    simdact_type wide = compute_type(c->type);
    size_t inner = c->shape.inner, piece = c->whole.dy ? PIECE_BYTES / size_of(wide) : inner;
    snake_job job = {.rows = count,
                     .stride = inner,
                     .frequency = advanced(c->whole.frequency, wide, first),
                     .scale = advanced(c->whole.scale, wide, first),
                     .are_planes = true};
    for (size_t i = 0; i < c->shape.outer; i++) {
        for (size_t from = 0; from < inner; from += piece) {
            job.cols = smaller(piece, inner - from);
            run_snake_part(c, job, (i * c->shape.axis + first) * inner + from, sums, count, 1);
        }
    }
}

static void spread_parameter(const snake_call *c, snake_reals *out, const void *values,
                             size_t first, size_t count) {
    size_t inner = c->shape.inner;
    if (inner == 1)
        memcpy(out, advanced(values, compute_type(c->type), first), count * real_size(c->type));
    for (size_t channel = 0, i = 0; inner > 1 && channel < count; channel++) {
        for (size_t end = i + inner; i < end; i++)
            set_real(c->type, out, i, real_at(c->type, values, first + channel));
    }
    pad_reals(c->type, out, count * inner);
}

/* The array is a matrix with a row for each outer index. */
static void run_snake_columns(const snake_call *c, size_t first, size_t count, snake_sums *sums) {
    snake_reals frequency, scale;
    spread_parameter(c, &frequency, c->whole.frequency, first, count);
    spread_parameter(c, &scale, c->whole.scale, first, count);
    size_t inner = c->shape.inner;
    snake_job job = {.cols = count * inner,
                     .stride = c->shape.axis * inner,
                     .frequency = &frequency,
                     .scale = &scale};
    for (size_t top = 0; top < c->shape.outer; top += job.rows) {
        job.rows = smaller(MOST_ROWS_SUMMED, c->shape.outer - top);
        run_snake_part(c, job, top * job.stride + first * inner, sums, count, inner);
    }
}

/* A channel's sums are stored after the last use of its parameters, which they may replace. */
static void run_snake(const snake_call *c) {
    enum { SHORT_PLANE = 32, FEW_ROWS = 8 };
    size_t inner = c->shape.inner;
    bool by_planes = inner >= SHORT_PLANE || (inner > 1 && c->shape.outer < FEW_ROWS);
    size_t most = by_planes ? SNAKE_PLANES : SNAKE_COLUMNS / inner;
    snake_sums sums;
    for (size_t first = 0; first < c->shape.axis; first += most) {
        size_t count = smaller(most, c->shape.axis - first);
        for (size_t i = 0; c->whole.dy && i < count; i++)
            sums.dfrequency[i] = sums.dscale[i] = (long_sum){0, 0};
        (by_planes ? run_snake_planes : run_snake_columns)(c, first, count, &sums);
        for (size_t i = 0; c->dfrequency && i < count; i++)
            set_real(c->type, c->dfrequency, first + i, total_of(sums.dfrequency[i]));
        for (size_t i = 0; c->dscale && i < count; i++)
            set_real(c->type, c->dscale, first + i, total_of(sums.dscale[i]));
    }
}

static simdact_status check_snake_output(const snake_call *c, region output, size_t n,
                                         bool is_gradient) {
    TRY(check_input(output, dense(c->whole.x, n, size_of(c->type))));
    if (is_gradient)
        TRY(check_input(output, dense(c->whole.dy, n, size_of(c->type))));
    TRY(check_input(output, dense(c->whole.frequency, c->shape.axis, real_size(c->type))));
    return check_input(output, dense(c->whole.scale, c->shape.axis, real_size(c->type)));
}

static simdact_status check_and_run_snake(const snake_call *c, bool is_gradient) {
    if (is_gradient)
        TRY(check_gradients_built());
    size_t n, axis = c->shape.axis, size = real_size(c->type);
    void *sums[] = {c->dfrequency, c->dscale};
    TRY(simdact_count_shape(&n, c->shape, size_of(c->type)));
    if (n || sums[0] || sums[1])
        TRY(check_count(axis, size));
    if (axis && sums[0] && sums[1])
        TRY(check_outputs(dense(sums[0], axis, size), dense(sums[1], axis, size)));
    if (n == 0) {
        for (size_t i = 0; i < COUNT_OF(sums); i++) {
            if (sums[i])
                memset(sums[i], 0, axis * size);
        }
        return SIMDACT_OK;
    }
    region output = dense(c->whole.y, n, size_of(c->type));
    TRY(check_snake_output(c, output, n, is_gradient));
    for (size_t i = 0; i < COUNT_OF(sums); i++) {
        if (sums[i]) {
            TRY(check_outputs(output, dense(sums[i], axis, size)));
            TRY(check_snake_output(c, dense(sums[i], axis, size), n, true));
        }
    }
    run_snake(c);
    return SIMDACT_OK;
}

#define SNAKE_CALLS(suffix, T, R, type)                                                            \
    simdact_status simdact_snake_##suffix(simdact_shape shape, T *y, const T *x,                   \
                                          const R *frequency, const R *scale) {                    \
        TRY(check_built(PART_snake, type));                                                        \
        ROUND_TO_NEAREST(simdact_snake_##suffix(shape, y, x, frequency, scale));                   \
        snake_job whole = {0, 0, 0, y, x, NULL, frequency, scale, false};                          \
        return check_and_run_snake(&(snake_call){type, shape, whole, NULL, NULL}, false);          \
    }                                                                                              \
    simdact_status simdact_snake_backward_##suffix(simdact_shape shape, T *dx, R *dfrequency,      \
                                                   R *dscale, const T *x, const R *frequency,      \
                                                   const R *scale, const T *dy) {                  \
        TRY(check_built(PART_snake, type));                                                        \
        ROUND_TO_NEAREST(simdact_snake_backward_##suffix(shape, dx, dfrequency, dscale, x,         \
                                                         frequency, scale, dy));                   \
        snake_job whole = {0, 0, 0, dx, x, dy, frequency, scale, false};                           \
        return check_and_run_snake(&(snake_call){type, shape, whole, dfrequency, dscale}, true);   \
    }
ELEMENT_TYPES(SNAKE_CALLS)
