#include "../kernel_table.h"

#define TARGET scalar_f64
#define TYPE_F64
#include "../simd/scalar.h"
#include "../forms/all.h"
