/* What the register layer needs from the compiler. It changes no setting, since users include it.
 */
#ifndef LANES_ATTRIBUTES_H
#define LANES_ATTRIBUTES_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||     \
    defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "simdact needs IEEE arithmetic: compile it with -fno-fast-math (MSVC: /fp:precise)"
#endif
#if FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2
#error "simdact needs each operation rounded to its type: on 32-bit x86, add -msse2 -mfpmath=sse"
#endif

#define PRAGMA(text) _Pragma(#text)

#if defined(__GNUC__) || defined(__clang__)
#define HAS_GNU_EXTENSIONS
#define MAYBE_UNUSED __attribute__((unused))
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#else
#define MAYBE_UNUSED
#define RARELY(condition) (condition)
#endif
#define USUALLY(condition) (!RARELY(!(condition)))

/* Without the optimiser, forced inlining would give every temporary its own place on the stack. */
#if !defined(HAS_GNU_EXTENSIONS) && !defined(_DEBUG)
#define INLINE static __forceinline
#elif defined(__OPTIMIZE__)
#define INLINE static inline __attribute__((always_inline, unused))
#else
#define INLINE static inline MAYBE_UNUSED
#endif

#if !defined(__OPTIMIZE__)
#define UNROLLED
#define ROLLED
#elif defined(__clang__)
#define UNROLLED PRAGMA(clang loop unroll(full))
#define ROLLED PRAGMA(clang loop unroll(disable)) /* for loops that often run only a few times */
#else
#define UNROLLED PRAGMA(GCC unroll 16)
#define ROLLED
#endif

/* MAKE(type){members} is a value of a struct. CELLS declares a table for v_lookup. */
#ifdef __cplusplus
#define MAKE(type) type
#define CELLS alignas(64) static const MAYBE_UNUSED float
#else
#define MAKE(type) (type)
#define CELLS _Alignas(64) static const MAYBE_UNUSED float
#endif

#define TABLE static const MAYBE_UNUSED double
#define PASTE_NOW(a, b) a##b
#define PASTE(a, b) PASTE_NOW(a, b)
#define APPLY(macro, ...) macro(__VA_ARGS__)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
