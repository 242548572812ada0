#include "../base/parts.h"

#if F32_HAS_KERNELS
#define TARGET scalar_f32
#include "build.h"
#endif
