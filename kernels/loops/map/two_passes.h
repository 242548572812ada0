/* Loops for a value that comes in two passes, each over a block in the nearest cache. As functions
 * of their own, the passes each have all the registers for their constants. */
#ifndef LOOPS_MAP_TWO_PASSES_H
#define LOOPS_MAP_TWO_PASSES_H

#include "one_pass.h"

#define PASS_BLOCK (2048 / sizeof(real))

/* What the first pass leaves for the second. x is worth keeping only once it has its bias. */
typedef struct {
    SCRATCH(firsts, PASS_BLOCK);
    SCRATCH(x, PASS_BLOCK);
} pass_block;

#define PASS_PARAMETERS const map_job *job, pass_block *held, size_t from, size_t end
typedef void pass_kernel(PASS_PARAMETERS);

INLINE void map_first_pass(unary_function *f, input_form form, bool unit, PASS_PARAMETERS) {
    const map_job own = *job; /* which the stores cannot alias */
    parameters p = parameters_of(own.alpha, own.beta, unit);
    FOR_WHOLE_STEPS (s, from, end) {
        vec x = biased_x(s, &own, form);
        if (has_bias(&own, form))
            v_store_reals(held->x + (s.at - from), x);
        v_store_reals(held->firsts + (s.at - from), f(x, p));
    }
}

INLINE void map_second_pass(binary_function *f, input_form form, bool unit, PASS_PARAMETERS) {
    const map_job own = *job;
    parameters p = parameters_of(own.alpha, own.beta, unit);
    FOR_WHOLE_STEPS (s, from, end) {
        if (form != WIDE_INPUTS) /* Memory has little else to do meanwhile. */
            prefetch_step(s, own.x, PASS_BLOCK, sizeof(elem));
        vec x =
            has_bias(&own, form) ? v_load_reals(held->x + (s.at - from)) : input(s, own.x, form);
        put_value(s, &own, form, f(x, v_load_reals(held->firsts + (s.at - from)), p));
    }
}

/* The job's whole steps. A copy of the job would wait for the stores that have just filled it. */
OUTLINE void run_passes(pass_kernel *first, pass_kernel *second, const map_job *job) {
    pass_block held;
    for (size_t from = 0; from + BUNDLE <= job->n; from += PASS_BLOCK) {
        size_t end = smaller(from + PASS_BLOCK, job->n);
        first(job, &held, from, end);
        second(job, &held, from, end);
    }
}

/* As map_values. `whole` is both passes in one, for the tail. */
INLINE simdact_status map_in_passes(pass_kernel *first, pass_kernel *second, unary_function *whole,
                                    input_form form, bool unit, map_job job) {
    if (job.n >= BUNDLE)
        run_passes(first, second, &job);
    parameters p = parameters_of(job.alpha, job.beta, unit);
    FOR_TAIL_STEPS (s, job.n)
        put_value(s, &job, form, whole(biased_x(s, &job, form), p));
    return finish_map(&job);
}

#endif
