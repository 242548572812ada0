/* PReLU and its gradients. */
#ifndef LOOPS_CHANNELS_PRELU_H
#define LOOPS_CHANNELS_PRELU_H

#include "../../lanes/activations/leaky_relu.h"
#include "../convert.h"
#include "../map/short_runs.h"
#include "../sums.h"
#include "../target.h"
#include "channels.h"

INLINE simdact_status map_leaks(bool has_zero_slopes, map_job job) {
    FOR_EACH_STEP (s, job.n)
        put_result(s, &job, leaky(operand(s, job.x), extra_operand(s, &job), has_zero_slopes));
    return finish_map(&job);
}

static simdact_status prelu_values(MAP_PARAMETERS) { return map_leaks(false, GIVEN_JOB); }
static simdact_status prelu_values_with_zeros(MAP_PARAMETERS) { return map_leaks(true, GIVEN_JOB); }

static simdact_status prelu_gradients(MAP_PARAMETERS) {
    const map_job job = GIVEN_JOB;
    FOR_EACH_STEP (s, n) {
        vec slope = leaky_slope(operand(s, x), extra_operand(s, &job));
        put_result(s, &job, v_mul(slope, operand(s, factor)));
    }
    return finish_map(&job);
}

/* So little arithmetic cannot hide the cost of laying the slopes out flat, unless whole bundles
 * convert much faster than single registers. */
#ifdef HAS_PAIRS
#define WALK_PLANES false
#else
#define WALK_PLANES true
#endif

VALUE(leak_at_nonzero_slope) { return leaky(x, v_set(p.alpha), false); }

static void leak_planes(const map_job *job, simdact_shape shape) {
    elem *y = job->y;
    const elem *x = job->x, *slopes = job->extra;
    for (size_t i = 0; i < shape.outer; i++) {
        for (size_t channel = 0; channel < shape.axis; channel++) {
            elem repeated[LANES];
            r_store_repeated(repeated, slopes[channel]);
            parameters slope = {(double)r_first_lane(r_load(repeated)), 0, false};
            map_overlapping(leak_at_nonzero_slope, slope, shape.inner, y, x);
            x += shape.inner;
            y += shape.inner;
        }
    }
    leave_vector_code();
}

static void run_prelu(const map_job *job, simdact_shape shape) {
    vec zeros = v_set(0);
    FOR_EACH_STEP (s, shape.axis) {
        vec size = v_abs(padded(s, fetch(s, job->extra), 1));
        zeros = v_select(v_less_equal(size, v_set(0)), v_set(1), zeros);
    }
    bool has_zeros = r_max_of_lanes(v_max_of_regs(zeros)) != 0;
    if (WALK_PLANES && !has_zeros && shape.inner >= LANES && shape.inner < LONG_RUN)
        leak_planes(job, shape);
    else
        map_by_channel(has_zeros ? prelu_values_with_zeros : prelu_values, job, shape);
}

typedef struct {
    elem *dx;
    const elem *x, *dy;
} prelu_buffers;

typedef struct {
    vec dx, dslope;
} prelu_terms;

INLINE prelu_terms prelu_terms_at(step s, prelu_buffers b, size_t at, vec slope) {
    vec x = fetch(s, b.x + at), dy = fetch(s, b.dy + at);
    return (prelu_terms){v_mul(leaky_slope(x, slope), dy),
                         v_zero_where(is_positive(x), v_mul(x, dy))};
}

/* Stores dx, and returns the term of dslope. */
INLINE vec prelu_step(step s, prelu_buffers b, size_t at, vec slope) {
    prelu_terms terms = prelu_terms_at(s, b, at, slope);
    put(s, b.dx + at, terms.dx);
    return terms.dslope;
}

/* A plane's ragged end is taken as a register that overlaps the one before: read first, and stored
 * last. */
static real dslope_of_planes(simdact_shape shape, prelu_buffers b, size_t channel, real slope) {
    running_sum total = empty_sum();
    size_t ragged = shape.inner > LANES ? shape.inner % LANES : 0;
    step last = {shape.inner - LANES, LANES, false};
    for (size_t i = 0; i < shape.outer; i++) {
        size_t at = (i * shape.axis + channel) * shape.inner;
        prelu_terms end = {v_set(0), v_set(0)};
        if (ragged) {
            end = prelu_terms_at(last, b, at, v_splat(slope));
            total = add_term(
                total, v_repeat(r_zero_where(r_first_lanes(LANES - ragged), end.dslope.r[0])));
        }
        ADD_ROW(total, s, from, shape.inner - ragged, prelu_step(s, b, at + from, v_splat(slope)))
        if (ragged)
            put(last, b.dx + at, end.dx);
    }
    return row_total(total);
}

/* `lanes` holds the slopes of the strip's columns, and then their gradients. */
static void dslope_of_strip(strip columns, prelu_buffers b, size_t first, real *lanes) {
    column_sums sums;
    repeat_lanes(lanes, columns);
    SUM_COLUMNS(sums, s, row, columns, 1, prelu_step(s, b, first + row, fetch_scratch(s, lanes)))
    memcpy(lanes, sums.sum, columns.period * sizeof(real));
}

/* A channel's dslope is stored after its last use of the slope, so the two may be one array. */
static void run_prelu_gradient(const map_job *job, simdact_shape shape, void *dslope) {
    if (!dslope) {
        map_by_channel(prelu_gradients, job, shape);
        return;
    }
    prelu_buffers b = {job->y, job->x, job->factor};
    SCRATCH(lanes, STRIP_WIDTH);
    for (size_t first = 0, count = 0; first < shape.axis; first += count) {
        strip columns = strip_from(shape.outer, shape.axis, first);
        count = columns.period;
        widen_run(count, lanes, (const elem *)job->extra + first, NULL);
        if (shape.inner == 1)
            dslope_of_strip(columns, b, first, lanes);
        for (size_t i = 0; i < count && shape.inner > 1; i++)
            lanes[i] = dslope_of_planes(shape, b, first + i, lanes[i]);
        memcpy((real *)dslope + first, lanes, count * sizeof(real));
    }
    leave_vector_code();
}

EXPORT(prelu) = {
    .forward = KERNEL_IF(WANTED(PART_prelu), run_prelu),
    .gradient = KERNEL_IF(WANTED(PART_prelu) && GRADIENTS_ARE_BUILT, run_prelu_gradient),
};

#endif
