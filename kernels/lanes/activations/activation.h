/* What an activation's file defines: its value, dy times its slope, and for some the same from its
 * output. They know nothing of loops or memory. Each file states its bound for f32 and f64; the
 * 16-bit types are within 0.75 ULP, and docs/accuracy.md has the allowances. */
#ifndef LANES_ACTIVATIONS_ACTIVATION_H
#define LANES_ACTIVATIONS_ACTIVATION_H

#include "../math/piecewise.h"

/* They are already rounded to the compute type. */
typedef struct {
    double alpha, beta;
    bool unit; /* alpha is 1, and the compiler knows it */
    bool wide; /* a factor of the compute type may follow, and lift any tail into view */
} parameters;

#define VALUE(name) INLINE vec name(vec x, parameters p MAYBE_UNUSED)
#define GRADIENT(name) INLINE vec name(vec x MAYBE_UNUSED, vec dy, parameters p MAYBE_UNUSED)
#define FROM_OUTPUT(name) INLINE vec name(vec y, vec dy, parameters p MAYBE_UNUSED)

/* A value with a long chain of dependent steps comes in two parts, which a loop may run as separate
 * passes over a block: the CPU cannot look far enough ahead to overlap the whole chains. */
#define FIRST_PASS(name) VALUE(name)
#define SECOND_PASS(name) INLINE vec name(vec x, vec first, parameters p MAYBE_UNUSED)

#endif
