/* Wraps every function of simdact_inline.h that the flags allow, as the list LIST. It is C and C++.
 */
#include <simdact_inline.h>

#include "../../kernels/lanes/activation_list.h"
#include "functions.h"

#ifndef LIST
#define LIST c_optimised
#endif

#define LOAD_4 vld1q_f32
#define STORE_4 vst1q_f32
#define LOAD_8 _mm256_loadu_ps
#define STORE_8 _mm256_storeu_ps
#define LOAD_16 _mm512_loadu_ps
#define STORE_16 _mm512_storeu_ps
#define ARGUMENTS_0(x) (x)
#define ARGUMENTS_1(x) (x, alpha)
#define ARGUMENTS_2(x) (x, alpha, beta)
#define CALL_WITH(function, arguments) function arguments

#define WRAP_FORM(form, lanes, count)                                                              \
    static void form##lanes(size_t n, float *y, const float *x, float alpha, float beta) {         \
        (void)alpha, (void)beta;                                                                   \
        for (size_t i = 0; i < n; i += lanes)                                                      \
            STORE_##lanes(                                                                         \
                y + i, CALL_WITH(simdact_##form##lanes, ARGUMENTS_##count(LOAD_##lanes(x + i))));  \
    }
#define WRAP(lanes, name, kind, count, ...)                                                        \
    WRAP_FORM(name##_f32x, lanes, count)                                                           \
    WRAP_FORM(name##_slope_f32x, lanes, count)                                                     \
    WRAP_FORM(name##_fast_f32x, lanes, count)
#define ENTRY(lanes, name, kind, count, ...)                                                       \
    {kind, lanes, count, {name##_f32x##lanes, name##_slope_f32x##lanes, name##_fast_f32x##lanes}},

/* Passing the arguments on lets the list's `takes` column expand, and its first item is the count.
 */
#if defined(SIMDACT_HAS_F32X16)
#define EACH_WIDTH(macro, ...) macro(8, __VA_ARGS__) macro(16, __VA_ARGS__)
#elif defined(SIMDACT_HAS_F32X8)
#define EACH_WIDTH(macro, ...) macro(8, __VA_ARGS__)
#elif defined(SIMDACT_HAS_F32X4)
#define EACH_WIDTH(macro, ...) macro(4, __VA_ARGS__)
#else
#define EACH_WIDTH(macro, ...)
#endif
#define WRAPPERS(...) EACH_WIDTH(WRAP, __VA_ARGS__)
#define ENTRIES(...) EACH_WIDTH(ENTRY, __VA_ARGS__)

ACTIVATIONS(WRAPPERS)

const inline_activation LIST[] = {ACTIVATIONS(ENTRIES){SIMDACT_IDENTITY, 0, 0, {NULL, NULL, NULL}}};
