#include "reference.h"

#include <math.h>

typedef long double num;
static num exactly(double a) { return a; }
static num plus(num a, num b) { return a + b; }
static num minus(num a, num b) { return a - b; }
static num times(num a, num b) { return a * b; }
static num over(num a, num b) { return a / b; }
static num if_above(num a, num b, num yes, num no) { return a > b ? yes : no; }
static num n_pi(void) { return 3.14159265358979323846264338327950288L; }
#define n_sqrt sqrtl
#define n_exp expl
#define n_expm1 expm1l
#define n_log1p log1pl
#define n_tanh tanhl
#define n_erfc erfcl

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
    return FORMULAS[kernel.act.kind][kernel.way](at, rounded(wide, kernel.act.alpha),
                                                 rounded(wide, kernel.act.beta));
}
