/* Element-wise kernels. Optional operands are branches in the loop, which cost nothing next to a
 * bundle's arithmetic, so one body serves the plain, gated and biased forms. */

/* Lanes may be out of order, alike in every operand. */
INLINE vec operand(step s, const void *from) {
    return s.whole ? v_load_shuffled((const elem *)from + s.at) : fetch(s, from);
}

INLINE vec extra_operand(step s, const map_job *job) {
    s.at &= job->extra_mask;
    return operand(s, job->extra);
}

INLINE void put_result(step s, const map_job *job, vec y) {
    if (!s.whole)
        put(s, job->y, y);
    else if (RARELY(job->bypass_cache))
        v_store_shuffled((elem *)job->y + s.at, y, true);
    else
        v_store_shuffled((elem *)job->y + s.at, y, false);
}

INLINE void finish_map(const map_job *job) {
    if (RARELY(job->bypass_cache))
        finish_streaming();
    leave_vector_code();
}

/* `result` may use s, job, x and p. The job is copied, since the stores could alias it. */
#define MAP_KERNEL(name, result)                                                                   \
    static void LOCAL(name)(const map_job *given) {                                                \
        const map_job copy = *given, *job = &copy;                                                 \
        const parameters p MAYBE_UNUSED = {(real)job->alpha, (real)job->beta};                     \
        FOR_EACH_STEP(s, job->n, vec x = operand(s, job->x); put_result(s, job, result));          \
        finish_map(job);                                                                           \
    }

INLINE vec plus_bias(step s, const map_job *job, vec x) {
    return RARELY(job->extra) ? v_add(x, extra_operand(s, job)) : x;
}

INLINE vec times_up(step s, const map_job *job, vec y) {
    return RARELY(job->factor) ? v_mul(y, operand(s, job->factor)) : y;
}

INLINE vec dy_times_up(step s, const map_job *job) {
    vec dy = operand(s, job->factor);
    return RARELY(job->extra) ? v_mul(dy, operand(s, job->extra)) : dy;
}

#define VALUE_KERNEL(name, ...)                                                                    \
    MAP_KERNEL(name##_values, times_up(s, job, name##_value(plus_bias(s, job, x), p)))
#define GRADIENT_KERNEL(name, ...)                                                                 \
    MAP_KERNEL(name##_gradients, name##_gradient(x, dy_times_up(s, job), p))
#define FROM_OUTPUT_KERNEL(name, ...)                                                              \
    MAP_KERNEL(name##_from_outputs, name##_from_output(x, operand(s, job->factor), p))

#define VALUE_ENTRY(name, kind) [kind] = LOCAL(name##_values),
