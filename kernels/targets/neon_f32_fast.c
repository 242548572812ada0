#include "../base/kernel_table.h"

#if defined(SIMDACT_ARM)
#define TARGET neon_f32_fast
#define FAST_TIER
#include "../lanes/simd/neon.h"
#include "tables.h"
#endif
