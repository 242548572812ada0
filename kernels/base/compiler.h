/* The compiler settings and attributes of the library's own sources. */
#ifndef SIMDACT_COMPILER_H
#define SIMDACT_COMPILER_H

#include "../lanes/attributes.h"

/* The error bounds count on exactly the roundings that are written. */
#if defined(__clang__)
#pragma clang fp contract(off) reassociate(off)
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#else
#pragma fp_contract(off)
#endif

/* ARM64EC is Arm code that passes for x86-64. */
#if (defined(__x86_64__) || defined(_M_X64)) && !defined(__arm64ec__) && !defined(_M_ARM64EC)
#define SIMDACT_X86 1
#if defined(_MSC_VER) && defined(__clang__) && __clang_major__ < 19
#error                                                                                             \
    "simdact needs clang-cl 19 or later: earlier ones hide AVX from a file that is built without it"
#endif
#if defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__)
/* Off by default on x86. It saves spills, and 7% of the time. */
#pragma GCC optimize("schedule-insns", "sched-pressure")
/* The padding before functions and rare branches is 2% of the library. Loops keep theirs. */
#pragma GCC optimize("align-jumps=1", "align-functions=1")
/* Moving a job's fields in pairs would wait for the single stores that have just made them. */
#pragma GCC optimize("no-tree-slp-vectorize")
#endif
#elif (defined(__aarch64__) && defined(__AARCH64EL__)) || defined(_M_ARM64)
#define SIMDACT_ARM 1
#endif

/* Vector units that follow IEEE 754. 32-bit Arm's NEON and the first AltiVec flush subnormals, so
 * they keep to one lane. */
#if defined(__SSE2__) || defined(__wasm_simd128__) || defined(__VSX__) || defined(__aarch64__) ||  \
    defined(__arm64ec__) || defined(__riscv_v) || defined(__loongarch_sx) ||                       \
    (defined(__VX__) && __ARCH__ >= 12)
#if defined(__clang__) || __GNUC__ >= 9
#define HAS_PORTABLE_VECTORS
#endif
#endif

#ifdef HAS_GNU_EXTENSIONS
#define OUTLINE static __attribute__((noinline, unused))
#define COLD static __attribute__((cold, noinline, unused))
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define OUTLINE static __declspec(noinline)
#define COLD OUTLINE
#define PREFETCH(address) ((void)(address))
#endif

#if defined(HAS_GNU_EXTENSIONS) && !defined(_WIN32)
#define HIDDEN __attribute__((visibility("hidden")))
#else
#define HIDDEN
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

/* NEON's half-precision arithmetic. MSVC has no type for it, and builds the library without. */
#if defined(SIMDACT_ARM) && defined(__clang__)
#define HALF_FEATURES "fullfp16"
#if __clang_major__ < 16 && !defined(__ARM_FEATURE_FP16_VECTOR_ARITHMETIC)
/* Otherwise its arm_neon.h hides those intrinsics, even from functions that have the feature. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define __ARM_FEATURE_FP16_VECTOR_ARITHMETIC 1
#endif
#elif defined(SIMDACT_ARM) && defined(__GNUC__)
#define HALF_FEATURES "arch=armv8.2-a+fp16"
#endif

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

INLINE size_t smaller(size_t a, size_t b) { return a < b ? a : b; }
INLINE size_t round_up(size_t n, size_t step) { return (n + step - 1) / step * step; }

#endif
