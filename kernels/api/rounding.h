/* The kernels split their inputs by rounding to the nearest integer, and their clamps are placed
 * for that. A call made in another rounding mode is therefore made again in that one. */
#ifndef SIMDACT_ROUNDING_H
#define SIMDACT_ROUNDING_H

#include "simdact.h"

#include <fenv.h>

#include "../base/parts.h"

/* Only rounding to nearest parts these sums. They cost far less than reading the control register.
 */
INLINE bool rounds_to_nearest(void) {
    static const volatile float unknown_to_compiler = 1;
    float one = unknown_to_compiler;
    return one + 0.75F * FLT_EPSILON > one + 0.25F * FLT_EPSILON;
}

/* The whole environment is saved, since x86 has two rounding modes and fegetround reads only one.
 */
COLD void switch_to_nearest(fenv_t *callers) {
    fegetenv(callers);
    fesetround(FE_TONEAREST);
}

COLD simdact_status switch_back(const fenv_t *callers, simdact_status outcome) {
    feupdateenv(callers);
    return outcome;
}

/* `call` is the enclosing function, with its own arguments. */
#define ROUND_TO_NEAREST(call)                                                                     \
    do {                                                                                           \
        if (RARELY(!rounds_to_nearest())) {                                                        \
            fenv_t callers;                                                                        \
            switch_to_nearest(&callers);                                                           \
            return switch_back(&callers, call);                                                    \
        }                                                                                          \
    } while (0)

/* The same for a call of one type, which is all that is left of it if the type is not built. */
#define BEGIN_TYPED_CALL(type, call)                                                               \
    do {                                                                                           \
        if (!type_is_built(type))                                                                  \
            return SIMDACT_NOT_BUILT;                                                              \
        ROUND_TO_NEAREST(call);                                                                    \
    } while (0)

#endif
