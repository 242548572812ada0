#include "../kernel_table.h"

#if defined(SIMDACT_ARM)
#define TARGET neon_bf16
#define TYPE_BF16
#include "../simd/neon.h"
#include "../forms/all.h"
#endif
