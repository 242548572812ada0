/* What the sources need from the compiler and the architecture. */
#ifndef SIMDACT_COMPILER_H
#define SIMDACT_COMPILER_H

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

/* The error bounds count on exactly the roundings that are written. */
#if defined(__clang__)
#pragma clang fp contract(off) reassociate(off)
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#else
#pragma fp_contract(off)
#endif

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define SIMDACT_X86 1
#if defined(__GNUC__) && !defined(__clang__)
/* Off by default on x86. It saves spills, and 7% of the time. */
#pragma GCC optimize("schedule-insns", "sched-pressure")
#endif
#include <immintrin.h>
#elif (defined(__aarch64__) && defined(__AARCH64EL__)) || defined(_M_ARM64)
#define SIMDACT_ARM 1
#include <arm_neon.h>
#endif

#define PRAGMA(text) _Pragma(#text)

#if defined(__GNUC__) || defined(__clang__)
#define MAYBE_UNUSED __attribute__((unused))
#ifdef _WIN32
#define HIDDEN
#else
#define HIDDEN __attribute__((visibility("hidden")))
#endif
#define INLINE static inline __attribute__((always_inline, unused))
#define OUTLINE static __attribute__((noinline, unused))
#define TABLE static const __attribute__((unused)) double
#define PREFETCH(address) __builtin_prefetch(address)
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#ifdef __clang__
#define UNROLLED PRAGMA(clang loop unroll(full))
#define ROLLED PRAGMA(clang loop unroll(disable)) /* for loops that often run only a few times */
#else
#define UNROLLED PRAGMA(GCC unroll 16)
#define ROLLED
#endif
#else
#define MAYBE_UNUSED
#define HIDDEN
#define INLINE static __forceinline
#define OUTLINE static __declspec(noinline)
#define TABLE static const double
#define PREFETCH(address) ((void)(address))
#define RARELY(condition) (condition)
#define UNROLLED
#define ROLLED
#endif

/* Functions between these may use the named features, with no flags from the user. */
#if defined(__clang__)
#define BEGIN_FEATURES(list)                                                                       \
    PRAGMA(clang attribute push(__attribute__((target(list))), apply_to = function))
#define END_FEATURES PRAGMA(clang attribute pop)
#elif defined(__GNUC__)
#define BEGIN_FEATURES(list) PRAGMA(GCC push_options) PRAGMA(GCC target(list))
#define END_FEATURES PRAGMA(GCC pop_options)
#else
#define BEGIN_FEATURES(list)
#define END_FEATURES
#endif

#if defined(__clang__) && __clang_major__ >= 18 && __clang_major__ <= 21
#define AVX512_FEATURES "avx2,fma,f16c,avx512f,avx512bw,avx512dq,avx512vl,evex512"
#define AVX512_VBMI_FEATURES "avx512f,avx512bw,avx512vbmi,evex512"
#else
#define AVX512_FEATURES "avx2,fma,f16c,avx512f,avx512bw,avx512dq,avx512vl"
#define AVX512_VBMI_FEATURES "avx512f,avx512bw,avx512vbmi"
#endif
#define AVX2_FEATURES "avx2,fma,f16c"

#if defined(SIMDACT_X86) && defined(_WIN32) && defined(__GNUC__) && !defined(__clang__)
/* GCC spills wide vectors with aligned moves, but cannot align the Windows stack for them. */
#define UNALIGN(move, instead)                                                                     \
    __asm__(".macro " move " operands:vararg\n" instead " \\operands\n.endm");
UNALIGN("vmovaps", "vmovups")
UNALIGN("vmovapd", "vmovupd")
UNALIGN("vmovdqa", "vmovdqu")
UNALIGN("vmovdqa32", "vmovdqu32")
UNALIGN("vmovdqa64", "vmovdqu64")
#endif

#define USUALLY(condition) (!RARELY(!(condition)))
#define PASTE_NOW(a, b) a##b
#define PASTE(a, b) PASTE_NOW(a, b)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

INLINE size_t smaller(size_t a, size_t b) { return a < b ? a : b; }
INLINE size_t round_up(size_t n, size_t step) { return (n + step - 1) / step * step; }

#endif
