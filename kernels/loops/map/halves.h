/* Kernels for a value in halves: two passes over each block. As functions of their own, each has
 * all the registers for its constants. */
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

#define PASS_PARAMETERS const map_job *given, half_block *held, size_t from, size_t end
#define PASS(name, ...)                                                                            \
    OUTLINE void LOCAL(name)(PASS_PARAMETERS) {                                                    \
        const map_job copy = *given, *job = &copy; /* which the stores cannot alias */             \
        const parameters p = {(real)job->alpha, (real)job->beta};                                  \
        FOR_WHOLE_STEPS(s, from, end, size_t i = s.at - from; __VA_ARGS__)                         \
    }

INLINE void run_passes(void (*first_pass)(PASS_PARAMETERS), void (*second_pass)(PASS_PARAMETERS),
                       const map_job *job) {
    half_block held;
    for (size_t from = 0; from + BUNDLE <= job->n; from += HALF_BLOCK) {
        size_t end = smaller(from + HALF_BLOCK, job->n);
        first_pass(job, &held, from, end);
        second_pass(job, &held, from, end);
    }
}

#define HALVES_KERNEL(kernel, name, biased)                                                        \
    PASS(kernel##_first, vec x = input_x(s, job, biased);                                          \
         hold(held, i, biased, x, name##_first(x, p)))                                             \
    PASS(kernel##_second, vec x = held_x(s, job, held, i, biased);                                 \
         put_value(s, job, name##_second(x, v_load_reals(held->firsts + i), p)))                   \
    KERNEL_OF_LOOPS(kernel, run_passes(LOCAL(kernel##_first), LOCAL(kernel##_second), job);        \
                    FOR_TAIL_STEPS(s, n, WHOLE_STEP(name, biased)))
