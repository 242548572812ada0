#include "../base/parts.h"

#if defined(SIMDACT_ARM) && BF16_IS_BUILT
#define TARGET neon_bf16
#define ON_NEON
#define TYPE_BF16
#include "build.h"
#endif
