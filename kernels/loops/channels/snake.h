/* Snake and its gradients. sin^2 z and sin 2z both repeat every half turn, so no sign is needed. */
#ifndef LOOPS_CHANNELS_SNAKE_H
#define LOOPS_CHANNELS_SNAKE_H

#include "../../lanes/math/sine.h"
#include "../pair_sums.h"
#include "../target.h"

INLINE vec snake_parameter(step s, const snake_job *job, const real *values, size_t row) {
    return job->are_planes ? v_splat(values[row]) : fetch_scratch(s, values);
}

/* The frequencies in half turns. One of 0 passes its effect to the scale, since 0 times an infinite
 * x would be NaN. */
INLINE void prepare_snake(real *frequencies, real *scales, const snake_job *job) {
    size_t count = job->are_planes ? job->rows : job->cols;
    ROLLED
    for (size_t i = 0; i < count; i += LANES) {
        vec frequency =
            half_turns(v_repeat(r_load_reals_up_to((const real *)job->frequency + i, count - i)));
        vec scale = v_repeat(r_load_reals_up_to((const real *)job->scale + i, count - i));
        vec_mask is_zero = v_less_equal(v_abs(frequency), v_set(0));
        scale = v_fma(frequency, v_set(0), v_mul(scale, v_zero_where(is_zero, v_set(1))));
        r_store_reals(frequencies + i, narrowable(v_select(is_zero, v_set(1), frequency)).r[0]);
        r_store_reals(scales + i, narrowable(scale).r[0]);
    }
}

static void snake_values(const snake_job *given) {
    const snake_job job = *given; /* which the stores cannot alias */
    SCRATCH(frequencies, SNAKE_COLUMNS);
    SCRATCH(scales, SNAKE_COLUMNS);
    prepare_snake(frequencies, scales, &job);
    ROLLED
    for (size_t row = 0; row < job.rows; row++) {
        FOR_EACH_STEP (s, job.cols) {
            vec x = fetch(s, (const elem *)job.x + row * job.stride);
            vec r = off_integer(v_mul(x, snake_parameter(s, &job, frequencies, row)));
            put(s, (elem *)job.y + row * job.stride,
                plus_squared_sine(x, snake_parameter(s, &job, scales, row), r));
        }
    }
    leave_vector_code();
}

/* Stores dx, and adds to dfrequency and dscale. */
INLINE sum_pair snake_term(step s, size_t row, sum_pair sums, const void *context) {
    const snake_job *job = context;
    size_t at = row * job->stride;
    vec x = fetch(s, (const elem *)job->x + at);
    vec frequency = snake_parameter(s, job, job->frequency, row);
    vec t = half_turns(v_mul(frequency, x));
    vec r = off_integer(t);
    vec sine = sine_of_half_turns(r);
    vec slope =
        v_mul(v_mul(sine, twice_cosine_of_half_turns(r)), snake_parameter(s, job, job->scale, row));
    vec dy = fetch(s, (const elem *)job->dy + at);
    put(s, (elem *)job->y + at, narrowable(v_mul(dy, v_fma(slope, frequency, v_set(1)))));
    return (sum_pair){v_fma(v_mul(slope, x), dy, sums.first),
                      v_fma(v_mul(sine, sine), dy, sums.second)};
}

static void snake_gradients(const snake_job *given, void *dfrequency, void *dscale) {
    const snake_job job = *given;
    if (!job.are_planes)
        sum_pair_down(dfrequency, dscale, job.rows, job.cols, snake_term, &job);
    for (size_t top = 0; job.are_planes && top < job.rows; top += LANES) {
        reg firsts[LANES], seconds[LANES];
        size_t count = smaller(LANES, job.rows - top);
        ROLLED
        for (size_t i = 0; i < count; i++)
            sum_pair_along(&firsts[i], &seconds[i], top + i, job.cols, snake_term, &job);
        r_store_reals((real *)dfrequency + top, sum_of_each(firsts, count));
        r_store_reals((real *)dscale + top, sum_of_each(seconds, count));
    }
    leave_vector_code();
}

EXPORT(snake) = {
    .forward = KERNEL_IF(WANTED(PART_snake), snake_values),
    .gradient = KERNEL_IF(WANTED(PART_snake) && GRADIENTS_ARE_BUILT, snake_gradients),
};

#endif
