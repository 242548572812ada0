/* Runs an element-wise kernel whose extra operand has one value for each channel. Short runs would
 * be all tail, so the values are laid out flat as the data is, and the kernel gets long runs. */
#ifndef LOOPS_CHANNELS_CHANNELS_H
#define LOOPS_CHANNELS_CHANNELS_H

#include "../map/one_pass.h"

#define PATTERN (8192 / sizeof(elem))
#define LONG_RUN 512

/* Writes `inner` copies of each value, and up to two registers past the end. */
static void spread(elem *pattern, const elem *values, size_t count, size_t inner) {
    if (inner == 1) {
        memcpy(pattern, values, count * sizeof(elem));
        return;
    }
    for (size_t channel = 0, at = 0; channel < count; channel++, at += inner) {
        elem value = values[channel];
        r_store_repeated(pattern + at, value);
        /* Aligned stores are twice as fast. */
        size_t i = at - at % LANES + LANES;
        do {
            r_store_repeated(pattern + i, value);
            i += LANES;
        } while (i < at + inner);
    }
}

/* Runs the kernel on n elements from `at`, which line up with the start of `extra`. */
INLINE void run_part(map_kernel kernel, const map_job *whole, const elem *extra, size_t at,
                     size_t n) {
    map_job part = part_of(*whole, sizeof(elem), at, n);
    part.extra = extra;
    run_job(kernel, part);
}

static void map_by_channel(map_kernel kernel, const map_job *job, simdact_shape shape) {
    _Alignas(64) elem pattern[PATTERN + 2 * (size_t)LANES];
    const elem *values = job->extra;
    size_t period = shape.axis * shape.inner, total = shape.outer * period;
    if (shape.inner == 1 && (period >= LONG_RUN || shape.outer == 1)) {
        for (size_t at = 0; at < total; at += period)
            run_part(kernel, job, values, at, period);
    } else if (shape.inner >= LONG_RUN) {
        map_job repeating = *job;
        repeating.options = MAP_REPEATS_EXTRA;
        for (size_t plane = 0; plane < shape.outer * shape.axis; plane++) {
            spread(pattern, values + plane % shape.axis, 1, BUNDLE);
            run_part(kernel, &repeating, pattern, plane * shape.inner, shape.inner);
        }
    } else if (period <= PATTERN / 2) {
        size_t run = period;
        spread(pattern, values, shape.axis, shape.inner);
        for (; run <= PATTERN / 2 && run < total; run *= 2)
            memcpy(pattern + run, pattern, run * sizeof(elem));
        for (size_t at = 0; at < total; at += run)
            run_part(kernel, job, pattern, at, smaller(run, total - at));
    } else {
        size_t group = PATTERN / shape.inner;
        for (size_t first = 0; first < shape.axis; first += group) {
            size_t count = smaller(group, shape.axis - first);
            spread(pattern, values + first, count, shape.inner);
            for (size_t at = first * shape.inner; at < total; at += period)
                run_part(kernel, job, pattern, at, count * shape.inner);
        }
    }
    leave_vector_code();
}

#endif
