#include "../base/kernel_table.h"

#if defined(SIMDACT_ARM)
#define TARGET neon_f32
#include "../lanes/simd/neon.h"
#include "tables.h"
#endif
