/* Element-wise kernels. The optional factor is a branch at the end of the loop, which costs nothing
 * there, so one body serves the plain and the gated form. A branch at the start costs 5%, so the
 * biased form has its own. */

/* Lanes may be out of order, alike in every operand. */
INLINE vec operand(step s, const void *from) {
    return s.whole ? v_load_shuffled((const elem *)from + s.at) : fetch(s, from);
}

INLINE vec extra_operand(step s, const map_job *job) {
    s.at &= job->options & MAP_REPEATS_EXTRA ? 0 : SIZE_MAX;
    return operand(s, job->extra);
}

#define FAR_AHEAD (2048 / sizeof(elem))

INLINE void put_result(step s, const map_job *job, vec y) {
    if (!s.whole) {
        put(s, job->y, y);
    } else if (RARELY(job->options & MAP_BYPASSES_CACHE)) {
        prefetch_step(s, job->x, FAR_AHEAD);
        v_store_shuffled((elem *)job->y + s.at, y, true);
    } else {
        v_store_shuffled((elem *)job->y + s.at, y, false);
    }
}

/* The loops may use job and p. */
#define KERNEL_OF_LOOPS(name, ...)                                                                 \
    OUTLINE simdact_status LOCAL(name)(MAP_PARAMETERS) {                                           \
        const map_job given = {n, y, x, factor, extra, options, alpha, beta}, *job = &given;       \
        const parameters p MAYBE_UNUSED = {(real)alpha, (real)beta};                               \
        __VA_ARGS__;                                                                               \
        if (RARELY(options & MAP_BYPASSES_CACHE))                                                  \
            finish_streaming();                                                                    \
        leave_vector_code();                                                                       \
        return SIMDACT_OK;                                                                         \
    }

/* `result` may use s, job and p. */
#define MAP_KERNEL(name, result)                                                                   \
    KERNEL_OF_LOOPS(name, FOR_EACH_STEP(s, n, put_result(s, job, result)))

INLINE vec plain_x(step s, const map_job *job) { return operand(s, job->x); }
INLINE vec input_x(step s, const map_job *job, bool biased) {
    return biased ? v_add(plain_x(s, job), extra_operand(s, job)) : plain_x(s, job);
}

INLINE vec times_optional(step s, const void *factor, vec y) {
    return RARELY(factor) ? v_mul(y, operand(s, factor)) : y;
}

INLINE void put_value(step s, const map_job *job, vec y) {
    put_result(s, job, times_optional(s, job->factor, y));
}

#define WHOLE_STEP(name, biased) put_value(s, job, name##_value(input_x(s, job, biased), p))
#define WHOLE_KERNEL(kernel, name, biased)                                                         \
    KERNEL_OF_LOOPS(kernel, FOR_EACH_STEP(s, n, WHOLE_STEP(name, biased)))

#define VALUE_KERNELS(name, kind, parts, ...)                                                      \
    parts##_KERNEL(name##_values, name, false) parts##_KERNEL(name##_biased, name, true)           \
        BRIEF_KERNEL(name)
#define GRADIENT_KERNEL(name, ...)                                                                 \
    MAP_KERNEL(name##_gradients,                                                                   \
               times_optional(s, job->extra,                                                       \
                              name##_gradient(plain_x(s, job), operand(s, job->factor), p)))
#define FROM_OUTPUT_KERNEL(name, kind)                                                             \
    MAP_KERNEL(name##_from_outputs, name##_from_output(plain_x(s, job), operand(s, job->factor), p))
