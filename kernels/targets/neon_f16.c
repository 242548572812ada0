#include "../kernel_table.h"

#if defined(SIMDACT_ARM)
#define TARGET neon_f16
#define TYPE_F16
#include "../simd/neon.h"
#include "../forms/all.h"
#endif
