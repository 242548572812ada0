/* Puts each activation into each element-wise loop, and exports the target's tables of them. The
 * compiler drops the kernels that no table names. */
#ifndef LOOPS_MAP_TABLES_H
#define LOOPS_MAP_TABLES_H

#include "../../lanes/activations/all.h"
#include "../target.h"
#include "reglu_gradient.h"
#include "rows.h"
#include "short_runs.h"

/* clang-format off */
/* For a value in 1 or 2 passes: the kernels of its passes, their names, and a loop over a run. */
#define PASS_KERNELS_1(kernel, name, form, unit)
#define PASS_KERNELS_2(kernel, name, form, unit)                                                   \
    OUTLINE void LOCAL(kernel##_first)(PASS_PARAMETERS) {                                          \
        map_first_pass(name##_first, form, unit, job, held, from, end);                            \
    }                                                                                              \
    OUTLINE void LOCAL(kernel##_second)(PASS_PARAMETERS) {                                         \
        map_second_pass(name##_second, form, unit, job, held, from, end);                          \
    }
#define PASSES_1(kernel) NULL, NULL
#define PASSES_2(kernel) LOCAL(kernel##_first), LOCAL(kernel##_second)
#define MAP_1(kernel, f, form, unit, is_cheap, job) map_values(f, form, unit, is_cheap, job)
#define MAP_2(kernel, f, form, unit, is_cheap, job) map_in_passes(PASSES_2(kernel), f, form, unit, job)

#define RUN_KERNEL(kernel, name, passes, form, unit, is_cheap)                                     \
    PASTE(PASS_KERNELS_, passes)(kernel, name, form, unit)                                         \
    OUTLINE simdact_status LOCAL(kernel)(MAP_PARAMETERS) {                                         \
        const bool is_lean = IS_PLAIN_C && LANES > 1 && (is_cheap);                                \
        return PASTE(MAP_, passes)(kernel, name##_value, form, unit, is_cheap,                     \
                                   is_lean ? map_alone(name##_value, GIVEN_JOB) : GIVEN_JOB);      \
    }

#define ROWS_KERNEL(kernel, name, passes, form, unit)                                              \
    PASTE(PASS_KERNELS_, passes)(kernel, name, form, unit)                                         \
    OUTLINE simdact_status LOCAL(kernel)(const rows_job *job) {                                    \
        return map_rows(LOCAL(kernel), PASTE(PASSES_, passes)(kernel), name##_value, form, unit,   \
                        job);                                                                      \
    }

#define HAS_BIASED_LOOP(kernels, unit)                                                             \
    ((HAS_FUSED_LOOPS || (!IS_PLAIN_C && (kernels) & CHEAP)) && (kernels) & BIASED &&              \
     !((kernels) & UNIT) == !(unit))
#define HAS_SHORT_LOOP(kernels) (HAS_FUSED_LOOPS || (!IS_PLAIN_C && (kernels) & BIASED))

/* A kernel for rows serves one row too. The fast tier has none. */
#ifdef FAST_TIER
#define BIASED_KERNELS(stem, name, passes, unit)                                                   \
    RUN_KERNEL(stem##_biased, name, passes, WITH_BIAS, unit, false)
#else
#define BIASED_KERNELS(stem, name, passes, unit)                                                   \
    ROWS_KERNEL(stem##_rows, name, passes, WITH_BIAS, unit)                                        \
    OUTLINE simdact_status LOCAL(stem##_biased)(MAP_PARAMETERS) {                                  \
        return LOCAL(stem##_rows)(&(rows_job){.first = GIVEN_JOB, .rows = 1});                     \
    }
#endif

#define VARIANT_KERNELS(stem, name, passes, kernels, unit)                                         \
    RUN_KERNEL(stem##_values, name, passes,                                                        \
               HAS_BIASED_LOOP(kernels, unit) ? NO_BIAS : BIAS_IF_GIVEN, unit, (kernels) & CHEAP)  \
    BIASED_KERNELS(stem, name, passes, unit)                                                       \
    OUTLINE simdact_status LOCAL(stem##_short)(size_t n, void *y, const void *x, double alpha,     \
                                               double beta) {                                      \
        return map_short_run(name##_value, parameters_of(alpha, beta, unit), n, y, x);             \
    }

#define VALUE_KERNELS(name, kind, takes, passes, invertible, kernels)                              \
    VARIANT_KERNELS(name, name, passes, kernels, false)                                            \
    VARIANT_KERNELS(unit_##name, name, passes, kernels, true)
#define WIDE_KERNEL(name, kind, takes, passes, invertible, kernels)                                \
    ROWS_KERNEL(name##_wide_rows, name, passes, WIDE_INPUTS, false)
/* clang-format on */
ACTIVATIONS(VALUE_KERNELS)
#ifdef TYPE_16_BIT
ACTIVATIONS(WIDE_KERNEL)
#endif

#define PAIR_KERNEL(kernel, function, takes_extra)                                                 \
    OUTLINE simdact_status LOCAL(kernel)(MAP_PARAMETERS) {                                         \
        return map_pairs(function, takes_extra, GIVEN_JOB);                                        \
    }
#define FROM_OUTPUT_KERNEL_NO(name)
#define FROM_OUTPUT_KERNEL_SAME(name)
#define FROM_OUTPUT_KERNEL_YES(name) PAIR_KERNEL(name##_from_outputs, name##_from_output, false)
#define GRADIENT_KERNELS(name, kind, takes, passes, invertible, kernels)                           \
    PAIR_KERNEL(name##_gradients, name##_gradient, true)                                           \
    FROM_OUTPUT_KERNEL_##invertible(name)
ACTIVATIONS(GRADIENT_KERNELS)

/* Whether the target has this activation's value for any alpha, its value for 1, and its slopes. */
#ifdef FAST_TIER
#define HAS_ANY(kind, kernels) (WANTED(kind) && ((kernels) & (FAST_VALUE | UNIT)) == FAST_VALUE)
#define HAS_UNIT(kind, kernels) (WANTED(kind) && (kernels) & FAST_VALUE && (kernels) & UNIT)
#define HAS_SLOPE(kind, kernels) (WANTED(kind) && (kernels) & FAST_SLOPE)
#define HAS_SLOPE_FROM_OUTPUT(kind) false
#else
/* Attention's soft cap is a scaled_tanh, and 8-bit tables come from plain C's f64. */
#define CAPS_SCORES(kind) ((kind) == SIMDACT_SCALED_TANH && PART_IS_BUILT(PART_attention))
#define FILLS_TABLES (LANES == 1 && sizeof(real) == sizeof(double) && PART_IS_BUILT(PART_table))
#define HAS_ANY(kind, kernels)                                                                     \
    (SERVES_A_TYPE ? PART_IS_BUILT(kind) || CAPS_SCORES(kind) : FILLS_TABLES && PART_IS_BUILT(kind))
#define HAS_UNIT(kind, kernels) (SERVES_A_TYPE && PART_IS_BUILT(kind) && (kernels) & UNIT)
#define HAS_SLOPE(kind, kernels) WANTED(kind)
#define HAS_SLOPE_FROM_OUTPUT(kind) HAS_SLOPE(kind, 0)
#endif

#define VARIANT_ENTRY(built, stem, kernels, unit)                                                  \
    KERNEL_IF(built, LOCAL(stem##_values)),                                                        \
        KERNEL_IF(built,                                                                           \
                  HAS_BIASED_LOOP(kernels, unit) ? LOCAL(stem##_biased) : LOCAL(stem##_values)),   \
        KERNEL_IF((built) && HAS_SHORT_LOOP(kernels), LOCAL(stem##_short))
#define UNIT_ENTRY(name, kind, takes, passes, invertible, kernels)                                 \
    static const MAYBE_UNUSED value_kernels LOCAL(unit_##name) = {                                 \
        VARIANT_ENTRY(HAS_UNIT(kind, kernels), unit_##name, kernels, true), NULL};
ACTIVATIONS(UNIT_ENTRY)
#define VALUE_ENTRIES(name, kind, takes, passes, invertible, kernels)                              \
    .any[kind] = {VARIANT_ENTRY(HAS_ANY(kind, kernels), name, kernels, false),                     \
                  KERNEL_IF(HAS_UNIT(kind, kernels), &LOCAL(unit_##name))},
EXPORT(value) = {ACTIVATIONS(VALUE_ENTRIES)};

#define FROM_OUTPUT_NO(name) NULL
#define FROM_OUTPUT_SAME(name) LOCAL(name##_gradients)
#define FROM_OUTPUT_YES(name) LOCAL(name##_from_outputs)
#define GRADIENT_ENTRIES(name, kind, takes, passes, invertible, kernels)                           \
    .from_input[kind] = KERNEL_IF(HAS_SLOPE(kind, kernels), LOCAL(name##_gradients)),              \
    .from_output[kind] = KERNEL_IF(HAS_SLOPE_FROM_OUTPUT(kind), FROM_OUTPUT_##invertible(name)),
#if GRADIENTS_ARE_BUILT
EXPORT(gradient) = {.reglu = KERNEL_IF(HAS_SLOPE(SIMDACT_RELU, 0), reglu_gradients),
                    ACTIVATIONS(GRADIENT_ENTRIES)};
#else
EXPORT(gradient) = {{NULL}, {NULL}, NULL};
#endif

#ifndef FAST_TIER
#define ROWS_ENTRY(name, kind, takes, passes, invertible, kernels)                                 \
    .same_type[kind] =                                                                             \
        KERNEL_IF(WANTED(kind) && HAS_BIASED_LOOP(kernels, false), LOCAL(name##_rows)),
#define WIDE_ENTRY(name, kind, takes, passes, invertible, kernels)                                 \
    .from_wide[kind] = KERNEL_IF(WANTED(kind) && HAS_FUSED_LOOPS && (kernels) & NARROWS,           \
                                 LOCAL(name##_wide_rows)),
#ifdef TYPE_16_BIT
EXPORT(rows) = {ACTIVATIONS(ROWS_ENTRY) ACTIVATIONS(WIDE_ENTRY)};
#else
EXPORT(rows) = {ACTIVATIONS(ROWS_ENTRY)};
#endif
#endif

#endif
