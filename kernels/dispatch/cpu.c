#include "cpu.h"

#if defined(__APPLE__) && (defined(SIMDACT_X86) || defined(SIMDACT_ARM))
#include <errno.h>
#include <sys/sysctl.h>

/* Leaves the answer as it is if the system has none. */
static void ask_system(const char *name, void *answer, size_t size) {
    int saved_errno = errno;
    sysctlbyname(name, answer, &size, NULL, 0);
    errno = saved_errno;
}

static bool system_reports(const char *feature) {
    int supported = 0;
    ask_system(feature, &supported, sizeof supported);
    return supported;
}
#endif

#ifdef SIMDACT_X86
#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#endif

typedef struct {
    uint32_t eax, ebx, ecx, edx;
} cpuid_leaf;

static cpuid_leaf raw_cpuid(uint32_t leaf, uint32_t subleaf) {
    cpuid_leaf r;
#ifdef _MSC_VER
    int words[4];
    __cpuidex(words, (int)leaf, (int)subleaf);
    memcpy(&r, words, sizeof r);
#else
    __cpuid_count(leaf, subleaf, r.eax, r.ebx, r.ecx, r.edx);
#endif
    return r;
}

/* Zeros for a leaf that the CPU lacks, where Intel would repeat its last. */
static cpuid_leaf read_cpuid(uint32_t leaf, uint32_t subleaf) {
    return leaf <= raw_cpuid(leaf & 0x80000000U, 0).eax ? raw_cpuid(leaf, subleaf)
                                                        : (cpuid_leaf){0, 0, 0, 0};
}

#ifdef _MSC_VER
#define XGETBV _xgetbv
#else
#define XGETBV __builtin_ia32_xgetbv /* Its intrinsic is in a header that is slow to compile. */
#endif

BEGIN_FEATURES("xsave")
static uint64_t read_xcr0(void) { return (uint64_t)XGETBV(0); }
END_FEATURES

static uint64_t saved_state(void) {
#ifdef __APPLE__
    char release[32] = "0"; /* Without a number, macOS's strtol would set errno. */
    ask_system("kern.osrelease", release, sizeof release - 1);
    return state_saved_by_macos(read_xcr0(), system_reports("hw.optional.avx512f"), release);
#else
    return read_xcr0();
#endif
}

isa_level simdact_best_isa(void) {
    cpuid_leaf extended = read_cpuid(7, 0);
    x86_report cpu = {read_cpuid(1, 0).ecx, extended.ebx, extended.ecx, 0};
    if (cpu.leaf1_ecx & CPUID_OSXSAVE)
        cpu.saved_state = saved_state();
    return best_x86_isa(cpu);
}

size_t simdact_largest_cache(void) {
    /* Intel and AMD list their caches in the same format, under different leaves. */
    uint32_t leaf = read_cpuid(4, 0).eax & 31 ? 4 : 0x8000001DU;
    size_t largest = 0;
    for (uint32_t i = 0; i < 8; i++) {
        cpuid_leaf cache = read_cpuid(leaf, i);
        if (!(cache.eax & 31))
            break;
        size_t ways = (cache.ebx >> 22) + 1, partitions = (cache.ebx >> 12 & 0x3FF) + 1;
        size_t bytes = ways * partitions * ((cache.ebx & 0xFFF) + 1) * ((size_t)cache.ecx + 1);
        largest = bytes > largest ? bytes : largest;
    }
    return largest ? largest : SIZE_MAX;
}
#else
#if defined(SIMDACT_ARM) && defined(__linux__)
#include <sys/auxv.h>
static bool has_neon_fp16(void) {
    const unsigned long fphp_asimdhp = 3 << 9; /* scalar and vector */
    return has_all(getauxval(AT_HWCAP), fphp_asimdhp);
}
#elif defined(SIMDACT_ARM) && defined(__APPLE__)
static bool has_neon_fp16(void) { return system_reports("hw.optional.neon_fp16"); }
#elif defined(SIMDACT_ARM) && defined(_WIN32)
/* In the two-file form, windows.h would put its macros into every kernel. */
__declspec(dllimport) int IsProcessorFeaturePresent(unsigned long feature);
static bool has_neon_fp16(void) {
    const unsigned long arm_v82_fp16 = 67;
    return IsProcessorFeaturePresent(arm_v82_fp16);
}
#elif defined(SIMDACT_ARM)
static bool has_neon_fp16(void) { return false; }
#endif

isa_level simdact_best_isa(void) {
#ifdef SIMDACT_ARM
    /* The AArch64 calling convention itself needs NEON. */
    return has_neon_fp16() ? ISA_NEON_FP16 : ISA_NEON;
#else
    return ISA_SCALAR;
#endif
}

size_t simdact_largest_cache(void) { return SIZE_MAX; }
#endif
