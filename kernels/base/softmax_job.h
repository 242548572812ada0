/* What the calls hand to the kernels of softmax and attention. */
#ifndef SIMDACT_SOFTMAX_JOB_H
#define SIMDACT_SOFTMAX_JOB_H

#include "map_job.h"

/* The n columns that an attention row sees, from column `first`, and the scratch for its scores. */
typedef struct {
    const void *x, *mask;
    void *slot;
    size_t first, n;
} score_row;

/* Rows whose scores are scale x + mask_scale mask. Either every row has a mask, or none has. */
typedef struct {
    score_row *rows;
    size_t count;
    double scale, mask_scale;
    /* The scores of short rows go here, not to their slots. Those rows have one length and lie
     * these strides apart, so only the first need be described. */
    void *bundles;
    size_t x_stride, mask_stride;
} score_rows;

/* Stores the scores, and each row's maximum in one register of `maxima`. */
typedef void (*gather_kernel)(const score_rows *rows, void *maxima);

/* A flash step's arrays, which have an element for each row. */
typedef struct {
    void *rescale, *max, *sum;
} flash_state;

/* Attention softmax, or a flash step, over the rows that `layout` describes. */
typedef struct {
    simdact_attention layout; /* its mask_scale is not 0 */
    void *y;
    const void *x;
    flash_state state;
    size_t mask_size;
    gather_kernel gather;   /* for x in the compute type, and the mask's type */
    map_kernel scaled_tanh; /* in the compute type, for the soft cap */
} attention_job;

typedef struct {
    void (*forward)(simdact_shape shape, bool logarithm, void *y, const void *x);
    void (*gradient)(simdact_shape shape, bool logarithm, void *dx, const void *y, const void *dy);
} softmax_table;

typedef struct {
    void (*softmax)(const attention_job *job);
    void (*flash_step)(const attention_job *job); /* which takes rows with no columns too */
    gather_kernel gather; /* for x in the compute type, and a mask of the target's type */
    void (*row_max)(size_t n, void *max, const void *x);
    void (*exp_sum)(size_t n, void *y, void *sum, const void *x, double scale, double m);
} attention_table;

#define SOFTMAX_FAMILIES(X) X(softmax) X(attention)

#endif
