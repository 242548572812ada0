#include "../base/kernel_table.h"

#if defined(SIMDACT_X86) && defined(SIMDACT_SLEEF)
#define TARGET avx2_f64
#define TYPE_F64
BEGIN_FEATURES(AVX2_FEATURES)
#include "../lanes/simd/avx2.h"
#include "tables.h"
END_FEATURES
#endif
