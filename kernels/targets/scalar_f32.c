#include "../kernel_table.h"

#define TARGET scalar_f32
#include "../simd/scalar.h"
#include "../forms/all.h"
