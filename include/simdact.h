/* simdact: SIMD activation kernels for inference engines. SPDX-License-Identifier: MIT
 *
 *     simdact_forward_f32(simdact_gelu_erf(), n, y, x);
 *
 * What holds for every call:
 * - The suffix is the element type: f32 (float), f64 (double), bf16 or f16 (uint16_t bit patterns).
 *   The compute type is double for f64 and float for the others.
 * - Outputs come before inputs. Counts and strides are in elements. Pointers need only their
 *   element's alignment, and no byte outside a buffer is touched. An empty buffer may be NULL.
 * - An output may be exactly any input of its shape and type. Inputs may overlap each other.
 * - A call that returns anything but SIMDACT_OK has written nothing.
 * - There is no initialisation, allocation, locking or I/O, and any thread may call. errno, the
 *   rounding mode and the flush flags are left as they were.
 * - The caller's rounding mode does not change a result: every call rounds to nearest.
 * - On one instruction set, an element's result depends on its inputs' values alone, so the work
 *   can be split anywhere. Softmax can be split between rows.
 */
#ifndef SIMDACT_H
#define SIMDACT_H

#include <stddef.h>
#include <stdint.h>

#define SIMDACT_VERSION "0.2.0"
#define SIMDACT_VERSION_MAJOR 0
#define SIMDACT_VERSION_MINOR 2
#define SIMDACT_VERSION_PATCH 0

#if defined(SIMDACT_BUILD_SHARED) && defined(_WIN32)
#define SIMDACT_API __declspec(dllexport)
#elif defined(SIMDACT_BUILD_SHARED)
#define SIMDACT_API __attribute__((visibility("default")))
#else
#define SIMDACT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Statuses ---- */

typedef enum simdact_status {
    SIMDACT_OK = 0,
    SIMDACT_UNKNOWN_ACTIVATION = 1,
    SIMDACT_UNKNOWN_FLAG = 2,
    SIMDACT_UNKNOWN_NAME = 3,
    SIMDACT_BAD_PARAMETER = 4,
    SIMDACT_NULL_BUFFER = 5,
    SIMDACT_OUTPUT_OVERLAPS_INPUT = 6,
    SIMDACT_OUTPUTS_OVERLAP = 7,
    SIMDACT_SHAPE_OVERFLOW = 8,
    SIMDACT_NEEDS_INPUT = 9, /* the slope cannot be had from the output */
    SIMDACT_UNKNOWN_ISA = 10,
    SIMDACT_BAD_TYPE = 11,
    SIMDACT_BAD_STRIDE = 12,
    SIMDACT_BAD_STRUCT_SIZE = 13,
    SIMDACT_HAS_OWN_CALL = 14, /* the name is of something that is no simdact_act */
    SIMDACT_NOT_BUILT = 15,    /* this build is a part of the library, and left that out */
    /* Each of these names a field of simdact_tile or simdact_attention. */
    SIMDACT_NEEDS_UP = 16,
    SIMDACT_BAD_LIMIT = 17,
    SIMDACT_BAD_UP_OFFSET = 18,
    SIMDACT_BAD_SCALE = 19,
    SIMDACT_BAD_SOFTCAP = 20,
    SIMDACT_BAD_SINK = 21,
    SIMDACT_BAD_MASK_TYPE = 22,
    SIMDACT_BAD_MASK_SCALE = 23,
    /* Each of these names a field or an argument of a norm. */
    SIMDACT_BAD_EPSILON = 24,
    SIMDACT_BAD_WEIGHT_OFFSET = 25,
    SIMDACT_NEEDS_WEIGHT = 26,
    SIMDACT_BAD_GROUPS = 27
} simdact_status;

/* A sentence that names the cause. Never NULL. */
SIMDACT_API const char *simdact_status_message(simdact_status status);

/* ---- The library ---- */

/* The linked library's SIMDACT_VERSION. */
SIMDACT_API const char *simdact_version(void);

/* The kernels in use: "scalar", "neon", "avx2" or "avx512". "scalar" is the portable C, which uses
 * 128-bit vectors where the compiler's target has them. */
