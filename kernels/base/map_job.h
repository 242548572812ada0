/* What the calls hand to the element-wise kernels. */
#ifndef SIMDACT_MAP_JOB_H
#define SIMDACT_MAP_JOB_H

#include "simdact.h"

#include "compiler.h"

enum {
    MAP_REPEATS_EXTRA = 1, /* every loop step reads the first one's extra */
    MAP_BYPASSES_CACHE = 2 /* y is then aligned to a cache line */
};

/* One element-wise pass. Each kernel's form says how it combines the buffers. */
typedef struct {
    size_t n;
    void *y;
    const void *x;
    const void *factor; /* up or dy */
    const void *extra;  /* a bias, PReLU's slopes, or a gradient's second factor */
    unsigned options;
    double alpha, beta;
} map_job;

/* A kernel takes its job in registers and returns SIMDACT_OK, so that a call can end in a jump. */
#define MAP_PARAMETERS                                                                             \
    size_t n, void *y, const void *x, const void *factor, const void *extra, unsigned options,     \
        double alpha, double beta
typedef simdact_status (*map_kernel)(MAP_PARAMETERS);

INLINE simdact_status run_job(map_kernel kernel, map_job job) {
    return kernel(job.n, job.y, job.x, job.factor, job.extra, job.options, job.alpha, job.beta);
}

/* n elements of a job, from `at`. `extra` stays where it is. */
INLINE map_job part_of(map_job job, size_t size, size_t at, size_t n) {
    job.n = n;
    job.y = (char *)job.y + at * size;
    job.x = (const char *)job.x + at * size;
    if (job.factor)
        job.factor = (const char *)job.factor + at * size;
    return job;
}

/* y = f(x) alone, for runs so short that every instruction on the way counts. */
enum { SHORT_RUN = 64 };
typedef simdact_status (*short_kernel)(size_t n, void *y, const void *x, double alpha, double beta);

/* f(x) factor, with no extra, and f(x + extra) factor. The factor is optional. */
typedef struct value_kernels {
    map_kernel plain, biased;
    short_kernel short_run;           /* or NULL */
    const struct value_kernels *unit; /* quicker ones for alpha = 1, or NULL */
} value_kernels;

typedef void (*reglu_kernel)(size_t n, void *dgate, void *dup, const void *gate, const void *up,
                             const void *dy);

/* A kernel for rows goes down their last columns, so it gets only as many as stay in the cache. */
enum { ROWS_AT_ONCE = 64 };
/* More rows than this, without gaps, pay for laying their bias out flat. */
enum { FEW_ROWS = 16 };

/* A job on each of several rows, which lie these many bytes apart and share the job's extra. */
typedef struct {
    map_job first;
    size_t rows, y_pitch, x_pitch, factor_pitch;
} rows_job;

typedef simdact_status (*rows_kernel)(const rows_job *job);

/* swish(min(gate, limit)) (clip(up, -limit, limit) + up_offset) on rows of n (gate, up) pairs. The
 * optional biases come first. They are in the compute type, and padded to a multiple of 64 bytes.
 */
typedef struct {
    size_t n, rows, y_pitch, pairs_pitch;
    void *y;
    const void *pairs, *bias, *up_bias;
    double alpha, limit, up_offset;
} pairs_job;

typedef void (*pairs_kernel)(const pairs_job *job);

/* Copies columns into the compute type: out = clip(in + bias, low, high) + offset. */
typedef struct {
    size_t spacing; /* between the columns of `in`: 1 or 2 */
    const void *bias;
    double low, high, offset;
} staging;

/* `out` is padded to a multiple of 64 bytes. `how` may be NULL, for a plain copy. */
typedef void (*widen_kernel)(size_t n, void *out, const void *in, const staging *how);

#endif
