/* Sums whose error does not grow with their length, along rows and down columns. */
#ifndef LOOPS_SUMS_H
#define LOOPS_SUMS_H

#include "steps.h"

/* Kahan's summation in each lane. */
typedef struct {
    vec sum, excess;
} running_sum;

INLINE running_sum empty_sum(void) { return (running_sum){v_set(0), v_set(0)}; }

INLINE running_sum add_term(running_sum total, vec term) {
    vec corrected = v_sub(term, total.excess), sum = v_add(total.sum, corrected);
    vec excess = v_sub(v_sub(sum, total.sum), corrected);
    /* An infinite sum must stay infinite, not turn into NaN. */
    return (running_sum){sum, v_keep_where(v_less(v_abs(excess), v_splat(REAL_INFINITY)), excess)};
}

/* Row sums use only the first register. */
INLINE real row_total(running_sum total) { return r_sum_of_lanes(total.sum.r[0]); }

/* Few enough plain additions for the softmax bound, even if every one rounds the same way. */
#define PLAIN_RUN (8 * BUNDLE)

/* Adds `term`, an expression of the step s, over n elements to `total`. Lanes past the end must
 * give 0. The loops restart at `from`, which `term` adds to its pointers. */
#define ADD_ROW(total, s, from, n, term)                                                           \
    for (size_t from = 0; from < (n); from += PLAIN_RUN) {                                         \
        reg plain = r_set(0);                                                                      \
        size_t run = smaller(PLAIN_RUN, (n)-from);                                                 \
        FOR_EACH_STEP (s, run)                                                                     \
            plain = r_add(plain, sum_of_step(s, term));                                            \
        total = add_term(total, v_repeat(plain));                                                  \
    }

INLINE reg sum_of_step(step s, vec a) { return s.whole ? v_sum_of_regs(a) : a.r[0]; }

/* Neighbouring columns of an [axis][inner] array, walked a row at a time. Where inner is small,
 * several rows are taken as one, and the columns repeat every `period` lanes. */
#define STRIP_WIDTH (4096 / sizeof(real))

typedef struct {
    size_t width, period, stride, end;
} strip;

INLINE strip strip_from(size_t axis, size_t inner, size_t column) {
    size_t period = smaller(STRIP_WIDTH, inner - column), rows = 1;
    while (inner < 2 * BUNDLE && 2 * rows * inner <= STRIP_WIDTH && 8 * rows <= axis)
        rows *= 2;
    return (strip){rows * period, period, rows * inner, (axis - 1) * inner + period};
}

/* Runs the statement for each step s of each row of the strip, which starts at `row`. */
#define FOR_STRIP(s, row, columns, ...)                                                            \
    for (size_t row = 0; row < (columns).end; row += (columns).stride) {                           \
        size_t run = smaller((columns).width, (columns).end - row);                                \
        FOR_EACH_STEP (s, run) {                                                                   \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
    }

INLINE void fill_lanes(real *lanes, strip columns, real value) {
    for (size_t i = 0; i < columns.width; i += LANES)
        r_store_reals(lanes + i, r_set(value));
}

INLINE void repeat_lanes(real *lanes, strip columns) {
    for (size_t i = columns.period; i < columns.width; i++)
        lanes[i] = lanes[i - columns.period];
}

/* Gives every lane the sum or the maximum of all the lanes of its column. */
OUTLINE void merge_lanes(real *lanes, strip columns, bool largest) {
    for (size_t half = columns.width / 2; half >= columns.period; half /= 2) {
        for (size_t i = 0; i < half; i++) {
            real a = lanes[i], b = lanes[half + i];
            lanes[i] = largest ? (a > b ? a : b) : a + b;
        }
    }
    repeat_lanes(lanes, columns);
}

typedef struct {
    SCRATCH(sum, STRIP_WIDTH);
    SCRATCH(excess, STRIP_WIDTH);
    SCRATCH(recent, STRIP_WIDTH); /* the plain sum of the last few rows */
} column_sums;

OUTLINE void clear_columns(column_sums *sums, strip columns) {
    fill_lanes(sums->sum, columns, 0);
    fill_lanes(sums->excess, columns, 0);
    fill_lanes(sums->recent, columns, 0);
}

INLINE void settle_step(step s, column_sums *sums) {
    running_sum total = {fetch_scratch(s, sums->sum), fetch_scratch(s, sums->excess)};
    total = add_term(total, fetch_scratch(s, sums->recent));
    put_scratch(s, sums->sum, total.sum);
    put_scratch(s, sums->excess, total.excess);
    put_scratch(s, sums->recent, v_set(0));
}

OUTLINE void settle_columns(column_sums *sums, strip columns) {
    FOR_EACH_STEP (s, columns.width)
        settle_step(s, sums);
}

/* How many rows from `top`, up to `most`, have its length. */
INLINE size_t rows_alike(strip columns, size_t top, size_t most) {
    size_t rows = 1;
    while (rows < most && top + rows * columns.stride + columns.width <= columns.end)
        rows++;
    return rows;
}

/* Leaves in sums.sum each lane's column total of `term`, which must be 0 past the end of a row.
 * Taking `together` rows at once, 1 to 8, saves stores but reads that many more streams. */
#define SUM_COLUMNS(sums, s, row, columns, together, term)                                         \
    clear_columns(&(sums), columns);                                                               \
    for (size_t top = 0, unsettled = 0; top < (columns).end;) {                                    \
        size_t run = smaller((columns).width, (columns).end - top);                                \
        size_t rows = rows_alike(columns, top, together);                                          \
        FOR_EACH_STEP (s, run) {                                                                   \
            vec recent = fetch_scratch(s, (sums).recent);                                          \
            ROLLED                                                                                 \
            for (size_t i = 0, row = top; i < rows; i++, row += (columns).stride)                  \
                recent = v_add(term, recent);                                                      \
            put_scratch(s, (sums).recent, recent);                                                 \
        }                                                                                          \
        top += rows * (columns).stride;                                                            \
        unsettled += rows;                                                                         \
        if (unsettled + (together) > 8 || top >= (columns).end) {                                  \
            settle_columns(&(sums), columns);                                                      \
            unsettled = 0;                                                                         \
        }                                                                                          \
    }                                                                                              \
    merge_lanes((sums).sum, columns, false);

/* `a`, with `filler` in the lanes past the end. */
INLINE vec padded(step s, vec a, real filler) {
    return s.whole ? a : v_repeat(r_select(r_first_lanes(s.left), a.r[0], r_set(filler)));
}

#endif
