#include "../base/parts.h"

#if defined(SIMDACT_ARM) && F64_HAS_VECTORS
#define TARGET neon_f64
#define ON_NEON
#define TYPE_F64
#include "build.h"
#endif
