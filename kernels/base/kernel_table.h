/* The contract between the argument checks and the kernels of one instruction set and type.
 * Kernels check nothing, and are never given an empty shape. */
#ifndef SIMDACT_KERNEL_TABLE_H
#define SIMDACT_KERNEL_TABLE_H

#include "simdact.h"

#include "../lanes/activation_list.h"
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
enum { BRIEF_RUN = 64 };
typedef simdact_status (*brief_kernel)(size_t n, void *y, const void *x, double alpha, double beta);

/* f(x) factor and f(x + extra) factor. The factor is optional. */
typedef struct {
    map_kernel plain, biased;
    brief_kernel brief;
} value_kernels;

/* Copies columns into the compute type: out = clip(in + bias, low, high) + offset. */
typedef struct {
    size_t spacing; /* between the columns of `in`: 1 or 2 */
    const void *bias;
    double low, high, offset;
} staging;

/* `out` is padded to a multiple of 64 bytes. `how` may be NULL, for a plain copy. */
typedef void (*widen_kernel)(size_t n, void *out, const void *in, const staging *how);

/* Softmax over the rows that `layout` describes. */
typedef struct {
    simdact_attention layout;
    void *y;
    const void *x;
    widen_kernel widen_mask;
    size_t mask_size;
    map_kernel scaled_tanh; /* in the compute type, for the soft cap */
} attention_job;

typedef struct {
    value_kernels value[KIND_LIMIT];
    value_kernels unit[KIND_LIMIT];     /* quicker ones for alpha = 1, or NULL */
    map_kernel gradient[KIND_LIMIT];    /* factor f'(x) extra; extra is optional */
    map_kernel from_output[KIND_LIMIT]; /* factor f', where x holds f's output */
    map_kernel clamped_swiglu;
    /* In these three, extra has one value for each channel. */
    void (*by_channel)(map_kernel kernel, const map_job *job, simdact_shape shape);
    void (*prelu)(const map_job *job, simdact_shape shape);
    void (*prelu_gradient)(const map_job *job, simdact_shape shape, void *dslope);
    void (*softmax)(simdact_shape shape, bool logarithm, void *y, const void *x);
    void (*softmax_gradient)(simdact_shape shape, bool logarithm, void *dx, const void *y,
                             const void *dy);
    void (*attention)(const attention_job *job);
    void (*row_max)(size_t n, void *max, const void *x);
    void (*exp_sum)(size_t n, void *y, void *sum, const void *x, double scale, double m);
    widen_kernel widen;
    void (*narrow)(size_t n, void *out, const void *in); /* `in` is padded likewise */
} kernel_table;

/* The SIMDACT_FAST kernels of one instruction set; NULL where there is none. */
typedef struct {
    value_kernels value[KIND_LIMIT];
    map_kernel gradient[KIND_LIMIT];
} fast_table;

typedef void (*lookup_kernel)(const uint8_t *table, size_t n, uint8_t *y, const uint8_t *x);

#define DECLARE_KERNELS(isa)                                                                       \
    extern const kernel_table simdact_kernels_##isa##_f32, simdact_kernels_##isa##_f64,            \
        simdact_kernels_##isa##_bf16, simdact_kernels_##isa##_f16;                                 \
    extern const fast_table simdact_kernels_##isa##_f32_fast;                                      \
    void simdact_lookup_##isa(const uint8_t *table, size_t n, uint8_t *y, const uint8_t *x);

DECLARE_KERNELS(scalar)
DECLARE_KERNELS(neon)
DECLARE_KERNELS(avx2)
DECLARE_KERNELS(avx512)
void simdact_lookup_avx512_vbmi(const uint8_t *table, size_t n, uint8_t *y, const uint8_t *x);

#endif