SIMDACT_API const char *simdact_isa_name(void);

/* Uses the best kernels that the CPU has, up to the named ones in the order above, for the whole
 * process. Case, '_', '-' and spaces are ignored. This replaces the cap in the environment variable
 * SIMDACT_MAX_ISA, and NULL returns to it. A variable that names no instruction set caps nothing;
 * passing NULL reports that as SIMDACT_UNKNOWN_ISA. */
SIMDACT_API simdact_status simdact_set_max_isa(const char *name);

/* ---- Activations ---- */

typedef enum simdact_kind {
    SIMDACT_IDENTITY = 1,
    SIMDACT_RELU = 2,
    SIMDACT_LEAKY_RELU = 3,
    SIMDACT_RELU2 = 4,
    SIMDACT_CLIP = 5,
    SIMDACT_THRESHOLDED_RELU = 6,
    SIMDACT_HARDSIGMOID = 7,
    SIMDACT_HARDSWISH = 8,
    SIMDACT_HARDSHRINK = 9,
    SIMDACT_SOFTSHRINK = 10,
    SIMDACT_SOFTSIGN = 11,
    SIMDACT_SIGMOID = 12,
    SIMDACT_LOG_SIGMOID = 13,
    SIMDACT_SOFTPLUS = 14,
    SIMDACT_TANH = 15,
    SIMDACT_SCALED_TANH = 16,
    SIMDACT_EXP = 17,
    SIMDACT_ELU = 18,
    SIMDACT_CELU = 19,
    SIMDACT_SELU = 20,
    SIMDACT_XIELU = 21,
    SIMDACT_SILU = 22,
    SIMDACT_SWISH = 23,
    SIMDACT_GELU_ERF = 24,
    SIMDACT_GELU_TANH = 25,
    SIMDACT_MISH = 26,
    SIMDACT_SQRT_SOFTPLUS = 27
} simdact_kind;

enum {
    /* Permits an f32 error of 1e-6 * max(1, |f|), and twice that in gradients. */
    SIMDACT_FAST = 1,
    /* Permits an error of 4e-3 * max(|f|, 1/8) in f wherever x and y are f16, so that a CPU with
     * half-precision arithmetic can use it. Gradients ignore it. */
    SIMDACT_FAST_F16 = 2
};

/* Parameters are rounded to the compute type and then checked by each call; unused ones are
 * ignored. None may be NaN, and only clip's may be infinite. Those marked "scale" below lie
 * between 2^-10 and 2^10. */
typedef struct simdact_act {
    simdact_kind kind;
    uint32_t flags;
    double alpha, beta;
} simdact_act;

