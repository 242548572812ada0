#include "../base/kernel_table.h"

#if defined(SIMDACT_X86)
#define TARGET avx512_f32_fast
#define FAST_TIER
BEGIN_FEATURES(AVX512_FEATURES)
#include "../lanes/simd/avx512.h"
#include "tables.h"
END_FEATURES
#endif
