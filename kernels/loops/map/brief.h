/* Kernels for brief runs, with no stack frame and no tail. The last register ends at n, so it may
 * overlap the one before: each load comes ahead of the previous store. */
#define FOR_OVERLAPPING_REGISTERS(a, n, y, x, result)                                              \
    do {                                                                                           \
        size_t at = 0, done = 0, last = (n)-LANES;                                                 \
        reg a = r_load(x);                                                                         \
        do {                                                                                       \
            reg finished = result;                                                                 \
            done = at;                                                                             \
            at = smaller(at + LANES, last);                                                        \
            a = r_load((x) + at);                                                                  \
            r_store((y) + done, finished);                                                         \
        } while (done != last);                                                                    \
    } while (0)

#define BRIEF_KERNEL(name)                                                                         \
    static simdact_status LOCAL(name##_brief)(size_t n, void *y, const void *x, double alpha,      \
                                              double beta) {                                       \
        const parameters p = {(real)alpha, (real)beta};                                            \
        if (LANES == 1)                                                                            \
            return LOCAL(name##_values)(n, y, x, NULL, NULL, 0, alpha, beta);                      \
        if (n < LANES)                                                                             \
            r_store_ends(y, name##_value(v_repeat(r_load_ends(x, n)), p).r[0], n);                 \
        else                                                                                       \
            FOR_OVERLAPPING_REGISTERS(a, n, (elem *)y, (const elem *)x,                            \
                                      name##_value(v_repeat(a), p).r[0]);                          \
        leave_vector_code();                                                                       \
        return SIMDACT_OK;                                                                         \
    }