/* x */
SIMDACT_API simdact_act simdact_identity(void);
/* max(x, 0) */
SIMDACT_API simdact_act simdact_relu(void);
/* x > 0 ? x : alpha x */
SIMDACT_API simdact_act simdact_leaky_relu(double alpha);
/* max(x, 0)^2 */
SIMDACT_API simdact_act simdact_relu2(void);
/* min(max(x, alpha), beta), with alpha <= beta */
SIMDACT_API simdact_act simdact_clip(double alpha, double beta);
/* x > alpha ? x : 0 */
SIMDACT_API simdact_act simdact_thresholded_relu(double alpha);
/* clip(alpha x + beta, 0, 1). PyTorch has 1/6 and 0.5; ONNX defaults to 0.2 and 0.5. */
SIMDACT_API simdact_act simdact_hardsigmoid(double alpha, double beta);
/* x clip(x + 3, 0, 6) / 6 */
SIMDACT_API simdact_act simdact_hardswish(void);
/* |x| > alpha ? x : 0, with alpha >= 0 */
SIMDACT_API simdact_act simdact_hardshrink(double alpha);
/* sign(x) max(|x| - alpha, 0), with alpha >= 0 */
SIMDACT_API simdact_act simdact_softshrink(double alpha);
/* x / (1 + |x|) */
SIMDACT_API simdact_act simdact_softsign(void);
/* 1 / (1 + e^-x) */
SIMDACT_API simdact_act simdact_sigmoid(void);
/* log sigmoid(x) */
SIMDACT_API simdact_act simdact_log_sigmoid(void);
/* log(1 + e^(alpha x)) / alpha, with no threshold; alpha is a scale */
SIMDACT_API simdact_act simdact_softplus(double alpha);
/* tanh x */
SIMDACT_API simdact_act simdact_tanh(void);
/* alpha tanh(beta x); both are scales */
SIMDACT_API simdact_act simdact_scaled_tanh(double alpha, double beta);
/* e^x */
SIMDACT_API simdact_act simdact_exp(void);
/* x > 0 ? x : alpha (e^x - 1); alpha is 0, a scale or a negated scale */
SIMDACT_API simdact_act simdact_elu(double alpha);
/* x > 0 ? x : alpha (e^(x / alpha) - 1); alpha is a scale */
SIMDACT_API simdact_act simdact_celu(double alpha);
/* beta elu(x), with the self-normalising alpha and beta; both are scales */
SIMDACT_API simdact_act simdact_selu(void);
/* x > 0 ? alpha x^2 + x / 2 : beta (e^min(x, -1e-6) - 1 - x) + x / 2; both are scales */
SIMDACT_API simdact_act simdact_xielu(double alpha, double beta);
/* x sigmoid(x) */
SIMDACT_API simdact_act simdact_silu(void);
/* x sigmoid(alpha x); alpha is a scale */
SIMDACT_API simdact_act simdact_swish(double alpha);
/* x Phi(x), where Phi is the normal CDF */
SIMDACT_API simdact_act simdact_gelu_erf(void);
/* x / 2 (1 + tanh(sqrt(2 / pi) (x + 0.044715 x^3))) */
SIMDACT_API simdact_act simdact_gelu_tanh(void);
/* x tanh(softplus(x)) */
SIMDACT_API simdact_act simdact_mish(void);
/* sqrt(softplus(x)) */
SIMDACT_API simdact_act simdact_sqrt_softplus(void);

/* The same activation with SIMDACT_FAST set. */
SIMDACT_API simdact_act simdact_fast(simdact_act act);

/* The activation of that name, with its default parameters. Takes the constructors' names and
 * those in model configs ("gelu_new", "relu6", "quick_gelu"), ignoring case, '_', '-' and spaces.
 * A name such as "prelu" or "softmax" gives SIMDACT_HAS_OWN_CALL. */
SIMDACT_API simdact_status simdact_from_name(const char *name, simdact_act *act);

/* How many activations there are. */
SIMDACT_API size_t simdact_count(void);

/* Activation number `index`, from 0 to simdact_count() - 1, with its default parameters. */
SIMDACT_API simdact_status simdact_from_index(size_t index, simdact_act *act);

/* The activation's name, or NULL if its kind is unknown. */
SIMDACT_API const char *simdact_name(simdact_act act);

/* ---- Element-wise calls ---- */

/* clang-format off */

/* y = f(x) */
SIMDACT_API simdact_status simdact_forward_f32(simdact_act act, size_t n, float *y, const float *x);
SIMDACT_API simdact_status simdact_forward_f64(simdact_act act, size_t n, double *y, const double *x);
SIMDACT_API simdact_status simdact_forward_bf16(simdact_act act, size_t n, uint16_t *y, const uint16_t *x);
SIMDACT_API simdact_status simdact_forward_f16(simdact_act act, size_t n, uint16_t *y, const uint16_t *x);

/* dx = dy f'(x). Slopes at kinks are PyTorch's. Where f is constant, dx is 0 whatever dy holds. */
SIMDACT_API simdact_status simdact_backward_f32(simdact_act act, size_t n, float *dx, const float *x, const float *dy);
SIMDACT_API simdact_status simdact_backward_f64(simdact_act act, size_t n, double *dx, const double *x, const double *dy);
SIMDACT_API simdact_status simdact_backward_bf16(simdact_act act, size_t n, uint16_t *dx, const uint16_t *x, const uint16_t *dy);
SIMDACT_API simdact_status simdact_backward_f16(simdact_act act, size_t n, uint16_t *dx, const uint16_t *x, const uint16_t *dy);

