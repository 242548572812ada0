/* Loops for f(x + bias) over strided rows. Whole steps go along each row. The columns that are left
 * go down the rows instead, so that a narrow tile makes its mask and loads its bias only once. */
#ifndef LOOPS_MAP_ROWS_H
#define LOOPS_MAP_ROWS_H

#include "two_passes.h"

INLINE void next_row(map_job *row, const rows_job *job) {
    row->y = (char *)row->y + job->y_pitch;
    row->x = (const char *)row->x + job->x_pitch;
    if (RARELY(row->factor))
        row->factor = (const char *)row->factor + job->factor_pitch;
}

/* `first` and `second` are the value's two passes, or NULL if it has one. */
INLINE simdact_status map_rows(pass_kernel *first, pass_kernel *second, unary_function *f,
                               input_form form, bool unit, const rows_job *given) {
    const rows_job job = *given; /* which the stores cannot alias */
    parameters p = parameters_of(job.first.alpha, job.first.beta, unit);
    map_job row = job.first;
    for (size_t i = 0; row.n >= BUNDLE && i < job.rows; i++, next_row(&row, &job)) {
        if (first) {
            run_passes(first, second, &row);
            continue;
        }
        vec ahead = first_x(&row, form);
        FOR_WHOLE_STEPS (s, 0, row.n)
            put_value(s, &row, form, f(take_x(s, &row, form, &ahead), p));
    }
    FOR_TAIL_STEPS (s, job.first.n) {
        vec bias = has_bias(&job.first, form) ? bias_of(s, &job.first, form) : v_set(0);
        row = job.first;
        ROLLED
        for (size_t i = 0; i < job.rows; i++, next_row(&row, &job))
            put_value(s, &row, form, f(v_add(input(s, row.x, form), bias), p));
    }
    leave_vector_code();
    return SIMDACT_OK;
}

#endif
