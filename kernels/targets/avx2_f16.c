#include "../base/parts.h"

#if defined(SIMDACT_X86) && F16_IS_BUILT
#define TARGET avx2_f16
#define ON_AVX2
#define TYPE_F16
#include "build.h"
#endif
