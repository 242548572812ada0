#include "../base/kernel_table.h"

#define TARGET scalar_f64
#define TYPE_F64
#include "../lanes/simd/scalar.h"
#include "tables.h"
