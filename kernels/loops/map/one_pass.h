/* Element-wise loops. An optional factor is a branch at the end of a step, which costs nothing
 * there, so one loop serves the plain and the gated form. A branch at the start costs 5%, so the
 * activations that engines fuse with a bias have a second loop for that. */
#ifndef LOOPS_MAP_ONE_PASS_H
#define LOOPS_MAP_ONE_PASS_H

#include "../../base/map_job.h"
#include "../../lanes/activations/activation.h"
#include "../steps.h"

/* These are always constants, so that the function is inlined into the loop. */
typedef vec unary_function(vec x, parameters p);
typedef vec binary_function(vec a, vec b, parameters p);
typedef enum {
    NO_BIAS,
    WITH_BIAS,
    BIAS_IF_GIVEN,
    WIDE_INPUTS /* as the last, and every input has the compute type */
} input_form;

/* The job of a kernel that was declared with MAP_PARAMETERS. */
#define GIVEN_JOB ((map_job){n, y, x, factor, extra, options, alpha, beta})

INLINE parameters parameters_of(double alpha, double beta, bool unit) {
    return (parameters){unit ? 1 : alpha, beta, unit, false};
}

INLINE vec extra_operand(step s, const map_job *job) {
    s.at &= job->options & MAP_REPEATS_EXTRA ? 0 : SIZE_MAX;
    return fetch_shuffled(s, job->extra);
}

/* A register's worth of the n elements from `at`. */
INLINE reg input_register(const void *from, size_t at, size_t n, input_form form) {
    return form == WIDE_INPUTS ? r_load_reals_up_to((const real *)from + at, n)
                               : r_load_up_to((const elem *)from + at, n);
}

/* Wide inputs keep their lanes in order. */
INLINE vec input(step s, const void *from, input_form form) {
    if (form != WIDE_INPUTS)
        return fetch_shuffled(s, from);
    return s.whole ? v_load_reals((const real *)from + s.at)
                   : v_repeat(input_register(from, s.at, s.left, form));
}

INLINE bool has_bias(const map_job *job, input_form form) {
    if (form == WIDE_INPUTS)
        return job->extra;
    return form == WITH_BIAS || (form == BIAS_IF_GIVEN && RARELY(job->extra));
}

INLINE vec bias_of(step s, const map_job *job, input_form form) {
    return form == WIDE_INPUTS ? input(s, job->extra, form) : extra_operand(s, job);
}

INLINE vec biased_x(step s, const map_job *job, input_form form) {
    vec x = input(s, job->x, form);
    return has_bias(job, form) ? v_add(x, bias_of(s, job, form)) : x;
}

/* Widening starts each step's chain of dependent operations, so it is done a step early. With
 * registers to spare, that is before the arithmetic, which gains f16 an eighth of its time. With
 * few, it is before the store, which gains a twentieth, and only with much arithmetic on one input.
 */
#if defined(ON_AVX512) && defined(TYPE_16_BIT)
#define WIDENS_FIRST true
#else
#define WIDENS_FIRST false
#endif
#if defined(FEW_REGISTERS) && defined(TYPE_16_BIT)
#define WIDENS_LAST true
#else
#define WIDENS_LAST false
#endif

INLINE vec first_x(const map_job *job, input_form form) {
    return (WIDENS_FIRST || WIDENS_LAST) && form != WIDE_INPUTS && job->n >= BUNDLE
               ? biased_x(first_whole_step(0), job, form)
               : v_set(0);
}

/* Returns the x that was widened early. The last whole step reads its own elements again. */
INLINE vec widen_next(step s, const map_job *job, input_form form, vec *ahead) {
    vec x = *ahead;
    x.distinct = true;
    s.at = smaller(s.at + BUNDLE, job->n - job->n % BUNDLE - BUNDLE);
    *ahead = biased_x(s, job, form);
    return x;
}

/* The step's x. `ahead` starts as first_x. */
INLINE vec take_x(step s, const map_job *job, input_form form, vec *ahead) {
    return WIDENS_FIRST && form != WIDE_INPUTS && s.whole ? widen_next(s, job, form, ahead)
                                                          : biased_x(s, job, form);
}

INLINE vec value_in(step s, unary_function *f, parameters p, const map_job *job, input_form form,
                    bool is_cheap, vec *ahead) {
    if (!WIDENS_LAST || form != NO_BIAS || is_cheap || !s.whole)
        return f(take_x(s, job, form, ahead), p);
    ahead->distinct = true;
    vec y = f(*ahead, p);
    widen_next(s, job, form, ahead);
    return y;
}

INLINE vec times_optional(step s, const void *factor, input_form form, vec y) {
    return RARELY(factor) ? v_mul(y, input(s, factor, form)) : y;
}

#define FAR_AHEAD (2048 / sizeof(elem))

INLINE void put_result(step s, const map_job *job, vec y) {
    if (!s.whole) {
        put(s, job->y, y);
    } else if (!IS_PLAIN_C && RARELY(job->options & MAP_BYPASSES_CACHE)) {
        prefetch_step(s, job->x, FAR_AHEAD, sizeof(elem));
        v_store_shuffled((elem *)job->y + s.at, y, true);
    } else {
        v_store_shuffled((elem *)job->y + s.at, y, false);
    }
}

/* No call with a bias bypasses the cache. */
INLINE void put_value(step s, const map_job *job, input_form form, vec y) {
    y = times_optional(s, job->factor, form, y);
    if (form == WIDE_INPUTS)
        put(s, job->y, narrowable(y));
    else if (form == WITH_BIAS)
        put_shuffled(s, job->y, y);
    else
        put_result(s, job, y);
}

INLINE simdact_status finish_map(const map_job *job) {
    if (RARELY(job->options & MAP_BYPASSES_CACHE))
        finish_streaming();
    leave_vector_code();
    return SIMDACT_OK;
}

/* y = f(x + extra) factor */
INLINE simdact_status map_values(unary_function *f, input_form form, bool unit, bool is_cheap,
                                 map_job job) {
    parameters p = parameters_of(job.alpha, job.beta, unit);
    vec ahead = first_x(&job, form);
    FOR_EACH_STEP (s, job.n)
        put_value(s, &job, form, value_in(s, f, p, &job, form, is_cheap, &ahead));
    return finish_map(&job);
}

/* y = f(x) two whole steps at a time, if the job has no other operand. Returns the rest. */
INLINE map_job map_alone(unary_function *f, map_job job) {
    if (job.extra || job.factor)
        return job;
    parameters p = parameters_of(job.alpha, job.beta, false);
    const size_t length = 2 * BUNDLE, body = job.n - job.n % length;
    ROLLED
    for (size_t at = 0; at < body; at += length) {
        const step first = {at, 0, true}, second = next_step(first);
        vec a = f(fetch_shuffled(first, job.x), p), b = f(fetch_shuffled(second, job.x), p);
        put_shuffled(first, job.y, a);
        put_shuffled(second, job.y, b);
    }
    return part_of(job, sizeof(elem), body, job.n - body);
}

/* y = f(x, factor), times extra if the kernel takes one and is given one */
INLINE simdact_status map_pairs(binary_function *f, bool takes_extra, map_job job) {
    parameters p = parameters_of(job.alpha, job.beta, false);
    vec ahead = first_x(&job, NO_BIAS);
    FOR_EACH_STEP (s, job.n) {
        vec y = f(take_x(s, &job, NO_BIAS, &ahead), fetch_shuffled(s, job.factor), p);
        put_result(s, &job, takes_extra ? times_optional(s, job.extra, NO_BIAS, y) : y);
    }
    return finish_map(&job);
}

#endif
