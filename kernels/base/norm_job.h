/* What the calls hand to the kernels of the norms and of Snake. Strides are in elements. "Reals"
 * are numbers of the compute type, in arrays that are padded to a multiple of 64 bytes. */
#ifndef SIMDACT_NORM_JOB_H
#define SIMDACT_NORM_JOB_H

#include "compiler.h"

/* A kernel sums no more than this many bytes of reals along a row, or this many rows down a column.
 * The calls add up those sums, so the result is the same whether or not a row is staged. */
enum { PIECE_BYTES = 4096, MOST_ROWS_SUMMED = 64 };

/* The most rows that a moments_job may have. */
enum { BATCH_ROWS = 32 };

/* A hard row is seen as v prescale - shift, whose squares are in range and whose mean is small. */
typedef struct {
    double prescale, shift;
} norm_frame;

/* The sums of v and of its squares, for each row. A row is one piece at most. */
typedef struct {
    size_t rows, cols;
    void *sums, *squares; /* reals; sums is optional */
    const void *x, *residual;
    void *v; /* receives x + residual, if there is a residual */
    size_t x_stride, residual_stride, v_stride;
    const norm_frame *frame; /* optional */
    size_t last_cols;        /* If not 0, the rows are a long row's pieces, and this ends it. */
} moments_job;

/* y = (v scale + offset) (weight + weight_offset) + bias */
typedef struct {
    size_t rows, cols;
    void *y;
    const void *v;
    size_t y_stride, v_stride;
    const void *scale, *offset; /* reals, one for each row */
    const void *weight, *bias;  /* each optional, one for each column */
    const norm_frame *frame;    /* optional */
    double weight_offset;
    bool
        are_planes; /* The rows share one scale and offset, and each has its own weight and bias. */
} normalize_job;

/* Columns of an image whose channels come last. The arrays hold a real for each column. */
typedef struct {
    size_t rows, cols, stride;
    void *y;
    const void *x;
    const void *prescale, *shift; /* both or neither */
    const void *scale, *offset, *weight, *bias;
    bool to_reals; /* y holds reals, in rows with no gaps */
} columns_job;

typedef struct {
    void (*moments)(const moments_job *job);
    /* Turns the sums of rows of one piece into offsets, and their squares into scales. A hard row
     * gets a negative scale and minus its mean, and makes the result true. The compute types alone
     * have this. */
    bool (*settle)(const moments_job *job, double epsilon);
    void (*normalize)(const normalize_job *job);
    /* The same where y, and any weight and bias for each column, have the compute type. It may
     * write 64 bytes past y's end. */
    void (*normalize_to_reals)(const normalize_job *job);
    void (*column_moments)(const columns_job *job, void *sums, void *squares);
    void (*normalize_columns)(const columns_job *job);
} norm_table;

/* The most frequencies that a snake_job may have. */
enum { SNAKE_COLUMNS = 256 };

typedef struct {
    size_t rows, cols, stride;
    void *y; /* or dx */
    const void *x, *dy;
    const void *frequency, *scale; /* of the compute type; padded if there is one for each column */
    bool are_planes;               /* They have one for each row instead. */
} snake_job;

/* The gradient's sums are reals, one for each frequency. A plane is one piece at most. */
typedef struct {
    void (*forward)(const snake_job *job);
    void (*gradient)(const snake_job *job, void *dfrequency, void *dscale);
} snake_table;

#endif
