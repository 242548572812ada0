#include "../base/parts.h"

#if F32_IS_BUILT
#define TARGET scalar_f32_fast
#define FAST_TIER
#include "build.h"
#endif
