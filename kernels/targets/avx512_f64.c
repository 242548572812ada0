#include "../base/parts.h"

#if defined(SIMDACT_X86) && F64_HAS_VECTORS
#define TARGET avx512_f64
#define ON_AVX512
#define TYPE_F64
#include "build.h"
#endif
