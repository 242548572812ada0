/* Measures one kernel's error on every instruction set that the CPU has, in each tier. */
#ifndef SWEEP_H
#define SWEEP_H

#include "../reference/profile.h"
#include "../reference/reference.h"

/* The last two tiers are tiles from f32 to a 16-bit type. */
enum { ACCURATE, FAST, TO_BF16, TO_F16, TIERS };
enum { ISAS = 4 };
extern const char *const ISA_NAMES[ISAS], *const TIER_NAMES[TIERS];

/* If this is not NULL, the other instruction sets are passed over. */
extern const char *only_isa;
/* The tiers before this one are passed over. */
extern int first_tier;

typedef struct {
    uint64_t inputs, failures;
    double share, share_at; /* the largest error as a share of the bound, and its x */
    double units;           /* the largest in the bound's unit, leaving out tiny values and kinks */
    double profile[PROFILE_BINS];
} finding;

typedef struct {
    finding on[ISAS][TIERS];
} findings;

/* The f32 bit patterns first, first + stride, and so on. count is a multiple of SWEEP_BLOCK. */
enum { SWEEP_BLOCK = 2048 };
void sweep_f32(findings *found, kernel_id kernel, uint32_t first, uint32_t stride, uint64_t count);

/* Random inputs, against long double. */
void sample_f64(findings *found, kernel_id kernel, uint64_t count);

void merge_finding(finding *into, const finding *from);

#endif
