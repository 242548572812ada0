#include "../base/kernel_table.h"

#define TARGET scalar_f32
#include "../lanes/simd/scalar.h"
#include "tables.h"
