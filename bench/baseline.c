/* The reference formulas as a plain loop. Built four times: on libm or SLEEF, in f32 or f64. */
#include "../tests/reference/reference.h"

#ifdef SINGLE
#define SCALAR float
#define LIBM(name) name##f
#else
#define SCALAR double
#define LIBM(name) name
#endif

#ifdef ON_SLEEF
#include "../tests/reference/sleef_numbers.h"
#else
#include "../tests/reference/libm_numbers.h"
#endif
#include "../tests/reference/formulas.h"

/* Rounds n up to whole vectors. */
void BASELINE(simdact_act act, direction way, size_t n, void *y, const void *x) {
    FORMULAS[act.kind][way]((n + WIDTH - 1) / WIDTH, y, x, exactly(act.alpha), exactly(act.beta));
}
