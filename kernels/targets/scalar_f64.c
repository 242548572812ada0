#include "../base/parts.h"

#define TARGET scalar_f64
#define TYPE_F64
#include "build.h"
