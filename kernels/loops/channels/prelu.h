/* PReLU and its gradients. */
#ifndef LOOPS_CHANNELS_PRELU_H
#define LOOPS_CHANNELS_PRELU_H

#include "../../lanes/activations/leaky_relu.h"
#include "../convert.h"
#include "../folds.h"
#include "../map/short_runs.h"
#include "../sums.h"
#include "../target.h"
#include "channels.h"

INLINE simdact_status map_leaks(bool has_zero_slopes, map_job job) {
    FOR_EACH_STEP (s, job.n)
        put_result(s, &job,
                   leaky(fetch_shuffled(s, job.x), extra_operand(s, &job), has_zero_slopes));
    return finish_map(&job);
}

static simdact_status prelu_values(MAP_PARAMETERS) { return map_leaks(false, GIVEN_JOB); }
static simdact_status prelu_values_with_zeros(MAP_PARAMETERS) { return map_leaks(true, GIVEN_JOB); }

static simdact_status prelu_gradients(MAP_PARAMETERS) {
    const map_job job = GIVEN_JOB;
    FOR_EACH_STEP (s, n) {
        vec slope = leaky_slope(fetch_shuffled(s, x), extra_operand(s, &job));
        put_result(s, &job, v_mul(slope, fetch_shuffled(s, factor)));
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
            parameters slope = {(double)r_first_lane(r_load(repeated)), 0, false, false};
            map_overlapping(leak_at_nonzero_slope, slope, shape.inner, y, x);
            x += shape.inner;
            y += shape.inner;
        }
    }
    leave_vector_code();
}

INLINE bool any_is_zero(const elem *slopes, size_t n) {
    vec zeros = v_set(0);
    FOR_EACH_STEP (s, n) {
        vec size = v_abs(padded(s, fetch(s, slopes), 1));
        zeros = v_select(v_less_equal(size, v_set(0)), v_set(1), zeros);
    }
    return r_max_of_lanes(v_max_of_regs(zeros)) != 0;
}

