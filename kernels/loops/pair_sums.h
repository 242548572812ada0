/* Two sums taken in one pass, over a piece of a row or down a few rows. */
#ifndef LOOPS_PAIR_SUMS_H
#define LOOPS_PAIR_SUMS_H

#include "../base/norm_job.h"
#include "folds.h"
#include "sums.h"

#define PIECE (PIECE_BYTES / sizeof(real))

typedef struct {
    vec first, second;
} sum_pair;

/* Adds a step of a row to the sums. Lanes past the end must add 0. */
typedef sum_pair (*pair_term)(step s, size_t row, sum_pair sums, const void *context);

INLINE sum_pair no_sums(step s) {
    vec zero = v_set(0);
    zero.distinct = s.whole;
    return (sum_pair){zero, zero};
}

/* With 8 lanes a piece has so few parts that plain additions will do. */
INLINE running_sum add_part(running_sum total, reg part) {
    if (LANES < 8)
        return add_term(total, v_repeat(part));
    return (running_sum){v_add(total.sum, v_repeat(part)), total.excess};
}

/* The sums of n elements of a row, in lanes. */
INLINE void sum_pair_along(reg *first, reg *second, size_t row, size_t n, pair_term term,
                           const void *context) {
    running_sum firsts = empty_sum(), seconds = empty_sum();
    ROLLED
    for (size_t from = 0; from + BUNDLE <= n; from += PLAIN_STEPS * BUNDLE) {
        sum_pair part = no_sums(first_whole_step(from));
        FOR_WHOLE_STEPS (s, from, smaller(from + PLAIN_STEPS * BUNDLE, n))
            part = term(s, row, part, context);
        firsts = add_part(firsts, v_sum_of_regs(part.first));
        seconds = add_part(seconds, v_sum_of_regs(part.second));
    }
    sum_pair total = {firsts.sum, seconds.sum};
    FOR_TAIL_STEPS (s, n)
        total = term(s, row, total, context);
    *first = total.first.r[0];
    *second = total.second.r[0];
}

/* Stores the sums of each of `cols` columns. */
INLINE void sum_pair_down(real *first, real *second, size_t rows, size_t cols, pair_term term,
                          const void *context) {
    FOR_EACH_STEP (s, cols) {
        sum_pair total = no_sums(s);
        ROLLED
        for (size_t row = 0; row < rows;) {
            sum_pair part = no_sums(s);
            ROLLED
            for (size_t end = smaller(row + PLAIN_STEPS, rows); row < end; row++)
                part = term(s, row, part, context);
            total = (sum_pair){v_add(total.first, part.first), v_add(total.second, part.second)};
        }
        put_scratch(s, first, total.first);
        put_scratch(s, second, total.second);
    }
}

#endif