/* The same from y = f(x), for sigmoid, tanh, relu, leaky_relu, clip, elu, celu, selu and exp.
 * The others, and a negative alpha in leaky_relu or elu, give SIMDACT_NEEDS_INPUT. */
SIMDACT_API simdact_status simdact_backward_from_output_f32(simdact_act act, size_t n, float *dx, const float *y, const float *dy);
SIMDACT_API simdact_status simdact_backward_from_output_f64(simdact_act act, size_t n, double *dx, const double *y, const double *dy);
SIMDACT_API simdact_status simdact_backward_from_output_bf16(simdact_act act, size_t n, uint16_t *dx, const uint16_t *y, const uint16_t *dy);
SIMDACT_API simdact_status simdact_backward_from_output_f16(simdact_act act, size_t n, uint16_t *dx, const uint16_t *y, const uint16_t *dy);

/* y = f(gate) up: SwiGLU with silu, GeGLU with a GELU, ReGLU with relu, GLU with sigmoid. */
SIMDACT_API simdact_status simdact_gated_f32(simdact_act act, size_t n, float *y, const float *gate, const float *up);
SIMDACT_API simdact_status simdact_gated_f64(simdact_act act, size_t n, double *y, const double *gate, const double *up);
SIMDACT_API simdact_status simdact_gated_bf16(simdact_act act, size_t n, uint16_t *y, const uint16_t *gate, const uint16_t *up);
SIMDACT_API simdact_status simdact_gated_f16(simdact_act act, size_t n, uint16_t *y, const uint16_t *gate, const uint16_t *up);

/* dgate = dy f'(gate) up and dup = dy f(gate). */
SIMDACT_API simdact_status simdact_gated_backward_f32(simdact_act act, size_t n, float *dgate, float *dup, const float *gate, const float *up, const float *dy);
SIMDACT_API simdact_status simdact_gated_backward_f64(simdact_act act, size_t n, double *dgate, double *dup, const double *gate, const double *up, const double *dy);
SIMDACT_API simdact_status simdact_gated_backward_bf16(simdact_act act, size_t n, uint16_t *dgate, uint16_t *dup, const uint16_t *gate, const uint16_t *up, const uint16_t *dy);
SIMDACT_API simdact_status simdact_gated_backward_f16(simdact_act act, size_t n, uint16_t *dgate, uint16_t *dup, const uint16_t *gate, const uint16_t *up, const uint16_t *dy);

/* y = swish(min(gate, limit)) (clip(up, -limit, limit) + 1). alpha is swish's, and limit > 0.
 * gpt-oss has 1.702 and 7. */
SIMDACT_API simdact_status simdact_clamped_swiglu_f32(double alpha, double limit, size_t n, float *y, const float *gate, const float *up);
SIMDACT_API simdact_status simdact_clamped_swiglu_f64(double alpha, double limit, size_t n, double *y, const double *gate, const double *up);
SIMDACT_API simdact_status simdact_clamped_swiglu_bf16(double alpha, double limit, size_t n, uint16_t *y, const uint16_t *gate, const uint16_t *up);
SIMDACT_API simdact_status simdact_clamped_swiglu_f16(double alpha, double limit, size_t n, uint16_t *y, const uint16_t *gate, const uint16_t *up);

/* ---- Calls along an axis ---- */

/* A dense [outer][axis][inner] array. NHWC is {N * H * W, C, 1}; NCHW is {N, C, H * W}. */
typedef struct simdact_shape { size_t outer, axis, inner; } simdact_shape;

/* y = f(x + bias[axis]) */
SIMDACT_API simdact_status simdact_bias_f32(simdact_act act, simdact_shape shape, float *y, const float *x, const float *bias);
SIMDACT_API simdact_status simdact_bias_f64(simdact_act act, simdact_shape shape, double *y, const double *x, const double *bias);
SIMDACT_API simdact_status simdact_bias_bf16(simdact_act act, simdact_shape shape, uint16_t *y, const uint16_t *x, const uint16_t *bias);
SIMDACT_API simdact_status simdact_bias_f16(simdact_act act, simdact_shape shape, uint16_t *y, const uint16_t *x, const uint16_t *bias);

