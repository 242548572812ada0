#include "../kernel_table.h"

#define TARGET scalar_bf16
#define TYPE_BF16
#include "../simd/scalar.h"
#include "../forms/all.h"
