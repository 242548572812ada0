/* The contract between the argument checks and the kernels of one target: an instruction set and a
 * type. Kernels check nothing, and are never given an empty shape. */
#ifndef SIMDACT_KERNEL_TABLE_H
#define SIMDACT_KERNEL_TABLE_H

#include "map_job.h"
#include "norm_job.h"
#include "parts.h"
#include "softmax_job.h"

/* A target has a table for each family of calls, so that a program links only those that it makes.
 * A faster tier or an extension has tables too, with NULL wherever it has nothing better. */
typedef struct {
    value_kernels any[KIND_LIMIT];
} value_table;

enum { GRADIENT_LIMIT = GRADIENTS_ARE_BUILT ? KIND_LIMIT : 1 };
typedef struct {
    map_kernel from_input[GRADIENT_LIMIT];  /* factor f'(x) extra; extra is optional */
    map_kernel from_output[GRADIENT_LIMIT]; /* factor f', where x holds f's output */
    reglu_kernel reglu;
} gradient_table;

enum { WIDE_LIMIT = BF16_IS_BUILT || F16_IS_BUILT ? KIND_LIMIT : 1 };

/* f(x + extra) factor over rows, or NULL. */
typedef struct {
    rows_kernel same_type[KIND_LIMIT];
    rows_kernel from_wide[WIDE_LIMIT]; /* The inputs have the compute type; extra is optional. */
} rows_table;

typedef struct {
    map_kernel clamped_swiglu;
    pairs_kernel swiglu_of_pairs, swiglu_of_wide_pairs; /* or NULL */
    /* The job's extra has one value for each channel. */
    void (*by_channel)(map_kernel kernel, const map_job *job, simdact_shape shape);
    widen_kernel widen;
    void (*narrow)(size_t n, void *out, const void *in); /* `in` is padded as widen's `out` is */
} fused_table;

/* The job's extra has one slope for each channel. */
typedef struct {
    void (*forward)(const map_job *job, simdact_shape shape);
    void (*gradient)(const map_job *job, simdact_shape shape, void *dslope);
} prelu_table;

#define FAMILIES(X)                                                                                \
    X(value) X(gradient) X(rows) X(fused) X(prelu) X(norm) X(snake) SOFTMAX_FAMILIES(X)

#define DECLARE_TABLES(family, isa)                                                                \
    extern HIDDEN const family##_table simdact_##family##_##isa##_f32,                             \
        simdact_##family##_##isa##_f32_fast, simdact_##family##_##isa##_f64,                       \
        simdact_##family##_##isa##_bf16, simdact_##family##_##isa##_f16;
#define DECLARE_FAMILY(family)                                                                     \
    DECLARE_TABLES(family, scalar)                                                                 \
    DECLARE_TABLES(family, neon)                                                                   \
    DECLARE_TABLES(family, avx2)                                                                   \
    DECLARE_TABLES(family, avx512)
FAMILIES(DECLARE_FAMILY)
extern HIDDEN const value_table simdact_value_neon_f16_fast;

typedef void lookup_kernel(const uint8_t *table, size_t n, uint8_t *y, const uint8_t *x);
HIDDEN lookup_kernel simdact_lookup_scalar, simdact_lookup_neon, simdact_lookup_avx2,
    simdact_lookup_avx512, simdact_lookup_avx512_vbmi;

#endif
