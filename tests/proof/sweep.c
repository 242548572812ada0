#include "sweep.h"

#include "../../kernels/lanes/activation_list.h"
#include "../reference/bounds.h"
#include "../support/calls.h"
#include "../support/random.h"
#include "oracle.h"

#include <stdlib.h>

const char *const ISA_NAMES[ISAS] = {"scalar", "neon", "avx2", "avx512"};
const char *const TIER_NAMES[TIERS] = {"accurate", "fast", "bf16", "f16"};
const char *only_isa;
int first_tier = ACCURATE;

static bool use_isa(int isa) {
    return (!only_isa || !strcmp(only_isa, ISA_NAMES[isa])) &&
           simdact_set_max_isa(ISA_NAMES[isa]) == SIMDACT_OK &&
           !strcmp(simdact_isa_name(), ISA_NAMES[isa]);
}

void merge_finding(finding *into, const finding *from) {
    into->inputs += from->inputs;
    into->failures += from->failures;
    if (from->share > into->share) {
        into->share = from->share;
        into->share_at = from->share_at;
    }
    into->units = fmax(into->units, from->units);
    for (int bin = 0; bin < PROFILE_BINS; bin++)
        into->profile[bin] = fmax(into->profile[bin], from->profile[bin]);
}

/* Where the bound counts in its unit, and not by the allowance for tiny values or kinks. */
static inline double per_unit(const error_bound *b, double x, double truth) {
    bool aside = near_kink(b, x) | (fabs(truth) < b->tiny);
    return aside ? 0 : 1 / error_unit(b, x, truth);
}

/* The full verdict on one result. Returns its error in units. */
static double judge(finding *found, kernel_id k, const error_bound *b, double x, long double truth,
                    double y) {
    interval range = acceptable(k, b, x, truth);
    bool right = isnan(truth) ? isnan(y) : y >= range.low && y <= range.high;
    double error = isfinite(y) && isfinite(x) ? (double)fabsl(y - truth) : 0;
    double share = error > 0 ? error / tolerance(b, x, (double)truth) : 0;
    share = right ? fmin(share, 1) : fmax(share, 1.000001);
    found->failures += !right;
    if (share > found->share) {
        found->share = share;
        found->share_at = x;
    }
    return error > 0 && per_unit(b, x, (double)truth) > 0 ? error / error_unit(b, x, (double)truth)
                                                          : 0;
}

typedef struct {
    float x[SWEEP_BLOCK], ones[SWEEP_BLOCK], y[TIERS][SWEEP_BLOCK];
    double wide_x[SWEEP_BLOCK], truth[SWEEP_BLOCK];
    double per_tolerance[TIERS][SWEEP_BLOCK], per_unit[TIERS][SWEEP_BLOCK];
} block;

/* Overflow stands at this value on both sides, so that a right infinity has no error. */
static inline double tamed(double a) {
    return fabs(a) >= 0x1.ffffffp127 ? copysign(0x1p130, a) : a;
}

static void weigh_block(block *restrict b, int tier, error_bound bound) {
    for (size_t i = 0; i < SWEEP_BLOCK; i++) {
        b->per_tolerance[tier][i] = 1 / (tolerance(&bound, b->wide_x[i], b->truth[i]) + 1e-200);
        b->per_unit[tier][i] = per_unit(&bound, b->wide_x[i], b->truth[i]);
    }
}

/* The top half of a magnitude's bits orders as it does, with NaN above all. It rounds up. */
static inline int32_t rank_of(double a) {
    uint64_t bits;
    memcpy(&bits, &a, sizeof bits);
    return (int32_t)(((bits & INT64_MAX) + UINT32_MAX) >> 32 & INT32_MAX);
}

static inline double error_at(const block *b, int tier, size_t i) {
    /* The least that rounds to infinity. Within the bound of it, the full verdict decides. */
    double overflow = tier == TO_F16 ? 65520 : tier == TO_BF16 ? 0x1.ffp127 : INFINITY;
    double truth = fabs(b->truth[i]) >= overflow ? copysign(0x1p130, b->truth[i]) : b->truth[i];
    return larger_of(-0x1p130, smaller_of(0x1p130, b->y[tier][i])) - truth;
}

/* Screens the block in vector code. Only a new worst or a suspect gets the full verdict. */
static double compare_block(finding *found, kernel_id k, const error_bound *bound, const block *b,
                            int tier) {
    int32_t share = 0, units = 0, outside = 0, limit = rank_of(1);
    float lowest = (float)bound->lowest, highest = (float)bound->highest;
    for (size_t i = 0; i < SWEEP_BLOCK; i++) {
        int32_t s = rank_of(error_at(b, tier, i) * b->per_tolerance[tier][i]);
        int32_t u = rank_of(error_at(b, tier, i) * b->per_unit[tier][i]);
        share = s > share ? s : share;
        units = u > units ? u : units;
    }
    for (size_t i = 0; i < SWEEP_BLOCK; i++)
        outside +=
            (b->y[tier][i] < lowest) + (b->y[tier][i] > highest) + (isnan(b->y[tier][i]) != 0);
    bool suspect = outside || share > limit, record = share > rank_of(found->share * 1.0001);
    double worst = suspect ? 0 : decode(SIMDACT_F64, (uint64_t)units << 32);
    for (size_t i = 0; i < SWEEP_BLOCK && (record || suspect); i++) {
        if (suspect || rank_of(error_at(b, tier, i) * b->per_tolerance[tier][i]) == share) {
            long double truth = fabs(b->truth[i]) < 0x1p128 ? b->truth[i] : true_value(k, b->x[i]);
            worst = fmax(worst, judge(found, k, bound, b->x[i], truth, b->y[tier][i]));
            record = false;
        }
    }
    return worst;
}

