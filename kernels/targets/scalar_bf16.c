#include "../base/parts.h"

#if BF16_IS_BUILT
#define TARGET scalar_bf16
#define TYPE_BF16
#include "build.h"
#endif
