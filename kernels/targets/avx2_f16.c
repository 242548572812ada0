#include "../base/kernel_table.h"

#if defined(SIMDACT_X86)
#define TARGET avx2_f16
#define TYPE_F16
BEGIN_FEATURES(AVX2_FEATURES)
#include "../lanes/simd/avx2.h"
#include "tables.h"
END_FEATURES
#endif
