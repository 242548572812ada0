#include "../base/kernel_table.h"

#if defined(SIMDACT_ARM)
#define TARGET neon_bf16
#define TYPE_BF16
#include "../lanes/simd/neon.h"
#include "tables.h"
#endif
