#include "../base/kernel_table.h"

#if defined(SIMDACT_ARM)
#define TARGET neon_f16
#define TYPE_F16
#include "../lanes/simd/neon.h"
#include "tables.h"
#endif
