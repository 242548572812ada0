#include "../base/parts.h"

#if defined(SIMDACT_X86) && F32_IS_BUILT
#define TARGET avx512_f32_fast
#define ON_AVX512
#define FAST_TIER
#include "build.h"
#endif
