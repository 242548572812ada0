#include "../kernel_table.h"

#if defined(SIMDACT_ARM)
#define TARGET neon_f32
#include "../simd/neon.h"
#include "../forms/all.h"
#endif
