/* Builds every loop for the instruction set and type that a target's file chose. The features are
 * turned on here, so that users need pass no flags. */
#include "../base/kernel_table.h"

#if defined(ON_AVX512)
#include <immintrin.h>
BEGIN_FEATURES(AVX512_FEATURES)
#elif defined(ON_AVX2)
#include <immintrin.h>
BEGIN_FEATURES(AVX2_FEATURES)
#endif

#include "../loops/map/tables.h"
#ifndef FAST_TIER
#include "../loops/channels/prelu.h"
#include "../loops/fused.h"
#include "../loops/softmax/tables.h"
#endif

#if defined(ON_AVX512) || defined(ON_AVX2)
END_FEATURES
#endif
