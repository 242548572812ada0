#include "../base/parts.h"

#if defined(SIMDACT_X86) && BF16_IS_BUILT
#define TARGET avx2_bf16
#define ON_AVX2
#define TYPE_BF16
#include "build.h"
#endif
