/* Loops for short runs, with no stack frame and no tail. */
#ifndef LOOPS_MAP_SHORT_RUNS_H
#define LOOPS_MAP_SHORT_RUNS_H

#include "one_pass.h"

/* y = f(x), for n of at least LANES. The last register ends at n, so it may overlap the one before.
 * Each load therefore comes ahead of the previous store, which lets y be x. */
INLINE void map_overlapping(unary_function *f, parameters p, size_t n, elem *y, const elem *x) {
    size_t at = 0, done = 0, last = n - LANES;
    reg a = r_load(x);
    do {
        reg finished = f(v_repeat(a), p).r[0];
        done = at;
        at = smaller(at + LANES, last);
        a = r_load(x + at);
        r_store(y + done, finished);
    } while (done != last);
}

INLINE simdact_status map_short_run(unary_function *f, parameters p, size_t n, elem *y,
                                    const elem *x) {
    if (n < LANES)
        r_store_ends(y, f(v_repeat(r_load_ends(x, n)), p).r[0], n);
    else
        map_overlapping(f, p, n, y, x);
    leave_vector_code();
    return SIMDACT_OK;
}

#endif
