/* Seeded random numbers, the same on every platform. */
#ifndef RANDOM_H
#define RANDOM_H

#include <simdact.h>

#ifdef __cplusplus
extern "C" {
#endif

void seed_random(uint64_t seed);
uint64_t random_bits(void);
size_t random_below(size_t limit);
double random_between(double low, double high);

/* Variant 0 is the activation itself, the next four have their scales at the ends of the range, and
 * the rest have random parameters, a third of them at such ends. */
simdact_act variant_of(simdact_act act, simdact_type type, int variant);

simdact_act activation_at(size_t index);

#ifdef __cplusplus
}
#endif

#endif