static void fill_block(block *b, kernel_id k, uint32_t first, uint32_t stride) {
    for (uint32_t i = 0; i < SWEEP_BLOCK; i++) {
        uint32_t bits = first + i * stride;
        memcpy(&b->x[i], &bits, sizeof bits);
        b->wide_x[i] = b->x[i];
    }
    oracle(k, SWEEP_BLOCK, b->truth, b->wide_x);
    /* A truth that no float comes near sends the block to the full verdict. */
    for (size_t i = 0; i < SWEEP_BLOCK; i++)
        b->truth[i] = fabs(b->wide_x[i]) < INFINITY ? tamed(b->truth[i]) : NAN;
}

static simdact_status convert(simdact_act act, simdact_type y_type, void *y, simdact_type x_type,
                              const void *x) {
    simdact_tile tile = {.size = sizeof tile,
                         .rows = 1,
                         .cols = SWEEP_BLOCK,
                         .y = y,
                         .x = x,
                         .y_type = y_type,
                         .x_type = x_type};
    return simdact_apply_tile(act, &tile);
}

static void run_tier(block *b, int tier, kernel_id k) {
    uint16_t narrow[SWEEP_BLOCK];
    if (k.type == SIMDACT_F32
            ? run_kernel(k, SWEEP_BLOCK, b->y[tier], b->x, b->ones)
            : convert(k.act, k.type, narrow, SIMDACT_F32, b->x) ||
                  convert(simdact_identity(), SIMDACT_F32, b->y[tier], k.type, narrow))
        abort();
}

/* Without a kernel of its own, a tier gives the accurate tier's result, or narrows that. */
static bool has_own_kernel(kernel_id k, int isa, int tier) {
#define OPTIONAL_KERNELS(name, kind, takes, passes, invertible, kernels) [kind] = (kernels),
    static const int listed[] = { ACTIVATIONS(OPTIONAL_KERNELS) };
    if (tier < first_tier)
        return false;
    if (tier == FAST)
        return listed[k.act.kind] & (k.way == VALUE ? FAST_VALUE : k.way == SLOPE ? FAST_SLOPE : 0);
    bool in_plain_c = isa == 0 && !only_isa; /* Alone, "scalar" may be a stand-in. */
    return tier == ACCURATE || (k.way == VALUE && listed[k.act.kind] & NARROWS && !in_plain_c);
}

void sweep_f32(findings *found, kernel_id kernel, uint32_t first, uint32_t stride, uint64_t count) {
    static block b;
    kernel_id tiers[TIERS] = {kernel,
                              {simdact_fast(kernel.act), kernel.way, kernel.type},
                              {kernel.act, kernel.way, SIMDACT_BF16},
                              {kernel.act, kernel.way, SIMDACT_F16}};
    bool usable[ISAS], any = false;
    for (int isa = 0; isa < ISAS; isa++) {
        usable[isa] = use_isa(isa);
        any |= usable[isa] && has_own_kernel(kernel, isa, first_tier);
    }
    error_bound bounds[TIERS];
    for (int tier = 0; tier < TIERS; tier++)
        bounds[tier] = bound_of(tiers[tier]);
    for (size_t i = 0; i < SWEEP_BLOCK; i++)
        b.ones[i] = 1;
    for (uint64_t done = 0; any && done < count;
         done += SWEEP_BLOCK, first += SWEEP_BLOCK * stride) {
        fill_block(&b, kernel, first, stride);
        bool weighed[TIERS] = {false};
        int bin = stride == 1 ? profile_bin(first) : -1;
        for (int isa = 0; isa < ISAS; isa++) {
            for (int tier = 0; tier < TIERS; tier++) {
                if (!has_own_kernel(kernel, isa, tier) || !usable[isa])
                    continue;
                use_isa(isa);
                finding *f = &found->on[isa][tier];
                run_tier(&b, tier, tiers[tier]);
                f->inputs += SWEEP_BLOCK;
                /* The accurate tier's results are within the fast tier's bound as well. */
                if (tier == FAST &&
                    !memcmp((const void *)b.y[0], (const void *)b.y[1], sizeof b.y[0]))
                    continue;
                if (!weighed[tier])
                    weigh_block(&b, tier, bounds[tier]);
                weighed[tier] = true;
                double units = compare_block(f, tiers[tier], &bounds[tier], &b, tier);
                f->units = fmax(f->units, units);
                if (bin >= 0)
                    f->profile[bin] = fmax(f->profile[bin], units);
            }
        }
    }
}

void sample_f64(findings *found, kernel_id kernel, uint64_t count) {
    static double x[SWEEP_BLOCK], y[SWEEP_BLOCK], ones[SWEEP_BLOCK];
    static long double truth[SWEEP_BLOCK];
    const double spans[] = {0.01, 0.4, 1, 2, 4, 10, 40, 750};
    error_bound bound = bound_of(kernel);
    for (uint64_t done = 0; done < count; done += SWEEP_BLOCK) {
        for (size_t i = 0; i < SWEEP_BLOCK; i++) {
            x[i] = random_between(-1, 1) * spans[i % 8];
            truth[i] = true_value(kernel, x[i]);
            ones[i] = 1;
        }
        for (int isa = 0; isa < ISAS; isa++) {
            finding *f = &found->on[isa][0];
            if (!use_isa(isa))
                continue;
            if (run_kernel(kernel, SWEEP_BLOCK, y, x, ones) != SIMDACT_OK)
                abort();
            f->inputs += SWEEP_BLOCK;
            for (size_t i = 0; i < SWEEP_BLOCK; i++)
                f->units = fmax(f->units, judge(f, kernel, &bound, x[i], truth[i], y[i]));
        }
    }
}
