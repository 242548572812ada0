#include "../base/parts.h"

#if F16_IS_BUILT
#define TARGET scalar_f16
#define TYPE_F16
#include "build.h"
#endif
