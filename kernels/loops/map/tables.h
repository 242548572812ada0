/* Puts each activation into each element-wise loop, and exports the target's tables of them. The
 * compiler drops the kernels that no table names. */
#ifndef LOOPS_MAP_TABLES_H
#define LOOPS_MAP_TABLES_H

#include "../../lanes/activations/all.h"
#include "../target.h"
#include "short_runs.h"
#include "two_passes.h"

#define LOOP_OF_1(kernel, name, bias, unit)                                                        \
    OUTLINE simdact_status LOCAL(kernel)(MAP_PARAMETERS) {                                         \
        return map_values(name##_value, bias, unit, GIVEN_JOB);                                    \
    }
#define LOOP_OF_2(kernel, name, bias, unit)                                                        \
    OUTLINE void LOCAL(kernel##_first)(PASS_PARAMETERS) {                                          \
        map_first_pass(name##_first, bias, unit, job, held, from, end);                            \
    }                                                                                              \
    OUTLINE void LOCAL(kernel##_second)(PASS_PARAMETERS) {                                         \
        map_second_pass(name##_second, bias, unit, job, held, from, end);                          \
    }                                                                                              \
    OUTLINE simdact_status LOCAL(kernel)(MAP_PARAMETERS) {                                         \
        return map_in_passes(LOCAL(kernel##_first), LOCAL(kernel##_second), name##_value, bias,    \
                             unit, GIVEN_JOB);                                                     \
    }

/* One lane has no tail, so its usual loop serves short runs as well. */
#define SHORT_LOOP(kernel, usual, name, unit)                                                      \
    OUTLINE simdact_status LOCAL(kernel)(size_t n, void *y, const void *x, double alpha,           \
                                         double beta) {                                            \
        if (LANES == 1)                                                                            \
            return LOCAL(usual)(n, y, x, NULL, NULL, 0, alpha, beta);                              \
        return map_short_run(name##_value, parameters_of(alpha, beta, unit), n, y, x);             \
    }

/* One lane and f64 do without a biased loop: beside their arithmetic, a branch hardly shows. */
#define HAS_BIASED_LOOP(kernels, unit)                                                             \
    ((kernels)&BIASED && !((kernels)&UNIT) == !(unit) && LANES > 1 && sizeof(real) == sizeof(float))

/* clang-format off */
#define VARIANT_KERNELS(stem, name, passes, kernels, unit)                                         \
    PASTE(LOOP_OF_, passes)(stem##_values, name,                                                   \
                            HAS_BIASED_LOOP(kernels, unit) ? NO_BIAS : BIAS_IF_GIVEN, unit)        \
    PASTE(LOOP_OF_, passes)(stem##_biased, name, WITH_BIAS, unit)                                  \
    SHORT_LOOP(stem##_short, stem##_values, name, unit)
#define VALUE_KERNELS(name, kind, takes, passes, invertible, kernels)                              \
    VARIANT_KERNELS(name, name, passes, kernels, false)                                            \
    VARIANT_KERNELS(unit_##name, name, passes, kernels, true)
/* clang-format on */
ACTIVATIONS(VALUE_KERNELS)

#define IF_YES(...) __VA_ARGS__
#define IF_NO(...)
#define PAIR_KERNEL(kernel, function, takes_extra)                                                 \
    OUTLINE simdact_status LOCAL(kernel)(MAP_PARAMETERS) {                                         \
        return map_pairs(function, takes_extra, GIVEN_JOB);                                        \
    }
#define GRADIENT_KERNELS(name, kind, takes, passes, invertible, kernels)                           \
    PAIR_KERNEL(name##_gradients, name##_gradient, true)                                           \
    IF_##invertible(PAIR_KERNEL(name##_from_outputs, name##_from_output, false))
ACTIVATIONS(GRADIENT_KERNELS)

/* Whether the target has this activation's value for any alpha, its value for 1, and its slopes. */
#ifdef FAST_TIER
#define HAS_ANY(kind, kernels) (WANTED(kind) && ((kernels) & (FAST_VALUE | UNIT)) == FAST_VALUE)
#define HAS_UNIT(kind, kernels) (WANTED(kind) && (kernels)&FAST_VALUE && (kernels)&UNIT)
#define HAS_SLOPE(kind, kernels) (WANTED(kind) && GRADIENTS_ARE_BUILT && (kernels)&FAST_SLOPE)
#define HAS_SLOPE_FROM_OUTPUT(kind) false
#else
/* Attention's soft cap is a scaled_tanh, and 8-bit tables come from plain C's f64. */
#define CAPS_SCORES(kind) ((kind) == SIMDACT_SCALED_TANH && PART_IS_BUILT(PART_attention))
#define FILLS_TABLES (LANES == 1 && sizeof(real) == sizeof(double) && PART_IS_BUILT(PART_table))
#define HAS_ANY(kind, kernels)                                                                     \
    (SERVES_A_TYPE ? PART_IS_BUILT(kind) || CAPS_SCORES(kind) : FILLS_TABLES && PART_IS_BUILT(kind))
#define HAS_UNIT(kind, kernels) (SERVES_A_TYPE && PART_IS_BUILT(kind) && (kernels)&UNIT)
#define HAS_SLOPE(kind, kernels) (WANTED(kind) && GRADIENTS_ARE_BUILT)
#define HAS_SLOPE_FROM_OUTPUT(kind) HAS_SLOPE(kind, 0)
#endif

#define VARIANT_ENTRY(built, stem, kernels, unit)                                                  \
    {                                                                                              \
        KERNEL_IF(built, LOCAL(stem##_values)),                                                    \
            KERNEL_IF(built, HAS_BIASED_LOOP(kernels, unit) ? LOCAL(stem##_biased)                 \
                                                            : LOCAL(stem##_values)),               \
            KERNEL_IF(built, LOCAL(stem##_short))                                                  \
    }
#define VALUE_ENTRIES(name, kind, takes, passes, invertible, kernels)                              \
    .any[kind] = VARIANT_ENTRY(HAS_ANY(kind, kernels), name, kernels, false),                      \
    .unit[kind] = VARIANT_ENTRY(HAS_UNIT(kind, kernels), unit_##name, kernels, true),
EXPORT(value) = {ACTIVATIONS(VALUE_ENTRIES)};

#define GRADIENT_ENTRIES(name, kind, takes, passes, invertible, kernels)                           \
    .from_input[kind] = KERNEL_IF(HAS_SLOPE(kind, kernels), LOCAL(name##_gradients)),              \
    IF_##invertible(.from_output[kind] =                                                           \
                        KERNEL_IF(HAS_SLOPE_FROM_OUTPUT(kind), LOCAL(name##_from_outputs)), )
EXPORT(gradient) = {ACTIVATIONS(GRADIENT_ENTRIES)};

#endif
