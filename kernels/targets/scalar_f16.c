#include "../kernel_table.h"

#define TARGET scalar_f16
#define TYPE_F16
#include "../simd/scalar.h"
#include "../forms/all.h"
