#include "../base/kernel_table.h"

#define TARGET scalar_bf16
#define TYPE_BF16
#include "../lanes/simd/scalar.h"
#include "tables.h"
