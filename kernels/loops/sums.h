/* Sums whose error does not grow with their length, along rows and down columns. */
#ifndef LOOPS_SUMS_H
#define LOOPS_SUMS_H

#include "combine.h"
#include "steps.h"

/* `a`, with `filler` in the lanes past the end. */
INLINE vec padded(step s, vec a, real filler) {
    return s.whole ? a : v_repeat(r_select(r_first_lanes(s.left), a.r[0], r_set(filler)));
}

INLINE reg sum_of_step(step s, vec a) { return s.whole ? v_sum_of_regs(a) : a.r[0]; }
INLINE reg max_of_step(step s, vec a) { return s.whole ? v_max_of_regs(a) : a.r[0]; }

/* An infinite sum must stay infinite, so its correction is 0 and not NaN. */
INLINE vec unless_infinite(vec correction) {
    return v_keep_where(v_less(v_abs(correction), v_splat(REAL_INFINITY)), correction);
}

/* Kahan's summation in each lane. */
typedef struct {
    vec sum, excess;
} running_sum;

INLINE running_sum empty_sum(void) { return (running_sum){v_set(0), v_set(0)}; }

INLINE running_sum add_term(running_sum total, vec term) {
    vec corrected = v_sub(term, total.excess), sum = v_add(total.sum, corrected);
    vec excess = v_sub(v_sub(sum, total.sum), corrected);
    return (running_sum){sum, unless_infinite(excess)};
}

/* Few enough plain additions for the softmax bound, even if every one rounds the same way. */
#define PLAIN_STEPS 8

/* What a step adds to a sum. Lanes past the end must give 0. */
typedef vec (*row_term)(step s, void *context);

INLINE reg with_held_back(reg recent, reg lost) {
    return IS_PLAIN_C ? r_add(recent, lost) : recent;
}

/* Adds the terms of the whole steps among n elements to the total, in lanes. Every few steps, the
 * recent terms join it, and what that rounds off starts the next few. Plain C holds that back
 * until they join, since its steps are too short to hide one long chain of additions. */
INLINE void add_whole_steps(reg *total, size_t n, bool may_overflow, row_term term, void *context) {
    reg recent = r_set(0), lost = r_set(0);
    size_t due = PLAIN_STEPS * BUNDLE;
    FOR_WHOLE_STEPS (s, 0, n) {
        vec terms = term(s, context);
        if (RARELY(s.at == due)) {
            const reg joining = with_held_back(recent, lost), sum = r_add(*total, joining);
            lost = r_add(r_sub(*total, sum), joining);
            lost = may_overflow ? unless_infinite(v_repeat(lost)).r[0] : lost;
            *total = sum;
            recent = IS_PLAIN_C ? r_set(0) : lost;
            due += PLAIN_STEPS * BUNDLE;
        }
        recent = r_add(recent, v_sum_of_regs(terms));
    }
    *total = r_add(*total, with_held_back(recent, lost));
}

/* The sum of the terms of n elements, in lanes. `ragged` says whether the last register may be
 * incomplete. */
INLINE reg sum_along(size_t n, bool ragged, row_term term, void *context) {
    reg sum = r_set(0), rest = r_set(0);
    add_whole_steps(&sum, n, true, term, context);
    FOR_TAIL_STEPS (s, n)
        rest = r_add(rest, term((step){s.at, ragged ? s.left : LANES, false}, context).r[0]);
    return REGS > 1 ? r_add(sum, rest) : sum;
}

/* Neighbouring columns of a matrix, walked a row at a time. Where the matrix is narrow, several
 * rows are taken as one, and the columns repeat every `period` lanes. */
#define STRIP_WIDTH (4096 / sizeof(real))

typedef struct {
    size_t width, period, stride, end;
} strip;

/* `columns` of the matrix, which is STRIP_WIDTH at most. */
INLINE strip strip_of(size_t rows, size_t stride, size_t columns) {
    size_t joined = 1;
    while (stride == columns && stride < 2 * BUNDLE && 2 * joined * stride <= STRIP_WIDTH &&
           8 * joined <= rows)
        joined *= 2;
    return (strip){joined * columns, columns, joined * stride, (rows - 1) * stride + columns};
}

/* The last row may be shorter than the others. */
INLINE size_t length_of_row(strip columns, size_t row) {
    return smaller(columns.width, columns.end - row);
}

