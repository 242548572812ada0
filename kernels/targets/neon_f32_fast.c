#include "../base/parts.h"

#if defined(SIMDACT_ARM) && F32_IS_BUILT
#define TARGET neon_f32_fast
#define ON_NEON
#define FAST_TIER
#include "build.h"
#endif
