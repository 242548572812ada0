#include "norm_rows.h"

/* One pass over one row of any length. */
INLINE void sum_row(norm_statistics *s, const norm_source *source, size_t index) {
    const moments_job *row = &source->rows;
    simdact_type type = source->type;
    bool adds = row->residual && s->passes == 0, reads_v = row->residual && !adds;
    const void *x = reads_v ? row->v : row->x;
    size_t first = index * (reads_v ? row->v_stride : row->x_stride);
    size_t piece = piece_length(type), most = source->make_piece ? piece : BATCH_ROWS * piece;
    batch_reals sums, squares;
    for (size_t from = 0; from < row->cols; from += most) {
        size_t n = smaller(most, row->cols - from), pieces = (n - 1) / piece + 1;
        moments_job job = {pieces,
                           piece,
                           source->is_centered ? &sums : NULL,
                           &squares,
                           source->make_piece ? source->make_piece(source->context, from, n)
                                              : advanced(x, type, first + from),
                           adds ? advanced(row->residual, type, index * row->residual_stride + from)
                                : NULL,
                           adds ? advanced(row->v, type, index * row->v_stride + from) : NULL,
                           piece,
                           piece,
                           piece,
                           frame_if_any(s),
                           n - (pieces - 1) * piece};
        norm_table_for(source->isa, type)->moments(&job);
        for (size_t i = 0; i < pieces; i++) {
            add_real(&s->squares, type, &squares, i);
            if (source->is_centered)
                add_real(&s->sum, type, &sums, i);
        }
    }
}

INLINE void leave_residual(moments_job *rows) {
    if (rows->residual) {
        rows->x = rows->v;
        rows->x_stride = rows->v_stride;
        rows->residual = NULL;
    }
}

/* A row that is long or hard. `mean` is 0 unless a pass has found it already. */
static void measure_row(batch_statistics *out, const norm_source *source, size_t index,
                        double mean) {
    norm_statistics s = no_statistics();
    s.frame.shift = isfinite(mean) ? mean : 0;
    while (!s.is_settled) {
        sum_row(&s, source, index);
        end_pass(&s, source->type, source->rows.cols, source->epsilon);
    }
    set_real(source->type, &out->scales, index, s.scale);
    set_real(source->type, &out->offsets, index, s.offset);
    out->frames[index] = s.frame;
    out->has_frames |= frame_if_any(&s) != NULL;
}

void simdact_measure_rows(batch_statistics *out, norm_source *source) {
    if (!PART_IS_BUILT(PART_norm)) /* Nothing calls this then, and the compiler can drop it. */
        return;
    moments_job *job = &source->rows;
    out->has_frames = false;
    if (job->cols > piece_length(source->type)) {
        for (size_t row = 0; row < job->rows; row++)
            measure_row(out, source, row, 0);
        leave_residual(job);
        return;
    }
    if (source->make_piece)
        job->x = source->make_piece(source->context, 0, job->cols);
    job->sums = source->is_centered ? &out->offsets : NULL;
    job->squares = &out->scales;
    norm_table_for(source->isa, source->type)->moments(job);
    leave_residual(job);
    if (USUALLY(
            !norm_table_for(source->isa, compute_type(source->type))->settle(job, source->epsilon)))
        return;
    for (size_t row = 0; row < job->rows; row++) {
        out->frames[row] = (norm_frame){1, 0};
        if (real_at(source->type, &out->scales, row) < 0)
            measure_row(out, source, row,
                        source->is_centered ? -real_at(source->type, &out->offsets, row) : 0);
    }
}

void simdact_finish_norm(isa_level isa, simdact_act act, simdact_type y_type, size_t n, void *y,
                         piece_block *u, const void *gate) {
    if (!PART_IS_BUILT(PART_norm))
        return;
    simdact_type wide = compute_type(y_type);
    map_job job = {n, y, gate ? gate : u, gate ? u : NULL, NULL, 0, act.alpha, act.beta};
    if (y_type == wide) {
        run_job(values_of(isa, wide, act)->plain, job);
        return;
    }
    bool is_plain = act.kind == SIMDACT_IDENTITY && !gate;
    rows_kernel narrowing = narrowing_of(isa, y_type, act, gate);
    if (narrowing && !is_plain) {
        narrowing(&(rows_job){.first = job, .rows = 1});
        return;
    }
    act.flags = 0; /* The fast tier's absolute error is too much for a narrow type's bound. */
    job.y = u;
    if (!is_plain)
        run_job(values_of(isa, wide, act)->plain, job);
    pad_reals(wide, u, n);
    fused_table_for(isa, y_type)->narrow(n, y, u);
}
