/* prove STRIDE [FILTER [ISA [narrowing]]]: checks every STRIDE-th f32 input of each kernel whose
 * "name/direction" holds FILTER, samples other parameters and f64, and prints the findings as CSV.
 */
#include "../support/choice.h"
#include "oracle.h"
#include "sweep.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum { DEFAULTS, PARAMETERS, DOUBLES, STUDIES } study;
static const char *const STUDY_NAMES[STUDIES] = {"f32", "f32 parameters", "f64"};

/* A study of a kernel is cut into slices: ranges of inputs, or variants of the parameters. */
enum { SLICES = 32, PARAMETER_STRIDE = 509 };

/* Shared between worker processes: the cap on the instruction set is per process. */
typedef struct {
    atomic_size_t next, finished;
    findings found[];
} workspace;

static kernel_id kernels[MOST_KERNELS];
static size_t kernel_count;

static uint64_t whole_blocks(uint64_t count) {
    return (count / SWEEP_BLOCK + (count % SWEEP_BLOCK != 0)) * SWEEP_BLOCK;
}

static void run_slice(findings *found, size_t job, uint32_t stride) {
    kernel_id k = kernels[job / SLICES / STUDIES];
    study what = (study)(job / SLICES % STUDIES);
    uint64_t slice = job % SLICES, all = (uint64_t)1 << 32;
    seed_random(slice * MOST_KERNELS + k.act.kind);
    if (what != DEFAULTS && first_tier != ACCURATE)
        return;
    if (what == DOUBLES) {
        k.type = SIMDACT_F64;
        sample_f64(found, k, whole_blocks(stride < 4096 ? 1 << 16 : 1));
        return;
    }
    if (what == PARAMETERS && k.act.alpha == 0)
        return;
    k.act = variant_of(k.act, k.type, what == PARAMETERS ? (int)slice + 1 : 0);
    if (!has_formula(k.act, k.way))
        return;
    if (!oracle_agrees_with_mpfr(k)) {
        fprintf(stderr, "\nthe oracle and MPFR disagree on %s %s\n", simdact_name(k.act),
                direction_name(k.way));
        exit(1);
    }
    if (what == DEFAULTS) {
        sweep_f32(found, k, (uint32_t)(slice * all / SLICES), stride,
                  whole_blocks(all / SLICES / stride));
    } else {
        stride = stride * SLICES > PARAMETER_STRIDE ? stride * SLICES + 1 : PARAMETER_STRIDE;
        sweep_f32(found, k, (uint32_t)slice, stride, whole_blocks(all / stride));
    }
}

static void work(workspace *shared, size_t jobs, uint32_t stride) {
    for (size_t job = shared->next++; job < jobs; job = shared->next++) {
        run_slice(&shared->found[job], job, stride);
        size_t finished = ++shared->finished, each = (size_t)SLICES * STUDIES;
        kernel_id k = kernels[job / each];
        if (finished % each == 0)
            fprintf(stderr, "[%zu/%zu] %s %s\n", finished / each, kernel_count, simdact_name(k.act),
                    direction_name(k.way));
    }
}

static bool run_workers(workspace *shared, size_t jobs, uint32_t stride) {
    for (long core = 0; core < sysconf(_SC_NPROCESSORS_ONLN); core++) {
        if (fork() == 0) {
            work(shared, jobs, stride);
            _exit(0);
        }
    }
    while (wait(NULL) > 0) {
    }
    return shared->finished == jobs;
}

/* Returns the number of failures. */
static uint64_t print_study(const findings *slices, kernel_id k, study what) {
    uint64_t failures = 0;
    for (int row = 0; row < ISAS * TIERS; row++) {
        finding all = {0};
        for (int slice = 0; slice < SLICES; slice++)
            merge_finding(&all, &slices[slice].on[row / TIERS][row % TIERS]);
        if (!all.inputs)
            continue;
        printf("%s,%s,%s,%s,%s,%llu,%llu,%.4g,%a,%.4g,", STUDY_NAMES[what], simdact_name(k.act),
               direction_name(k.way), ISA_NAMES[row / TIERS], TIER_NAMES[row % TIERS],
               (unsigned long long)all.inputs, (unsigned long long)all.failures, all.share,
               all.share_at, all.units);
        for (int bin = 0; bin < PROFILE_BINS && what == DEFAULTS; bin++)
            printf("%.3g ", all.profile[bin]);
        printf("\n");
        failures += all.failures;
    }
    return failures;
}

int main(int argc, char **argv) {
    unsigned long stride = argc > 1 ? strtoul(argv[1], NULL, 10) : 0;
    kernel_count = choose_kernels(kernels, argc > 2 ? argv[2] : "");
    only_isa = argc > 3 ? argv[3] : NULL;
    first_tier = argc > 4 ? TO_BF16 : ACCURATE;
    if (stride < 1 || stride > 1 << 20 || !kernel_count) {
        fprintf(
            stderr,
            "usage: prove STRIDE [FILTER [ISA [narrowing]]], where FILTER is part of a name such "
            "as silu/backward\n");
        return 2;
    }
    size_t jobs = kernel_count * STUDIES * SLICES;
    workspace *shared = mmap(NULL, sizeof *shared + jobs * sizeof(findings), PROT_READ | PROT_WRITE,
                             MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED || !run_workers(shared, jobs, (uint32_t)stride)) {
        fprintf(stderr, "the proof did not finish\n");
        return 1;
    }
    uint64_t failures = 0;
    printf("study,activation,direction,isa,tier,inputs,failures,share,worst_x,units,profile\n");
    for (size_t i = 0; i < kernel_count * STUDIES; i++)
        failures +=
            print_study(&shared->found[i * SLICES], kernels[i / STUDIES], (study)(i % STUDIES));
    return failures != 0;
}
