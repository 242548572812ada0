#include "../base/kernel_table.h"

#if defined(SIMDACT_X86)
#define TARGET avx2_f32_fast
#define FAST_TIER
BEGIN_FEATURES(AVX2_FEATURES)
#include "../lanes/simd/avx2.h"
#include "tables.h"
END_FEATURES
#endif
