/* Builds every loop for the instruction set and type that a target's file chose. The features are
 * turned on here, so that users need pass no flags. */
#include "../base/kernel_table.h"

#if defined(ON_AVX512)
#include <immintrin.h>
BEGIN_FEATURES(AVX512_FEATURES)
#elif defined(ON_AVX2)
#include <immintrin.h>
BEGIN_FEATURES(AVX2_FEATURES)
#elif defined(HAS_PORTABLE_VECTORS) && !defined(ON_NEON) && !defined(TYPE_F64)
#define ON_PORTABLE
#endif

#if (defined(ON_AVX512) || defined(ON_AVX2)) && defined(__OPTIMIZE__) && !defined(__clang__)
/* These passes gain nothing on code that is vectors already, and take a quarter of GCC's time. */
#pragma GCC optimize("no-tree-vrp", "no-thread-jumps", "no-tree-vectorize", "no-tree-pta")
#pragma GCC optimize("no-tree-dominator-opts", "no-rerun-cse-after-loop", "no-cse-follow-jumps")
#pragma GCC optimize("no-expensive-optimizations", "no-schedule-insns2", "no-peephole2")
#endif

#include "../loops/map/tables.h"
#ifndef FAST_TIER
#include "../loops/channels/prelu.h"
#include "../loops/channels/snake.h"
#include "../loops/fused.h"
#include "../loops/norm/normalize.h"
#include "../loops/softmax/tables.h"
#endif

#if defined(ON_AVX512) || defined(ON_AVX2)
END_FEATURES
#endif