/* y = x > 0 ? x : slope[axis] x */
SIMDACT_API simdact_status simdact_prelu_f32(simdact_shape shape, float *y, const float *x, const float *slope);
SIMDACT_API simdact_status simdact_prelu_f64(simdact_shape shape, double *y, const double *x, const double *slope);
SIMDACT_API simdact_status simdact_prelu_bf16(simdact_shape shape, uint16_t *y, const uint16_t *x, const uint16_t *slope);
SIMDACT_API simdact_status simdact_prelu_f16(simdact_shape shape, uint16_t *y, const uint16_t *x, const uint16_t *slope);

/* dx, and dslope[axis] overwritten with its sum over outer and inner. dslope may be NULL. */
SIMDACT_API simdact_status simdact_prelu_backward_f32(simdact_shape shape, float *dx, float *dslope, const float *x, const float *slope, const float *dy);
SIMDACT_API simdact_status simdact_prelu_backward_f64(simdact_shape shape, double *dx, double *dslope, const double *x, const double *slope, const double *dy);
SIMDACT_API simdact_status simdact_prelu_backward_bf16(simdact_shape shape, uint16_t *dx, float *dslope, const uint16_t *x, const uint16_t *slope, const uint16_t *dy);
SIMDACT_API simdact_status simdact_prelu_backward_f16(simdact_shape shape, uint16_t *dx, float *dslope, const uint16_t *x, const uint16_t *slope, const uint16_t *dy);

/* Snake: y = x + scale[axis] sin^2(frequency[axis] x). The parameters have the compute type. */
SIMDACT_API simdact_status simdact_snake_f32(simdact_shape shape, float *y, const float *x, const float *frequency, const float *scale);
SIMDACT_API simdact_status simdact_snake_f64(simdact_shape shape, double *y, const double *x, const double *frequency, const double *scale);
SIMDACT_API simdact_status simdact_snake_bf16(simdact_shape shape, uint16_t *y, const uint16_t *x, const float *frequency, const float *scale);
SIMDACT_API simdact_status simdact_snake_f16(simdact_shape shape, uint16_t *y, const uint16_t *x, const float *frequency, const float *scale);

/* dx, and dfrequency[axis] and dscale[axis] overwritten with their sums. Each of those may be NULL. */
SIMDACT_API simdact_status simdact_snake_backward_f32(simdact_shape shape, float *dx, float *dfrequency, float *dscale, const float *x, const float *frequency, const float *scale, const float *dy);
SIMDACT_API simdact_status simdact_snake_backward_f64(simdact_shape shape, double *dx, double *dfrequency, double *dscale, const double *x, const double *frequency, const double *scale, const double *dy);
SIMDACT_API simdact_status simdact_snake_backward_bf16(simdact_shape shape, uint16_t *dx, float *dfrequency, float *dscale, const uint16_t *x, const float *frequency, const float *scale, const uint16_t *dy);
SIMDACT_API simdact_status simdact_snake_backward_f16(simdact_shape shape, uint16_t *dx, float *dfrequency, float *dscale, const uint16_t *x, const float *frequency, const float *scale, const uint16_t *dy);

/* Softmax along the axis. Entries of -inf give 0. A row with NaN or +inf, or all -inf, gives NaN. */
SIMDACT_API simdact_status simdact_softmax_f32(simdact_shape shape, float *y, const float *x);
SIMDACT_API simdact_status simdact_softmax_f64(simdact_shape shape, double *y, const double *x);
SIMDACT_API simdact_status simdact_softmax_bf16(simdact_shape shape, uint16_t *y, const uint16_t *x);
SIMDACT_API simdact_status simdact_softmax_f16(simdact_shape shape, uint16_t *y, const uint16_t *x);

