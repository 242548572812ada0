#include "../base/kernel_table.h"

#if defined(SIMDACT_ARM) && defined(SIMDACT_SLEEF)
#define TARGET neon_f64
#define TYPE_F64
#include "../lanes/simd/neon.h"
#include "tables.h"
#endif
