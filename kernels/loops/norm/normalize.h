/* The pass of a norm that writes, and the target's table of the norms' kernels. */
#ifndef LOOPS_NORM_NORMALIZE_H
#define LOOPS_NORM_NORMALIZE_H

#include "../target.h"
#include "moments.h"

/* Adding -0 changes nothing, not even a zero's sign. */
#define NOTHING ((real) - 0.0)

INLINE reg plane_parameter(const elem *values, size_t row, real otherwise) {
    if (!values)
        return r_set(otherwise);
    elem repeated[LANES];
    r_store_repeated(repeated, values[row]);
    return r_load(repeated);
}

INLINE vec column_parameter(step s, const void *values, bool to_reals) {
    if (!to_reals)
        return fetch_shuffled(s, values);
    const real *from = (const real *)values + s.at;
    return s.whole ? v_load_reals(from) : v_repeat(r_load_reals_up_to(from, s.left));
}

INLINE void normalize_each_row(const normalize_job *given, bool to_reals) {
    const normalize_job job = *given; /* which the stores cannot alias */
    const void *weights = job.are_planes ? NULL : job.weight;
    const void *biases = job.are_planes ? NULL : job.bias;
    const norm_frame frame = job.frame ? *job.frame : (norm_frame){1, 0};
    vec prescale = v_set(frame.prescale), shift = v_set(frame.shift);
    vec weight_offset = v_splat(job.weight_offset != 0 ? (real)job.weight_offset : NOTHING);
    vec row_weight = v_set(1), row_bias = v_splat(NOTHING);
    ROLLED
    for (size_t row = 0; row < job.rows; row++) {
        size_t own = row;
        if (job.are_planes) {
            own = 0;
            row_weight = v_repeat(plane_parameter(job.weight, row, 1));
            row_bias = v_repeat(plane_parameter(job.bias, row, NOTHING));
        }
        vec scale = v_splat(((const real *)job.scale)[own]);
        vec offset = v_splat(job.offset ? ((const real *)job.offset)[own] : NOTHING);
        const elem *from = (const elem *)job.v + row * job.v_stride;
        FOR_EACH_STEP (s, job.cols) {
            vec u = to_reals ? fetch(s, from) : fetch_shuffled(s, from);
            if (RARELY(job.frame))
                u = in_frame(s, u, prescale, shift);
            u = v_fma(u, scale, offset);
            if (weights) {
                vec weight = v_add(column_parameter(s, weights, to_reals), weight_offset);
                u = biases ? v_fma(u, weight, column_parameter(s, biases, to_reals))
                           : v_mul(u, weight);
            } else {
                u = biases ? v_add(u, column_parameter(s, biases, to_reals))
                           : v_fma(u, row_weight, row_bias);
            }
            if (to_reals)
                put_scratch(s, (real *)job.y + row * job.y_stride, u);
            else
                put_shuffled(s, (elem *)job.y + row * job.y_stride, u);
        }
    }
    leave_vector_code();
}

/* The same steps for the usual norms, which have a weight and nothing rare, on whole bundles. */
INLINE void normalize_bundles(const normalize_job *job, bool has_bias) {
    const real *scales = job->scale, *offsets = job->offset;
    const elem *weight = job->weight, *bias = job->bias;
    size_t rows = job->rows, cols = job->cols, v_stride = job->v_stride, y_stride = job->y_stride;
    const elem *v = job->v;
    elem *y = job->y;
    ROLLED
    for (size_t row = 0;; v += v_stride, y += y_stride) {
        vec scale = v_splat(scales[row]), offset = v_splat(has_bias ? offsets[row] : 0);
        FOR_WHOLE_STEPS (s, 0, cols) {
            vec u = fetch_shuffled(s, v), w = fetch_shuffled(s, weight);
            put_shuffled(s, y,
                         has_bias ? v_fma(v_fma(u, scale, offset), w, fetch_shuffled(s, bias))
                                  : v_mul(v_mul(u, scale), w));
        }
        if (++row == rows)
            break;
    }
    leave_vector_code();
}

OUTLINE void normalize_any_rows(const normalize_job *job) { normalize_each_row(job, false); }

static void normalize_rows(const normalize_job *job) {
    bool is_usual = job->weight && !job->bias == !job->offset && !job->frame &&
                    job->weight_offset == 0 && !job->are_planes;
    if (!HAS_FUSED_LOOPS || !is_usual || job->cols % BUNDLE)
        normalize_any_rows(job);
    else if (job->bias)
        normalize_bundles(job, true);
    else
        normalize_bundles(job, false);
}

static void normalize_rows_to_reals(const normalize_job *job) { normalize_each_row(job, true); }

static void normalize_each_column(const columns_job *given) {
    const columns_job job = *given;
    ROLLED
    for (size_t row = 0; row < job.rows; row++) {
        FOR_EACH_STEP (s, job.cols) {
            vec n = v_fma(column_value(s, &job, row), fetch_scratch(s, job.scale),
                          fetch_scratch(s, job.offset));
            vec u = v_fma(n, fetch_scratch(s, job.weight), fetch_scratch(s, job.bias));
            if (job.to_reals)
                put_scratch(s, (real *)job.y + row * job.cols, u);
            else
                put(s, (elem *)job.y + row * job.stride, u);
        }
    }
    leave_vector_code();
}

#define IS_COMPUTE_TYPE (sizeof(elem) == sizeof(real))
EXPORT(norm) = {
    .moments = KERNEL_IF(WANTED(PART_norm), row_moments),
    .settle = KERNEL_IF(SERVES_A_TYPE && PART_IS_BUILT(PART_norm) && IS_COMPUTE_TYPE, settle_rows),
    .normalize = KERNEL_IF(WANTED(PART_norm), normalize_rows),
    .normalize_to_reals = KERNEL_IF(WANTED(PART_norm),
                                    IS_COMPUTE_TYPE ? normalize_rows : normalize_rows_to_reals),
    .column_moments = KERNEL_IF(WANTED(PART_norm), sum_columns),
    .normalize_columns = KERNEL_IF(WANTED(PART_norm), normalize_each_column),
};

#endif