/* The logarithm of softmax. */
SIMDACT_API simdact_status simdact_log_softmax_f32(simdact_shape shape, float *y, const float *x);
SIMDACT_API simdact_status simdact_log_softmax_f64(simdact_shape shape, double *y, const double *x);
SIMDACT_API simdact_status simdact_log_softmax_bf16(simdact_shape shape, uint16_t *y, const uint16_t *x);
SIMDACT_API simdact_status simdact_log_softmax_f16(simdact_shape shape, uint16_t *y, const uint16_t *x);

/* dx = y (dy - sum(y dy)), from softmax's output. */
SIMDACT_API simdact_status simdact_softmax_backward_f32(simdact_shape shape, float *dx, const float *y, const float *dy);
SIMDACT_API simdact_status simdact_softmax_backward_f64(simdact_shape shape, double *dx, const double *y, const double *dy);
SIMDACT_API simdact_status simdact_softmax_backward_bf16(simdact_shape shape, uint16_t *dx, const uint16_t *y, const uint16_t *dy);
SIMDACT_API simdact_status simdact_softmax_backward_f16(simdact_shape shape, uint16_t *dx, const uint16_t *y, const uint16_t *dy);

/* dx = dy - e^y sum(dy), from log_softmax's output. */
SIMDACT_API simdact_status simdact_log_softmax_backward_f32(simdact_shape shape, float *dx, const float *y, const float *dy);
SIMDACT_API simdact_status simdact_log_softmax_backward_f64(simdact_shape shape, double *dx, const double *y, const double *dy);
SIMDACT_API simdact_status simdact_log_softmax_backward_bf16(simdact_shape shape, uint16_t *dx, const uint16_t *y, const uint16_t *dy);
SIMDACT_API simdact_status simdact_log_softmax_backward_f16(simdact_shape shape, uint16_t *dx, const uint16_t *y, const uint16_t *dy);

/* clang-format on */

/* ---- A matrix product's output tile ---- */

/* f32, bf16 and f16 mix freely within a call. f64 goes only with f64. */
typedef enum simdact_type {
    SIMDACT_F32 = 1,
    SIMDACT_F64 = 2,
    SIMDACT_BF16 = 3,
    SIMDACT_F16 = 4
} simdact_type;

/* The columns of x, up, bias and up_bias lie two elements apart. For (gate, up) pairs, set up to
 * x + 1 and up_bias to bias + 1. */
enum { SIMDACT_TILE_INTERLEAVED = 1 };

/* Zero it, set `size`, then set what you need. Later versions add fields at the end. */
typedef struct simdact_tile {
    size_t size; /* sizeof(simdact_tile) */
    size_t rows, cols;
    void *y;
    size_t y_stride; /* strides run from one row to the next, and cover a row at least */
    const void *x;
    size_t x_stride;
    const void *up;      /* optional, of x's type */
    size_t up_stride;    /* may also be 0, for one row that serves all */
    const void *bias;    /* optional, one for each column */
    const void *up_bias; /* the same for up; this and the next two need up */
    double limit;        /* if above 0, caps the gate and clips up, after their biases */
    double up_offset;    /* added to up last: 1 in gpt-oss */
    simdact_type y_type, x_type;
    simdact_type bias_type; /* read only if there is a bias */
    uint32_t flags;
} simdact_tile;

/* y = f(x + bias) (up + up_bias), narrowed to y's type last. With identity it converts types.
 * A tile may narrow in place: y equals x, and their strides are equal in bytes. */
SIMDACT_API simdact_status simdact_apply_tile(simdact_act act, const simdact_tile *tile);

/* ---- Norms ---- */

enum {
    SIMDACT_NORM_CENTERED = 1,     /* LayerNorm; without it, RMSNorm */
    SIMDACT_NORM_CHANNELS_LAST = 2 /* for the group norm: memory is [outer][inner][axis] */
};

