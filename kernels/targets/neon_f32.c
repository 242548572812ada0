#include "../base/parts.h"

#if defined(SIMDACT_ARM) && F32_HAS_KERNELS
#define TARGET neon_f32
#define ON_NEON
#include "build.h"
#endif
