/* The kernels split their inputs by rounding to the nearest integer, and their clamps are placed
 * for that. A call made in another rounding mode is therefore made again in that one. */
#ifndef SIMDACT_ROUNDING_H
#define SIMDACT_ROUNDING_H

#include "simdact.h"

#include <fenv.h>

#include "../base/compiler.h"

/* Only rounding to nearest parts these sums. They cost far less than reading the control register.
 */
INLINE bool rounds_to_nearest(void) {
    static const volatile float unknown_to_compiler = 1;
    float one = unknown_to_compiler;
    return one + 0.75F * FLT_EPSILON > one + 0.25F * FLT_EPSILON;
}

/* `call` is the enclosing function, with its own arguments. The whole environment is saved, since
 * x86 has two rounding modes and fegetround reads only one. */
#define ROUND_TO_NEAREST(call)                                                                     \
    do {                                                                                           \
        if (RARELY(!rounds_to_nearest())) {                                                        \
            fenv_t callers;                                                                        \
            fegetenv(&callers);                                                                    \
            fesetround(FE_TONEAREST);                                                              \
            simdact_status outcome = (call);                                                       \
            feupdateenv(&callers);                                                                 \
            return outcome;                                                                        \
        }                                                                                          \
    } while (0)

#endif