/* Zero it, set `size`, then set what you need. Later versions add fields at the end. */
typedef struct simdact_norm {
    size_t size; /* sizeof(simdact_norm) */
    size_t rows, cols;
    void *y;
    size_t y_stride; /* strides run from one row to the next, and cover a row at least */
    const void *x;
    size_t x_stride;
    const void *residual; /* optional */
    size_t residual_stride;
    void *sum; /* optional: receives v. It may be x or residual, but not y */
    size_t sum_stride;
    const void *gate; /* optional, of x's type */
    size_t gate_stride;
    const void *weight, *bias;   /* each optional, one for each column */
    double epsilon;              /* finite and not negative */
    double weight_offset;        /* 1 in Gemma; needs a weight */
    simdact_type y_type, x_type; /* types mix as in a tile */
    simdact_type residual_type;  /* also sum's; read only if there is one of them */
    simdact_type weight_type;    /* also bias's; likewise */
    uint32_t flags;
} simdact_norm;

/* RMSNorm or LayerNorm on each row. With identity and no gate it is the plain norm.
 *
 *     v = x + residual, rounded to the residual's type
 *     n = v / sqrt(mean of v^2 + epsilon), or centred (v - mean) / sqrt(variance + epsilon)
 *     u = n (weight + weight_offset) + bias
 *     y = f(u), or with a gate u f(gate)
 *
 * A row of zeros or a constant centred row gives n = 0, even with an epsilon of 0. NaN or an
 * infinity in v makes its row NaN. The work can be split between rows. */
SIMDACT_API simdact_status simdact_apply_norm(simdact_act act, const simdact_norm *norm);

/* clang-format off */

/* y = f(n weight[axis] + bias[axis]), where n is centred over axis / groups channels and all of
 * inner. groups divides axis, and groups = axis is instance norm. weight and bias may each be NULL.
 * outer is always the batch: NHWC is {N, C, H * W} with SIMDACT_NORM_CHANNELS_LAST. */
SIMDACT_API simdact_status simdact_group_norm_f32(simdact_act act, simdact_shape shape, size_t groups, double epsilon, uint32_t flags, float *y, const float *x, const float *weight, const float *bias);
SIMDACT_API simdact_status simdact_group_norm_f64(simdact_act act, simdact_shape shape, size_t groups, double epsilon, uint32_t flags, double *y, const double *x, const double *weight, const double *bias);
SIMDACT_API simdact_status simdact_group_norm_bf16(simdact_act act, simdact_shape shape, size_t groups, double epsilon, uint32_t flags, uint16_t *y, const uint16_t *x, const uint16_t *weight, const uint16_t *bias);
SIMDACT_API simdact_status simdact_group_norm_f16(simdact_act act, simdact_shape shape, size_t groups, double epsilon, uint32_t flags, uint16_t *y, const uint16_t *x, const uint16_t *weight, const uint16_t *bias);

/* clang-format on */

/* ---- Attention ---- */

enum {
    SIMDACT_ATTENTION_CAUSAL = 1, /* row i sees no column beyond offset + i */
    SIMDACT_ATTENTION_SINK = 2    /* `sink` joins each row as one more logit, with no output */
};

/* Zero it, set `size`, then set what you need. Later versions add fields at the end. */
typedef struct simdact_attention {
    size_t size; /* sizeof(simdact_attention) */
    size_t rows, cols;
    size_t y_stride, x_stride; /* from one row to the next: cols at least */
    double scale;              /* finite and not 0 */
    double softcap;            /* if not 0, a scale: the score is softcap tanh(scale x / softcap) */
    double sink;               /* finite or -inf; neither scaled nor capped */
    const void *mask;          /* optional, added to the score after the cap */
    size_t mask_stride;        /* cols at least, or 0 for one row that serves all */
    int64_t offset;            /* row i stands at column offset + i: the KV cache's length */
    size_t window;             /* if not 0, a row sees only columns less than this far from it */
    simdact_type mask_type;    /* read only if there is a mask */
    uint32_t flags;
    double mask_scale; /* multiplies the mask, as ALiBi's slope does; finite, >= 0, and 0 means 1 */
} simdact_attention;

/* clang-format off */

/* y = softmax(scale x + mask_scale mask) on each row. Columns that a row does not see give 0,
 * whatever they hold, and so does a row whose scores are all -inf. */
