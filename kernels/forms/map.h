/* Element-wise kernels. The optional factor is a branch at the end of the loop, which costs nothing
 * there, so one body serves the plain and the gated form. A branch at the start costs 5%, so the
 * biased form has its own. */

/* Lanes may be out of order, alike in every operand. */
INLINE vec operand(step s, const void *from) {
    return s.whole ? v_load_shuffled((const elem *)from + s.at) : fetch(s, from);
}

INLINE vec extra_operand(step s, const map_job *job) {
    s.at &= job->extra_mask;
    return operand(s, job->extra);
}

#define FAR_AHEAD (2048 / sizeof(elem))

INLINE void put_result(step s, const map_job *job, vec y) {
    if (!s.whole) {
        put(s, job->y, y);
    } else if (RARELY(job->bypass_cache)) {
        prefetch_step(s, job->x, FAR_AHEAD);
        v_store_shuffled((elem *)job->y + s.at, y, true);
    } else {
        v_store_shuffled((elem *)job->y + s.at, y, false);
    }
}

INLINE void finish_map(const map_job *job) {
    if (RARELY(job->bypass_cache))
        finish_streaming();
    leave_vector_code();
}

/* `result` may use s, job and p. The job is copied, since the stores could alias it. */
#define MAP_KERNEL(name, result)                                                                   \
    static void LOCAL(name)(const map_job *given) {                                                \
        const map_job copy = *given, *job = &copy;                                                 \
        const parameters p MAYBE_UNUSED = {(real)job->alpha, (real)job->beta};                     \
        FOR_EACH_STEP(s, job->n, put_result(s, job, result));                                      \
        finish_map(job);                                                                           \
    }

/* The same for a value in halves, with two passes over each block. The second asks for
 * the next block meanwhile. */
#define HALF_BLOCK (2048 / sizeof(real))
#define TWO_PASS_KERNEL(name, input, first, second)                                                \
    static void LOCAL(name)(const map_job *given) {                                                \
        const map_job copy = *given, *job = &copy;                                                 \
        const parameters p = {(real)job->alpha, (real)job->beta};                                  \
        SCRATCH(firsts, HALF_BLOCK);                                                               \
        for (size_t from = 0; from + BUNDLE <= job->n; from += HALF_BLOCK) {                       \
            size_t end = smaller(from + HALF_BLOCK, job->n);                                       \
            FOR_WHOLE_STEPS(s, from, end,                                                          \
                            v_store_reals(firsts + (s.at - from), first(input(s, job), p)))        \
            FOR_WHOLE_STEPS(                                                                       \
                s, from, end, prefetch_step(s, job->x, HALF_BLOCK);                                \
                put_value(s, job, second(input(s, job), v_load_reals(firsts + (s.at - from)), p))) \
        }                                                                                          \
        FOR_TAIL_STEPS(s, job->n, vec x = input(s, job);                                           \
                       put_value(s, job, second(x, first(x, p), p)))                               \
        finish_map(job);                                                                           \
    }

INLINE vec plain_x(step s, const map_job *job) { return operand(s, job->x); }
INLINE vec biased_x(step s, const map_job *job) {
    return v_add(plain_x(s, job), extra_operand(s, job));
}

INLINE vec times_optional(step s, const void *factor, vec y) {
    return RARELY(factor) ? v_mul(y, operand(s, factor)) : y;
}

INLINE void put_value(step s, const map_job *job, vec y) {
    put_result(s, job, times_optional(s, job->factor, y));
}

#define WHOLE_KERNEL(kernel, name, input)                                                          \
    MAP_KERNEL(kernel, times_optional(s, job->factor, name##_value(input(s, job), p)))
#define HALVES_KERNEL(kernel, name, input)                                                         \
    TWO_PASS_KERNEL(kernel, input, name##_first, name##_second)

#define VALUE_KERNELS(name, kind, parts, ...)                                                      \
    parts##_KERNEL(name##_values, name, plain_x) parts##_KERNEL(name##_biased, name, biased_x)
#define GRADIENT_KERNEL(name, ...)                                                                 \
    MAP_KERNEL(name##_gradients,                                                                   \
               times_optional(s, job->extra,                                                       \
                              name##_gradient(plain_x(s, job), operand(s, job->factor), p)))
#define FROM_OUTPUT_KERNEL(name, kind)                                                             \
    MAP_KERNEL(name##_from_outputs, name##_from_output(plain_x(s, job), operand(s, job->factor), p))
