#include "../kernel_table.h"

#if defined(SIMDACT_ARM) && defined(SIMDACT_SLEEF)
#define TARGET neon_f64
#define TYPE_F64
#include "../simd/neon.h"
#include "../forms/all.h"
#endif
