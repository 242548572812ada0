#include "../base/parts.h"

#if defined(SIMDACT_X86) && F16_IS_BUILT
#define TARGET avx512_f16
#define ON_AVX512
#define TYPE_F16
#include "build.h"
#endif
