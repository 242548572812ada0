/* What the calls hand to the kernels of softmax and attention. */
#ifndef SIMDACT_SOFTMAX_JOB_H
#define SIMDACT_SOFTMAX_JOB_H

#include "map_job.h"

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
    void (*forward)(simdact_shape shape, bool logarithm, void *y, const void *x);
    void (*gradient)(simdact_shape shape, bool logarithm, void *dx, const void *y, const void *dy);
} softmax_table;

typedef struct {
    void (*softmax)(const attention_job *job);
    void (*row_max)(size_t n, void *max, const void *x);
    void (*exp_sum)(size_t n, void *y, void *sum, const void *x, double scale, double m);
} attention_table;

#define SOFTMAX_FAMILIES(X) X(softmax) X(attention)

#endif