static void run_prelu(const map_job *job, simdact_shape shape) {
    /* Slopes that are each used only a few times are not worth a search. */
    bool has_zeros = shape.outer * shape.inner <= 4 || any_is_zero(job->extra, shape.axis);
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

/* The elements from `first`, and their slopes: one for a plane, or one for each lane of a strip. */
typedef struct {
    prelu_buffers buffers;
    size_t first;
    real slope;
    const real *slopes;
} prelu_part;

INLINE vec plane_term(step s, void *context) {
    const prelu_part *part = context;
    return prelu_step(s, part->buffers, part->first, v_splat(part->slope));
}

INLINE vec strip_term(step s, size_t row, void *context) {
    const prelu_part *part = context;
    return prelu_step(s, part->buffers, part->first + row, fetch_scratch(s, part->slopes));
}

/* Returns the sum in lanes. A plane's ragged end is taken as a register that overlaps the one
 * before: read first, and stored last. */
INLINE reg dslope_of_plane(size_t n, prelu_part plane) {
    size_t ragged = n > LANES ? n % LANES : 0;
    step last = {n - LANES, LANES, false};
    prelu_terms end = {v_set(0), v_set(0)};
    if (ragged)
        end = prelu_terms_at(last, plane.buffers, plane.first, v_splat(plane.slope));
    reg sum = sum_along(n - ragged, true, plane_term, &plane);
    if (ragged)
        put(last, plane.buffers.dx + plane.first, end.dx);
    return r_add(sum, r_zero_where(r_first_lanes(LANES - ragged), end.dslope.r[0]));
}

/* In these two, `channels` holds the slopes of `count` channels from `first`, and then their
 * gradients. */
OUTLINE void dslope_by_planes(simdact_shape shape, prelu_buffers b, size_t first, size_t count,
                              real *channels) {
    reg sums[LANES];
    for (size_t done = 0; done < count; done += LANES) {
        size_t together = smaller(LANES, count - done);
        running_sum total = empty_sum();
        for (size_t i = 0; i < shape.outer; i++) {
            size_t at = (i * shape.axis + first + done) * shape.inner;
            for (size_t k = 0; k < together; k++, at += shape.inner)
                sums[k] =
                    dslope_of_plane(shape.inner, (prelu_part){b, at, channels[done + k], NULL});
            total = add_term(total, v_repeat(sum_of_each(sums, together)));
        }
        r_store_reals(channels + done, total.sum.r[0]);
    }
}

/* Up to this inner, permutes can spread and sum the channels. */
#ifdef HAS_PERMUTES
#define TINY_PLANE LANES
#else
#define TINY_PLANE 1
#endif

/* Repeats each channel's number `inner` times. */
INLINE void spread_channels(real *lanes, const real *channels, size_t count, size_t inner) {
#ifdef HAS_PERMUTES
    if (inner <= TINY_PLANE) {
        lane_order order = r_lane_order(whole_quotient(lane_numbers(), inner));
        for (size_t i = 0, together = LANES / inner; i < count; i += together)
            r_store_reals(lanes + i * inner, r_permute(r_load_reals(channels + i), order));
        return;
    }
#endif
    for (size_t i = 0; i < count; i++) {
        for (size_t at = 0; at < inner; at += LANES)
            r_store_reals(lanes + i * inner + at, r_set(channels[i]));
    }
}

INLINE void sum_channels(real *channels, const real *lanes, size_t count, size_t inner) {
#ifdef HAS_PERMUTES
    if (inner <= TINY_PLANE) {
        size_t together = LANES / inner;
        lane_groups groups;
        plan_groups(&groups, together * inner, inner, 1);
        reg firsts = r_mul(lane_numbers(), r_set((real)(int)inner));
        lane_order order = r_lane_order(r_at_most(firsts, r_set(LANES - 1)));
        for (size_t i = 0; i < count; i += together) {
            vec sums = fold_groups(v_repeat(r_load_reals(lanes + i * inner)), &groups, false);
            r_store_reals(channels + i, r_permute(sums.r[0], order));
        }
        return;
    }
#endif
    for (size_t i = 0; i < count; i++, lanes += inner) {
        reg sum = r_set(0);
        for (size_t at = 0; at < inner; at += LANES)
            sum = r_add(sum, r_keep_where(r_first_lanes(inner - at), r_load_reals(lanes + at)));
        channels[i] = r_sum_of_lanes(sum);
    }
}

/* The array is a matrix with a row for each outer index. */
OUTLINE void dslope_by_strip(simdact_shape shape, prelu_buffers b, size_t first, size_t count,
                             real *channels) {
    strip columns = strip_of(shape.outer, shape.axis * shape.inner, count * shape.inner);
    column_sums sums;
    STRIP_LANES(spread);
    real *slopes = shape.inner > 1 ? spread : channels;
    if (shape.inner > 1)
        spread_channels(spread, channels, count, shape.inner);
    repeat_lanes(slopes, columns.period, columns.width);
    sum_down(&sums, columns, 4, strip_term, &(prelu_part){b, first * shape.inner, 0, slopes});
    merge_lanes(sums.sum, columns.period, columns.width, false);
    if (shape.inner > 1)
        sum_channels(channels, sums.sum, count, shape.inner);
    else
        memcpy(channels, sums.sum, count * sizeof(real));
}

/* A channel's dslope is stored after its last use of the slope, so the two may be one array. */
static void run_prelu_gradient(const map_job *job, simdact_shape shape, void *dslope) {
    if (!dslope) {
        map_by_channel(prelu_gradients, job, shape);
        return;
    }
    prelu_buffers b = {job->y, job->x, job->factor};
    STRIP_LANES(channels);
    bool by_strip = shape.inner <= TINY_PLANE || shape.inner < LANES ||
                    (shape.inner <= (size_t)PLAIN_STEPS * LANES && shape.outer >= 4);
    size_t most = by_strip ? STRIP_WIDTH / (unsigned)shape.inner : STRIP_WIDTH;
    for (size_t first = 0; first < shape.axis; first += most) {
        size_t count = smaller(most, shape.axis - first);
        r_store_reals(channels + count, r_set(0));
        widen_run(count, channels, (const elem *)job->extra + first, NULL);
        (by_strip ? dslope_by_strip : dslope_by_planes)(shape, b, first, count, channels);
        memcpy((real *)dslope + first, channels, count * sizeof(real));
    }
    leave_vector_code();
}

EXPORT(prelu) = {
    .forward = KERNEL_IF(WANTED(PART_prelu), run_prelu),
    .gradient = KERNEL_IF(WANTED(PART_prelu) && GRADIENTS_ARE_BUILT, run_prelu_gradient),
};

#endif
