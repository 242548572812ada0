#include "../base/parts.h"

#if defined(SIMDACT_X86) && F32_HAS_KERNELS
#define TARGET avx2_f32
#define ON_AVX2
#include "build.h"
#endif
