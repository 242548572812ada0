#include "../kernel_table.h"

#define TARGET scalar_f32_fast
#define FAST_TIER
#include "../simd/scalar.h"
#include "../forms/all.h"
