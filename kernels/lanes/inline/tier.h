/* One copy of the register layer, with its public functions: the values and slopes if SIMDACT_TIER
 * is 0, and the fast values if it is 1. */
#include "borrow_names.h"

#define IN_USERS_CODE
#if SIMDACT_LANES == 16
#define ON_AVX512
#elif SIMDACT_LANES == 4
#define ON_NEON
#else
#define ON_AVX2
#endif
#if SIMDACT_TIER == 1
#define FAST_TIER
#endif

#include "../activation_list.h"
#include "../activations/all.h"

#define PUBLIC(stem) PASTE(stem, LANES)
#define DECLARED_0 reg x
#define DECLARED_1 reg x, float alpha
#define DECLARED_2 reg x, float alpha, float beta
#define PASSED_0 x
#define PASSED_1 x, alpha
#define PASSED_2 x, alpha, beta
#define ROUNDED_0(a, b) parameters_from((float)(a), (float)(b))
#define ROUNDED_1(a, b) parameters_from(alpha, (float)(b))
#define ROUNDED_2(a, b) parameters_from(alpha, beta)

INLINE parameters parameters_from(float alpha, float beta) {
    return MAKE(parameters){(double)alpha, (double)beta, alpha == 1, true};
}

/* Contraction must not reach back into the caller's own product, which would change x. */
INLINE vec callers_register(reg x) { return v_repeat(r_opaque(x)); }

#ifdef FAST_TIER
#define FUNCTIONS(stem, kernels, count, a_rule, a, b_rule, b)                                      \
    INLINE reg PUBLIC(simdact_##stem##fast_f32x)(DECLARED_##count) {                               \
        parameters p = ROUNDED_##count(a, b);                                                      \
        bool applies = (kernels) & UNIT ? p.unit : (count) == 0 || p.alpha >= 1;                   \
        return (kernels) & FAST_VALUE && applies ? stem##value(callers_register(x), p).r[0]        \
                                                 : PUBLIC(simdact_##stem##f32x)(PASSED_##count);   \
    }
#else
#define FUNCTIONS(stem, kernels, count, a_rule, a, b_rule, b)                                      \
    INLINE reg PUBLIC(simdact_##stem##f32x)(DECLARED_##count) {                                    \
        return stem##value(callers_register(x), ROUNDED_##count(a, b)).r[0];                       \
    }                                                                                              \
    INLINE reg PUBLIC(simdact_##stem##slope_f32x)(DECLARED_##count) {                              \
        return stem##gradient(callers_register(x), v_set(1), ROUNDED_##count(a, b)).r[0];          \
    }
#endif
#define FUNCTIONS_OF(name, kind, takes, passes, invertible, kernels)                               \
    APPLY(FUNCTIONS, name##_, kernels, takes)
ACTIVATIONS(FUNCTIONS_OF)

#include "return_names.h"
