/* What the norms over rows and over groups share: measuring rows, and activating a block. */
#ifndef SIMDACT_NORM_ROWS_H
#define SIMDACT_NORM_ROWS_H

#include "../dispatch/kernels.h"
#include "norm_statistics.h"

enum { BATCH_BYTES = 16384 };

typedef REALS(PIECE_BYTES) piece_block;
typedef REALS(BATCH_ROWS * sizeof(double)) batch_reals;

INLINE size_t piece_length(simdact_type type) {
    return type == SIMDACT_F64 ? PIECE_BYTES / sizeof(double) : PIECE_BYTES / sizeof(float);
}

/* Rows of v, in order. */
typedef struct {
    isa_level isa;
    simdact_type type; /* v's */
    bool is_centered;
    double epsilon;
    moments_job rows; /* the next batch, without its outputs */
    /* Where v has no place in memory, the rows come one at a time, and this makes a piece. */
    const void *(*make_piece)(void *context, size_t from, size_t n);
    void *context;
} norm_source;

/* The scales and offsets of a batch, for normalize_job. */
typedef struct {
    batch_reals scales, offsets;
    norm_frame frames[BATCH_ROWS]; /* set only if has_frames */
    bool has_frames;
} batch_statistics;

/* As many rows as stay in the nearest cache between their two passes. */
INLINE size_t rows_in_batch(const norm_source *source) {
    size_t bytes = source->rows.cols * size_of(source->type);
    if (source->make_piece || bytes > BATCH_BYTES)
        return 1;
    return bytes * BATCH_ROWS <= BATCH_BYTES ? BATCH_ROWS : BATCH_BYTES / (unsigned)bytes;
}

/* Afterwards the source's x is v, with no residual. */
void simdact_measure_rows(batch_statistics *out, norm_source *source);

/* Points the job at the statistics of the batch's rows, from `row` on. */
INLINE void use_statistics(normalize_job *job, const batch_statistics *batch,
                           const norm_source *source, size_t row) {
    simdact_type wide = compute_type(source->type);
    job->scale = advanced(&batch->scales, wide, row);
    job->offset = source->is_centered ? advanced(&batch->offsets, wide, row) : NULL;
    job->frame = batch->has_frames ? &batch->frames[row] : NULL;
}

/* y = f(u), or u f(gate), for n elements of the compute type. It may overwrite u. */
void simdact_finish_norm(isa_level isa, simdact_act act, simdact_type y_type, size_t n, void *y,
                         piece_block *u, const void *gate);

INLINE simdact_status check_epsilon(simdact_type type, double epsilon) {
    bool fits = epsilon >= 0 && epsilon <= (type == SIMDACT_F64 ? DBL_MAX : (double)FLT_MAX);
    return fits ? SIMDACT_OK : SIMDACT_BAD_EPSILON;
}

#endif