/* A number for each lane of a strip, and room for a register to run past them. */
#define STRIP_LANES(name) SCRATCH(name, STRIP_WIDTH + LANES)

OUTLINE void fill_lanes(real *lanes, size_t width, real value) {
    for (size_t i = 0; i < width + LANES; i += LANES)
        r_store_reals(lanes + i, r_set(value));
}

/* Copies the first period over the width. The lanes past that get 1, on which nothing traps. */
OUTLINE void repeat_lanes(real *lanes, size_t period, size_t width) {
    for (; period < width; period *= 2) {
        for (size_t i = 0; i < period; i += LANES)
            r_store_reals(lanes + period + i, r_load_reals(lanes + i));
    }
    r_store_reals(lanes + width, r_set(1));
}

/* Gives every lane the sum or the maximum of all the lanes of its column. */
OUTLINE void merge_lanes(real *lanes, size_t period, size_t width, bool largest) {
    for (size_t half = width / 2; half >= period; half /= 2) {
        for (size_t i = 0; i < half; i += LANES) {
            reg a = r_load_reals(lanes + i), b = r_load_reals(lanes + half + i);
            r_store_reals(lanes + i, r_combine(a, b, largest));
        }
    }
    repeat_lanes(lanes, period, width);
}

typedef struct {
    STRIP_LANES(sum);
    STRIP_LANES(excess);
    STRIP_LANES(recent); /* the plain sum of the last few rows */
} column_sums;

OUTLINE void settle_columns(column_sums *sums, size_t width) {
    FOR_EACH_STEP (s, width) {
        running_sum total = {fetch_scratch(s, sums->sum), fetch_scratch(s, sums->excess)};
        total = add_term(total, fetch_scratch(s, sums->recent));
        put_scratch(s, sums->sum, total.sum);
        put_scratch(s, sums->excess, total.excess);
        put_scratch(s, sums->recent, v_set(0));
    }
}

/* How many rows from `top`, up to `most`, have its length. */
INLINE size_t rows_alike(strip columns, size_t top, size_t most) {
    size_t rows = 1;
    while (rows < most && top + rows * columns.stride + columns.width <= columns.end)
        rows++;
    return rows;
}

/* What a step of the row that starts at element `row` adds. Lanes past the end must give 0. */
typedef vec (*column_term)(step s, size_t row, void *context);

/* Rows that lie `stride` apart, up to `end`. */
typedef struct {
    size_t stride, end;
} column_extent;

/* The sum of the terms of up to PLAIN_STEPS^2 rows, in two levels of plain additions. */
INLINE vec sum_of_few_rows(step s, column_extent rows, column_term term, void *context) {
    vec total = v_set(0);
    ROLLED
    for (size_t row = 0; row < rows.end;) {
        vec sum = v_set(0);
        ROLLED
        for (size_t stop = smaller(row + PLAIN_STEPS * rows.stride, rows.end); row < stop;
             row += rows.stride)
            sum = v_add(sum, term(s, row, context));
        total = v_add(total, sum);
    }
    return total;
}

/* Leaves in sums->sum the total of each lane, for merge_lanes. Taking `together` rows at once, up
 * to PLAIN_STEPS, saves stores but reads that many more streams. */
INLINE void sum_down(column_sums *sums, strip columns, size_t together, column_term term,
                     void *context) {
    bool few_rows = columns.end <= PLAIN_STEPS * columns.stride;
    real *recent = few_rows ? sums->sum : sums->recent;
    fill_lanes(sums->sum, columns.width, 0);
    if (!few_rows) {
        fill_lanes(sums->excess, columns.width, 0);
        fill_lanes(sums->recent, columns.width, 0);
    }
    for (size_t top = 0, unsettled = 0; top < columns.end;) {
        size_t length = length_of_row(columns, top), rows = rows_alike(columns, top, together);
        FOR_EACH_STEP (s, length) {
            vec sum = fetch_scratch(s, recent);
            ROLLED
            for (size_t i = 0; i < rows; i++)
                sum = v_add(term(s, top + i * columns.stride, context), sum);
            put_scratch(s, recent, sum);
        }
        top += rows * columns.stride;
        unsettled += rows;
        if (!few_rows && (unsettled + together > PLAIN_STEPS || top >= columns.end)) {
            settle_columns(sums, columns.width);
            unsettled = 0;
        }
    }
}

#endif
