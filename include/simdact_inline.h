/* simdact's activations on one register, for use inside your own loops. SPDX-License-Identifier:
 * MIT
 *
 *     __m256 y = simdact_gelu_erf_f32x8(x);
 *     __m256 z = simdact_swish_f32x8(x, 1.702f);
 *     __m256 s = simdact_tanh_slope_f32x8(x), f = simdact_tanh_fast_f32x8(x);
 *
 * - Each activation of simdact.h has those three forms: its value, its slope, and its value under
 *   SIMDACT_FAST. Its constructor's parameters follow the register, and are not checked.
 * - The suffix is _f32x16 for __m512, _f32x8 for __m256 and _f32x4 for float32x4_t. A width is
 * there if this file's flags allow it, and then SIMDACT_HAS_F32X16, _F32X8 or _F32X4 is defined.
 * - The library's bounds hold. Unlike its calls, these need the rounding mode to be the default
 * one.
 * - This is C11 and C++17, and needs nothing linked but libm.
 */
#ifndef SIMDACT_INLINE_H
#define SIMDACT_INLINE_H

/* These come first, so that they do not see the register layer's short names. */
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* g++ 12 takes the undefined registers inside its own AVX-512 intrinsics for a mistake. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#if defined(__AVX512F__) || (defined(__AVX2__) && (defined(__FMA__) || defined(_MSC_VER)))
#include <immintrin.h>
#define SIMDACT_HAS_F32X8 1
#define SIMDACT_LANES 8
#include "../kernels/lanes/inline/width.h"
#undef SIMDACT_LANES
#endif

#if defined(__AVX512F__)
#define SIMDACT_HAS_F32X16 1
#define SIMDACT_LANES 16
#include "../kernels/lanes/inline/width.h"
#undef SIMDACT_LANES
#endif

#if defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>
#define SIMDACT_HAS_F32X4 1
#define SIMDACT_LANES 4
#include "../kernels/lanes/inline/width.h"
#undef SIMDACT_LANES
#endif

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

#endif
