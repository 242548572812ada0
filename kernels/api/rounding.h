/* The kernels split their inputs by rounding to the nearest integer, and their clamps are placed
 * for that. A call made in another rounding mode is therefore made again in that one. */
#ifndef SIMDACT_ROUNDING_H
#define SIMDACT_ROUNDING_H

#include "simdact.h"

#include <fenv.h>

#include "../base/parts.h"

#ifdef SIMDACT_X86
#include <xmmintrin.h>
#endif

/* Only rounding to nearest parts these sums. They cost far less than reading the control register.
 */
INLINE bool rounds_to_nearest(void) {
    static const volatile float unknown_to_compiler = 1;
    float one = unknown_to_compiler;
    return one + 0.75F * FLT_EPSILON > one + 0.25F * FLT_EPSILON;
}

/* x86 has two rounding modes. fesetround sets both, but fegetround reads only one, and MinGW's
 * fesetenv restores only one. */
typedef struct {
    int usual;
    unsigned sse;
} rounding_modes;

COLD rounding_modes switch_to_nearest(void) {
    rounding_modes callers = {fegetround(), 0};
#ifdef SIMDACT_X86
    callers.sse = _MM_GET_ROUNDING_MODE();
#endif
    fesetround(FE_TONEAREST);
    return callers;
}

COLD simdact_status switch_back(rounding_modes callers, simdact_status outcome) {
    fesetround(callers.usual);
#ifdef SIMDACT_X86
    _MM_SET_ROUNDING_MODE(callers.sse);
#endif
    return outcome;
}

/* `call` is the enclosing function, with its own arguments. */
#define ROUND_TO_NEAREST(call)                                                                     \
    do {                                                                                           \
        if (RARELY(!rounds_to_nearest())) {                                                        \
            rounding_modes callers = switch_to_nearest();                                          \
            return switch_back(callers, call);                                                     \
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
