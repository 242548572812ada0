/* Loops for f(x + bias) over strided rows. Whole steps go along each row. The columns that are left
 * go down the rows instead, so that a narrow tile loads its bias only once. */
#ifndef LOOPS_MAP_ROWS_H
#define LOOPS_MAP_ROWS_H

#include "../../base/narrow_rows.h"
#include "two_passes.h"

/* Without masked moves, a ragged end is a whole register that overlaps the one before. */
#ifdef HAS_MASKED_MOVES
#define OVERLAPS_ENDS false
#define FEWEST_COLUMNS 1
#else
#define OVERLAPS_ENDS true
#define FEWEST_COLUMNS LANES
#endif

INLINE void next_row(map_job *row, const rows_job *job) {
    row->y = (char *)row->y + job->y_pitch;
    row->x = (const char *)row->x + job->x_pitch;
    if (RARELY(row->factor))
        row->factor = (const char *)row->factor + job->factor_pitch;
}

/* `first` and `second` are the value's two passes, or NULL if it has one. */
INLINE void map_whole_steps(pass_kernel *first, pass_kernel *second, unary_function *f,
                            parameters p, input_form form, const rows_job *job) {
    map_job row = job->first;
    for (size_t i = 0; i < job->rows; i++, next_row(&row, job)) {
        if (first) {
            run_passes(first, second, &row);
            continue;
        }
        vec ahead = first_x(&row, form);
        FOR_WHOLE_STEPS (s, 0, row.n)
            put_value(s, &row, form, f(take_x(s, &row, form, &ahead), p));
    }
}

/* One register of each row. Its results lie `pitch` bytes apart. */
INLINE void map_down(step s, unary_function *f, parameters p, input_form form, const rows_job *job,
                     char *to, size_t pitch) {
    const vec bias = has_bias(&job->first, form) ? bias_of(s, &job->first, form) : v_set(0);
    map_job row = job->first;
    ROLLED
    for (size_t i = 0; i < job->rows; i++, next_row(&row, job)) {
        vec y = times_optional(s, row.factor, form, f(v_add(input(s, row.x, form), bias), p));
        r_store_up_to((elem *)(void *)(to + i * pitch),
                      (form == WIDE_INPUTS ? narrowable(y) : y).r[0], s.left);
    }
}

OUTLINE simdact_status run_narrow_rows(rows_kernel kernel, const rows_job *job, size_t size) {
    narrow_pack packed;
    simdact_pack_rows(&packed, job, size, LANES);
    kernel(&packed.job);
    unpack_rows(&packed, job, sizeof(elem));
    return SIMDACT_OK;
}

/* `self` is the kernel that this is the body of. Overlapping ends are computed first and stored
 * last, since y may be an input. */
INLINE simdact_status map_rows(rows_kernel self, pass_kernel *first, pass_kernel *second,
                               unary_function *f, input_form form, bool unit,
                               const rows_job *given) {
    const size_t n = given->first.n;
    if (OVERLAPS_ENDS && RARELY(n < LANES))
        return run_narrow_rows(self, given, input_size(form == WIDE_INPUTS));
    const rows_job job = *given; /* which the stores cannot alias */
    parameters p = parameters_of(job.first.alpha, job.first.beta, unit);
    p.wide = form == WIDE_INPUTS;
    const bool overlaps = OVERLAPS_ENDS && n % LANES != 0;
    elem ends[OVERLAPS_ENDS ? ROWS_AT_ONCE : 1][LANES];
    ROLLED
    for (int turn = !overlaps; turn < 2; turn++) {
        if (turn && n >= BUNDLE)
            map_whole_steps(first, second, f, p, form, &job);
        ROLLED
        for (size_t at = turn ? n - n % BUNDLE : n - LANES; at + FEWEST_COLUMNS <= n; at += LANES)
            map_down((step){at, OVERLAPS_ENDS ? LANES : n - at, false}, f, p, form, &job,
                     (char *)(turn ? (elem *)job.first.y + at : ends[0]),
                     turn ? job.y_pitch : sizeof ends[0]);
    }
    ROLLED
    for (size_t i = 0; overlaps && i < job.rows; i++)
        memcpy((char *)job.first.y + i * job.y_pitch + (n - LANES) * sizeof(elem), ends[i],
               sizeof ends[i]);
    leave_vector_code();
    return SIMDACT_OK;
}

#endif
