#include "../base/parts.h"

#if defined(SIMDACT_ARM) && F16_IS_BUILT
#define TARGET neon_f16
#define ON_NEON
#define TYPE_F16
#include "build.h"
#endif