SIMDACT_API simdact_status simdact_attention_softmax_f32(const simdact_attention *attention, float *y, const float *x);
SIMDACT_API simdact_status simdact_attention_softmax_f64(const simdact_attention *attention, double *y, const double *x);
SIMDACT_API simdact_status simdact_attention_softmax_bf16(const simdact_attention *attention, uint16_t *y, const uint16_t *x);
SIMDACT_API simdact_status simdact_attention_softmax_f16(const simdact_attention *attention, uint16_t *y, const uint16_t *x);

/* One block of flash attention. x holds raw scores in the compute type, and each row's scores s are
 * formed as above: `offset` counts from the block's first column, and `y_stride` is p's. rescale,
 * max and sum have an element for each row. With m the larger of max[i] and row i's scores:
 *
 *     p = e^(s - m)    rescale[i] = e^(max[i] - m)    sum[i] = sum[i] rescale[i] + sum of p    max[i] = m
 *
 * Start with max = -inf and sum = 0, or with a sink's logit and 1: the sink flag is refused.
 * Finite scores of any size give finite results. While m is -inf, p and sum are 0 and rescale is
 * finite. If a row sees a score of NaN or +inf, its sum is NaN from then on, and its p, max and
 * rescale are unspecified. The sum is taken before p is narrowed. */
SIMDACT_API simdact_status simdact_flash_step_f32(const simdact_attention *block, float *p, float *rescale, float *max, float *sum, const float *x);
SIMDACT_API simdact_status simdact_flash_step_f64(const simdact_attention *block, double *p, double *rescale, double *max, double *sum, const double *x);
SIMDACT_API simdact_status simdact_flash_step_bf16(const simdact_attention *block, uint16_t *p, float *rescale, float *max, float *sum, const float *x);
SIMDACT_API simdact_status simdact_flash_step_f16(const simdact_attention *block, uint16_t *p, float *rescale, float *max, float *sum, const float *x);

/* The same for one row, in two calls. First, *max is the largest x, NaN if any is, and -inf if n
 * is 0. */
SIMDACT_API simdact_status simdact_row_max_f32(size_t n, float *max, const float *x);
SIMDACT_API simdact_status simdact_row_max_f64(size_t n, double *max, const double *x);
SIMDACT_API simdact_status simdact_row_max_bf16(size_t n, float *max, const uint16_t *x);
SIMDACT_API simdact_status simdact_row_max_f16(size_t n, float *max, const uint16_t *x);

/* Then y = e^(scale x - m), and *sum is their sum before y is narrowed. scale is finite and not 0,
 * and scale x is rounded before m is subtracted. m = -inf gives zeros, though a NaN in x still makes
 * the sum NaN. Only f16 outputs are ever subnormal. */
SIMDACT_API simdact_status simdact_exp_sum_f32(size_t n, float *y, float *sum, const float *x, float scale, float m);
SIMDACT_API simdact_status simdact_exp_sum_f64(size_t n, double *y, double *sum, const double *x, double scale, double m);
SIMDACT_API simdact_status simdact_exp_sum_bf16(size_t n, uint16_t *y, float *sum, const uint16_t *x, float scale, float m);
SIMDACT_API simdact_status simdact_exp_sum_f16(size_t n, uint16_t *y, float *sum, const uint16_t *x, float scale, float m);

/* clang-format on */

/* ---- 8-bit ---- */

/* A byte q stands for scale (q - zero_point). scale is finite and above 0, and zero_point is a
 * value of the byte's type: int8_t if is_signed, else uint8_t. */
typedef struct simdact_quantization {
    double scale;
    int32_t zero_point;
    int32_t is_signed;
} simdact_quantization;

/* The output byte for each input byte, by bit pattern. */
typedef struct simdact_table {
    uint8_t entries[256];
} simdact_table;

/* Tabulates f in f64, rounding to nearest, ties to even, and saturating. */
SIMDACT_API simdact_status simdact_build_table(simdact_act act, simdact_table *table,
                                               simdact_quantization y, simdact_quantization x);

/* y = table[x], for n bytes, signed or not. */
SIMDACT_API simdact_status simdact_apply_table(const simdact_table *table, size_t n, void *y,
                                               const void *x);

#ifdef __cplusplus
}
#endif

#endif
