#include "../base/parts.h"

#if defined(SIMDACT_X86) && F32_HAS_KERNELS
#define TARGET avx512_f32
#define ON_AVX512
#include "build.h"
#endif
