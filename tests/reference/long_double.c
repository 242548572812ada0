#include "reference.h"

#include <math.h>

#define SCALAR long double
#define LIBM(name) name##l
#include "libm_numbers.h"

/* Bochs's x87 logarithm is several f64 ULPs off. A Newton step removes that, and harms no other. */
static num polished_log1p(num a) {
    num first = log1pl(a);
    return first - (expm1l(first) - a) / (1 + a);
}
#undef n_log1p
#define n_log1p polished_log1p

#include "formulas.h"

const char *direction_name(direction way) {
    return way == VALUE ? "forward" : way == SLOPE ? "backward" : "from_output";
}

bool has_formula(simdact_act act, direction way) {
    bool sign_hidden = act.alpha < 0 && (act.kind == SIMDACT_LEAKY_RELU || act.kind == SIMDACT_ELU);
    return FORMULAS[act.kind][way] && !(way == SLOPE_FROM_OUTPUT && sign_hidden);
}

long double true_value(kernel_id kernel, double x) {
    if (isnan(x))
        return kernel.act.kind == SIMDACT_IDENTITY && kernel.way == SLOPE ? 1 : NAN;
    simdact_type wide = compute_type_of(kernel.type);
    /* Far enough out for every formula to be at its limit in f32. For f64, use MPFR there. */
    num at = isinf(x) ? copysign(1e100, x) : x;
    FORMULAS[kernel.act.kind][kernel.way](1, &at, &at, rounded(wide, kernel.act.alpha),
                                          rounded(wide, kernel.act.beta));
    return at;
}
