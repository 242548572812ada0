/* The statistics of the norms. */
#ifndef LOOPS_NORM_MOMENTS_H
#define LOOPS_NORM_MOMENTS_H

#include "../pair_sums.h"
#include "../softmax/rows.h"
#include "../target.h"

INLINE vec in_frame(step s, vec v, vec prescale, vec shift) {
    return padded(s, v_fms(v, prescale, shift), 0);
}

INLINE sum_pair add_moments(sum_pair sums, vec v) {
    return (sum_pair){v_add(sums.first, v), v_fma(v, v, sums.second)};
}

typedef struct {
    const elem *x, *residual;
    elem *v;
    bool is_centered, has_frame;
    real prescale, shift;
} moments_row;

INLINE vec row_value(step s, const moments_row *r) {
    vec v = fetch_shuffled(s, r->x);
    if (r->residual) {
        v = v_add(v, fetch_shuffled(s, r->residual));
        put_shuffled(s, r->v, v);
        if (sizeof(elem) < sizeof(real))
            v = fetch_shuffled(s, r->v);
    }
    return v;
}

INLINE sum_pair row_moments_term(step s, size_t row MAYBE_UNUSED, sum_pair sums,
                                 const void *context) {
    const moments_row *r = context;
    vec v = row_value(s, r);
    if (RARELY(r->has_frame))
        v = in_frame(s, v, v_splat(r->prescale), v_splat(r->shift));
    sum_pair both = add_moments(sums, v);
    return r->is_centered ? both : (sum_pair){sums.first, both.second};
}

INLINE void next_moments_row(moments_row *r, const moments_job *job) {
    r->x += job->x_stride;
    if (r->residual) {
        r->residual += job->residual_stride;
        r->v += job->v_stride;
    }
}

/* Short rows of whole bundles, where the other loop's set-up would take longer than its work. */
#define FEW_BUNDLES (PLAIN_STEPS / 2 * BUNDLE)

INLINE void sum_short_rows(reg *sums, reg *squares, size_t rows, moments_row r,
                           const moments_job *job) {
    ROLLED
    for (size_t row = 0;; next_moments_row(&r, job)) {
        vec v = row_value(first_whole_step(0), &r);
        sum_pair total = {v, v_mul(v, v)};
        FOR_WHOLE_STEPS (s, BUNDLE, job->cols)
            total = add_moments(total, row_value(s, &r));
        squares[row] = v_sum_of_regs(total.second);
        if (r.is_centered)
            sums[row] = v_sum_of_regs(total.first);
        if (++row == rows)
            break;
    }
}

static void row_moments(const moments_job *given) {
    const moments_job job = *given; /* which the stores cannot alias */
    moments_row r = {job.x, job.residual, job.v, job.sums != NULL, job.frame != NULL, 1, 0};
    if (job.frame) {
        r.prescale = (real)job.frame->prescale;
        r.shift = (real)job.frame->shift;
    }
    reg sums[BATCH_ROWS], squares[BATCH_ROWS];
    if (HAS_FUSED_LOOPS && job.cols % BUNDLE == 0 && job.cols <= FEW_BUNDLES && !job.frame) {
        sum_short_rows(sums, squares, job.rows, r, &job);
    } else {
        ROLLED
        for (size_t row = 0;; next_moments_row(&r, &job)) {
            bool is_last = row + 1 == job.rows;
            sum_pair_along(&sums[row], &squares[row], row,
                           is_last && job.last_cols ? job.last_cols : job.cols, row_moments_term,
                           &r);
            /* Too few pieces come together to fill a register. */
            if (job.last_cols) {
                ((real *)job.squares)[row] = r_sum_of_lanes(squares[row]);
                if (job.sums)
                    ((real *)job.sums)[row] = r_sum_of_lanes(sums[row]);
            }
            if (++row == job.rows)
                break;
        }
    }
    for (size_t top = 0; top < job.rows && !job.last_cols; top += LANES) {
        size_t count = smaller(LANES, job.rows - top);
        r_store_reals((real *)job.squares + top, sum_of_each(squares + top, count));
        if (job.sums)
            r_store_reals((real *)job.sums + top, sum_of_each(sums + top, count));
    }
    leave_vector_code();
}

/* An easy row's mean is small beside its spread, so that its variance does not cancel, and the
 * squares that matter neither overflow nor underflow. */
static bool settle_rows(const moments_job *job, double epsilon) {
    const reg least = r_set(REAL_MIN * (real)0x1p26), count = r_set((real)(int)job->cols);
    real *scales = job->squares, *offsets = job->sums;
    reg hard = r_set(0);
    for (size_t i = 0; i < job->rows; i += LANES) {
        reg square = r_div(r_load_reals(scales + i), count), mean = r_set(0), trouble = r_set(0);
        if (offsets) {
            mean = r_div(r_load_reals(offsets + i), count);
            reg twice = r_add(mean, mean);
            trouble = r_zero_where(r_less(r_mul(twice, twice), square), r_abs(mean));
        }
        reg spread = r_add(r_fnma(mean, mean, square), r_set((real)epsilon));
        spread = r_keep_where(r_less_equal(trouble, r_set(0)), spread);
        spread = r_keep_where(r_less_equal(spread, r_set(REAL_MAX)), spread);
        reg_mask easy = r_less(least, spread);
        reg scale = r_div(r_set(1), r_sqrt(r_select(easy, spread, r_set(1))));
        r_store_reals(scales + i, r_select(easy, scale, r_set(-1)));
        if (offsets)
            r_store_reals(offsets + i, r_mul(r_sub(r_set(0), mean), scale));
        hard = r_select(r_first_lanes(job->rows - i), r_select(easy, hard, r_set(1)), hard);
    }
    bool any_hard = r_max_of_lanes(hard) > 0;
    leave_vector_code();
    return any_hard;
}

INLINE vec column_value(step s, const columns_job *job, size_t row) {
    vec v = fetch(s, (const elem *)job->x + row * job->stride);
    if (job->shift)
        v = in_frame(s, v, fetch_scratch(s, job->prescale), fetch_scratch(s, job->shift));
    return v;
}

INLINE sum_pair column_moments_term(step s, size_t row, sum_pair sums, const void *job) {
    return add_moments(sums, column_value(s, job, row));
}

static void sum_columns(const columns_job *given, void *sums, void *squares) {
    const columns_job job = *given;
    sum_pair_down(sums, squares, job.rows, job.cols, column_moments_term, &job);
    leave_vector_code();
}

#endif
