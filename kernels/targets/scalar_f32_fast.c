#include "../base/kernel_table.h"

#define TARGET scalar_f32_fast
#define FAST_TIER
#include "../lanes/simd/scalar.h"
#include "tables.h"
