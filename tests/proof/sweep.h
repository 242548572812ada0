/* Measures one kernel's error on every instruction set that the CPU has, in both tiers. */
#ifndef SWEEP_H
#define SWEEP_H

#include "../reference/profile.h"
#include "../reference/reference.h"

enum { ISAS = 4, TIERS = 2 };
extern const char *const ISA_NAMES[ISAS];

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
