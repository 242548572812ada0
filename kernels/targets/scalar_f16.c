#include "../base/kernel_table.h"

#define TARGET scalar_f16
#define TYPE_F16
#include "../lanes/simd/scalar.h"
#include "tables.h"
