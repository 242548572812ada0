/* The kernels for SIMDACT_FAST_F16, on CPUs with NEON's half-precision arithmetic. They have a loop
 * of their own, since the other loops' registers hold the compute type. */
#include "../base/kernel_table.h"

#if defined(HALF_FEATURES) && F16_IS_BUILT
#include <arm_neon.h>

/* Fewer elements than fill a register go through copies. */
OUTLINE simdact_status run_on_copies(map_kernel kernel, size_t n, void *y, const void *x,
                                     const void *factor, const void *extra) {
    enum { PADDED = sizeof(float16x8_t) / sizeof(uint16_t) };
    uint16_t xs[PADDED] = {0}, factors[PADDED] = {0}, extras[PADDED] = {0};
    size_t bytes = n * sizeof(uint16_t);
    kernel(PADDED, xs, memcpy(xs, x, bytes), factor ? memcpy(factors, factor, bytes) : NULL,
           extra ? memcpy(extras, extra, bytes) : NULL, 0, 1, 1);
    memcpy(y, xs, bytes);
    return SIMDACT_OK;
}

BEGIN_FEATURES(HALF_FEATURES)
#include "../lanes/half/activations.h"

typedef halves half_function(halves x);

typedef struct {
    const uint16_t *x, *factor, *bias;
    size_t bias_mask; /* 0 where one register of the bias serves all */
} half_operands;

/* `count` registers of f(x + bias) factor. Rounding a product of halves once gives what f32 gives,
 * and the fits leave room for the rounding of the sum. */
INLINE void half_results(half_function *f, bool biased, half_operands in, size_t at, size_t count,
                         halves *out) {
    UNROLLED
    for (size_t k = 0; k < count; k++) {
        size_t i = at + k * HALF_LANES;
        halves x = h_load(in.x + i);
        out[k] = f(biased ? vaddq_f16(x, h_load(in.bias + (i & in.bias_mask))) : x);
    }
    if (RARELY(in.factor)) {
        UNROLLED
        for (size_t k = 0; k < count; k++)
            out[k] = vmulq_f16(out[k], h_load(in.factor + at + k * HALF_LANES));
    }
}

/* n is at least HALF_LANES. The last register ends at n, so it may overlap the one before. It is
 * therefore computed first, which lets y be an input. */
INLINE simdact_status map_halves(half_function *f, bool biased, half_operands in, size_t n,
                                 uint16_t *y) {
    enum { PER_STEP = 4, STEP = PER_STEP * HALF_LANES };
    halves last, out[PER_STEP];
    half_results(f, biased, in, n - HALF_LANES, 1, &last);
    size_t at = 0;
    ROLLED
    for (; at + STEP <= n; at += STEP) {
        half_results(f, biased, in, at, PER_STEP, out);
        UNROLLED
        for (size_t k = 0; k < PER_STEP; k++)
            h_store(y + at + k * HALF_LANES, out[k]);
    }
    ROLLED
    for (; at + HALF_LANES < n; at += HALF_LANES) {
        half_results(f, biased, in, at, 1, out);
        h_store(y + at, out[0]);
    }
    h_store(y + n - HALF_LANES, last);
    return SIMDACT_OK;
}

/* Where half precision could overflow ahead of a small factor, the usual kernel takes the job.
 * That is a sum for a function that grows as x does, and also the value of exp, which moreover
 * magnifies the rounding of a sum too much. */
typedef enum { HALF_BOUNDED, HALF_LINEAR, HALF_EXPONENTIAL } half_growth;

INLINE bool needs_f32(half_growth growth, bool biased, bool gated) {
    return growth == HALF_EXPONENTIAL ? biased || gated : growth == HALF_LINEAR && biased && gated;
}

/* `column` is the table's: unit for a kernel that needs alpha = 1. */
#define HALF_ACTIVATIONS(X)                                                                        \
    X(sigmoid, any, HALF_BOUNDED)                                                                  \
    X(tanh, any, HALF_BOUNDED)                                                                     \
    X(silu, any, HALF_LINEAR)                                                                      \
    X(gelu_erf, any, HALF_LINEAR)                                                                  \
    X(gelu_tanh, any, HALF_LINEAR)                                                                 \
    X(log_sigmoid, any, HALF_LINEAR)                                                               \
    X(softplus, unit, HALF_LINEAR)                                                                 \
    X(elu, unit, HALF_LINEAR)                                                                      \
    X(exp, any, HALF_EXPONENTIAL)

#define USUAL_any(kernels) (kernels)
#define USUAL_unit(kernels) (*(kernels).unit)
#define HALF_LOOP(kernel, name, column, growth, form, has_bias)                                    \
    OUTLINE simdact_status kernel(MAP_PARAMETERS) {                                                \
        if (needs_f32(growth, has_bias, factor))                                                   \
            return USUAL_##column(simdact_value_neon_f16.any[PART_##name])                         \
                .form(n, y, x, factor, extra, options, alpha, beta);                               \
        if (n < HALF_LANES)                                                                        \
            return run_on_copies(kernel, n, y, x, factor, extra);                                  \
        half_operands in = {x, factor, extra, options & MAP_REPEATS_EXTRA ? 0 : SIZE_MAX};         \
        return map_halves(half_##name, has_bias, in, n, y);                                        \
    }
#define HALF_KERNELS(name, column, growth)                                                         \
    HALF_LOOP(name##_values_neon_f16_fast, name, column, growth, plain, false)                     \
    HALF_LOOP(name##_biased_neon_f16_fast, name, column, growth, biased, true)
HALF_ACTIVATIONS(HALF_KERNELS)
END_FEATURES

#define HALF_KERNEL(name, form) (PART_IS_BUILT(PART_##name) ? name##_##form##_neon_f16_fast : NULL)
#define BOTH_KERNELS(name) .plain = HALF_KERNEL(name, values), .biased = HALF_KERNEL(name, biased)
#define HALF_ENTRY_any(name) BOTH_KERNELS(name)
#define HALF_ENTRY_unit(name)                                                                      \
    .unit = &(const value_kernels) { BOTH_KERNELS(name) }
#define HALF_ENTRY(name, column, growth) .any[PART_##name] = {HALF_ENTRY_##column(name)},
const value_table simdact_value_neon_f16_fast = {HALF_ACTIVATIONS(HALF_ENTRY)};
#endif
