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

/* The same for a value in halves, with two passes over each block. */
#define TWO_PASS_KERNEL(name, biased, first, second)                                               \
    static void LOCAL(name)(const map_job *given) {                                                \
        const map_job copy = *given, *job = &copy;                                                 \
        const parameters p = {(real)job->alpha, (real)job->beta};                                  \
        half_block held;                                                                           \
        for (size_t from = 0; from + BUNDLE <= job->n; from += HALF_BLOCK) {                       \
            size_t end = smaller(from + HALF_BLOCK, job->n);                                       \
            FOR_WHOLE_STEPS(s, from, end, vec x = input_x(s, job, biased);                         \
                            hold(&held, s.at - from, biased, x, first(x, p)))                      \
            FOR_WHOLE_STEPS(                                                                       \
                s, from, end, vec x = held_x(s, job, &held, s.at - from, biased);                  \
                put_value(s, job, second(x, v_load_reals(held.firsts + (s.at - from)), p)))        \
        }                                                                                          \
        FOR_TAIL_STEPS(s, job->n, vec x = input_x(s, job, biased);                                 \
                       put_value(s, job, second(x, first(x, p), p)))                               \
        finish_map(job);                                                                           \
    }

INLINE vec plain_x(step s, const map_job *job) { return operand(s, job->x); }
INLINE vec input_x(step s, const map_job *job, bool biased) {
    return biased ? v_add(plain_x(s, job), extra_operand(s, job)) : plain_x(s, job);
}

#define HALF_BLOCK (2048 / sizeof(real))

/* What the first pass leaves for the second. x is worth keeping only once it has its bias. */
typedef struct {
    SCRATCH(firsts, HALF_BLOCK);
    SCRATCH(x, HALF_BLOCK);
} half_block;

INLINE void hold(half_block *held, size_t i, bool biased, vec x, vec first) {
    if (biased)
        v_store_reals(held->x + i, x);
    v_store_reals(held->firsts + i, first);
}

/* Also asks for the next block, while memory has little else to do. */
INLINE vec held_x(step s, const map_job *job, const half_block *held, size_t i, bool biased) {
    prefetch_step(s, job->x, HALF_BLOCK);
    return biased ? v_load_reals(held->x + i) : plain_x(s, job);
}

INLINE vec times_optional(step s, const void *factor, vec y) {
    return RARELY(factor) ? v_mul(y, operand(s, factor)) : y;
}

INLINE void put_value(step s, const map_job *job, vec y) {
    put_result(s, job, times_optional(s, job->factor, y));
}

#define WHOLE_KERNEL(kernel, name, is_biased)                                                      \
    MAP_KERNEL(kernel, times_optional(s, job->factor, name##_value(input_x(s, job, is_biased), p)))
#define HALVES_KERNEL(kernel, name, is_biased)                                                     \
    TWO_PASS_KERNEL(kernel, is_biased, name##_first, name##_second)

#define VALUE_KERNELS(name, kind, parts, ...)                                                      \
    parts##_KERNEL(name##_values, name, false) parts##_KERNEL(name##_biased, name, true)
#define GRADIENT_KERNEL(name, ...)                                                                 \
    MAP_KERNEL(name##_gradients,                                                                   \
               times_optional(s, job->extra,                                                       \
                              name##_gradient(plain_x(s, job), operand(s, job->factor), p)))
#define FROM_OUTPUT_KERNEL(name, kind)                                                             \
    MAP_KERNEL(name##_from_outputs, name##_from_output(plain_x(s, job), operand(s, job->factor), p))
