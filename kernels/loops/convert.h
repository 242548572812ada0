/* Moves runs between the stored type and scratch arrays of the compute type. */
#ifndef LOOPS_CONVERT_H
#define LOOPS_CONVERT_H

#include "../base/map_job.h"
#include "steps.h"

/* Columns `at` onwards, of n that lie two elements apart. The last has no neighbour to read. */
INLINE reg load_alternate(const elem *from, size_t at, size_t n) {
    size_t left = 2 * (n - at) - 1;
    reg second = left > LANES ? r_load_up_to(from + 2 * at + LANES, left - LANES) : r_set(0);
    return r_even_lanes(r_load_up_to(from + 2 * at, left), second);
}

INLINE vec fetch_alternate(step s, const elem *from, size_t n) {
    if (!s.whole)
        return v_repeat(load_alternate(from, s.at, n));
    vec a = {.distinct = true};
    from += 2 * s.at;
    UNROLLED
    for (size_t k = 0; k + 1 < REGS; k++)
        a.r[k] = r_even_lanes(r_load(from + 2 * k * LANES), r_load(from + (2 * k + 1) * LANES));
    a.r[REGS - 1] = load_alternate(from, BUNDLE - LANES, n - s.at);
    return a;
}

INLINE vec staged(step s, const elem *from, size_t n, staging how) {
    vec a = how.spacing == 2 ? fetch_alternate(s, from, n) : fetch(s, from);
    if (how.bias)
        a = v_add(a, fetch_scratch(s, how.bias));
    return v_add(v_clamp(a, how.low, how.high), v_set(how.offset));
}

static void widen_run(size_t n, void *out, const void *in, const staging *how) {
    if (how) {
        const staging copy = *how;
        FOR_EACH_STEP (s, n)
            put_scratch(s, out, staged(s, in, n, copy));
    } else {
        FOR_EACH_STEP (s, n)
            put_scratch(s, out, fetch(s, in));
    }
    leave_vector_code();
}

static void narrow_run(size_t n, void *out, const void *in) {
    FOR_EACH_STEP (s, n)
        put(s, out, narrowable(fetch_scratch(s, in)));
    leave_vector_code();
}

#endif
