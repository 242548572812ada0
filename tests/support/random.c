#include "random.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static uint64_t state;

void seed_random(uint64_t seed) { state = seed; }

/* SplitMix64 */
uint64_t random_bits(void) {
    uint64_t z = state += 0x9E3779B97F4A7C15U;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
    z = (z ^ z >> 27) * 0x94D049BB133111EBU;
    return z ^ z >> 31;
}

size_t random_below(size_t limit) { return (size_t)(random_bits() % limit); }

double random_between(double low, double high) {
    return low + (high - low) * (double)(random_bits() >> 11) * 0x1p-53;
}

static double random_sign(void) { return random_below(2) ? 1 : -1; }

static double random_scale(void) {
    return exp2(random_below(3) ? random_between(-10, 10) : 10 * random_sign());
}

static double random_finite(simdact_type type) {
    double ends[] = {0, type == SIMDACT_F64 ? DBL_MAX : FLT_MAX,
                     type == SIMDACT_F64 ? DBL_MIN : FLT_MIN};
    double size = random_below(3) ? exp2(random_between(-12, 12)) : ends[random_below(3)];
    return size * random_sign();
}

simdact_act variant_of(simdact_act act, simdact_type type, int variant) {
    if (variant == 0)
        return act;
    double scales[] = {random_scale(), 0};
    scales[1] = random_scale();
    for (int i = 0; i < 2 && variant <= 4; i++)
        scales[i] = variant >> i & 1 ? 0x1p-10 : 0x1p10;
    double a = random_finite(type), b = random_finite(type);
    switch (act.kind) {
    case SIMDACT_CLIP:
        act.alpha = random_below(4) ? fmin(a, b) : -INFINITY;
        act.beta = random_below(4) ? fmax(a, b) : INFINITY;
        break;
    case SIMDACT_HARDSIGMOID:
        act.beta = b;
        /* fall through */
    case SIMDACT_LEAKY_RELU:
    case SIMDACT_THRESHOLDED_RELU:
        act.alpha = a;
        break;
    case SIMDACT_HARDSHRINK:
    case SIMDACT_SOFTSHRINK:
        act.alpha = fabs(a);
        break;
    case SIMDACT_ELU:
        act.alpha = random_below(6) ? scales[0] : 0;
        act.alpha *= random_sign();
        break;
    default: /* Scales, wherever the default shows that there is a parameter. */
        act.alpha = act.alpha != 0 ? scales[0] : 0;
        act.beta = act.beta != 0 ? scales[1] : 0;
    }
    return act;
}

simdact_act activation_at(size_t index) {
    simdact_act act;
    if (simdact_from_index(index, &act) != SIMDACT_OK)
        abort();
    return act;
}
