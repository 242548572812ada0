/* What the CPU and the operating system let a program use. */
#ifndef SIMDACT_CPU_H
#define SIMDACT_CPU_H

#include "../base/compiler.h"

#include <stdlib.h>

/* In the order that a cap follows. */
typedef enum {
    ISA_NOT_CHOSEN,
    ISA_SCALAR,
    ISA_NEON,
    ISA_NEON_FP16,
    ISA_AVX2,
    ISA_AVX512,
    ISA_AVX512_VBMI,
    ISA_LIMIT
} isa_level;

/* The x86 registers that decide it, apart so that tests can feed any combination. */
typedef struct {
    uint32_t leaf1_ecx, leaf7_ebx, leaf7_ecx;
    uint64_t saved_state; /* XCR0 */
} x86_report;

#define CPUID_OSXSAVE (1U << 27)
#define SAVES_AVX512 0xE0U /* the masks and the wide registers */

INLINE bool has_all(uint64_t bits, uint64_t wanted) { return (bits & wanted) == wanted; }

INLINE isa_level best_x86_isa(x86_report cpu) {
    const uint32_t fma = 1U << 12, avx = 1U << 28, f16c = 1U << 29, avx2 = 1U << 5, vbmi = 1U << 1;
    const uint32_t avx512_f_dq_bw_vl = 1U << 16 | 1U << 17 | 1U << 30 | 1U << 31;
    const uint64_t xmm_ymm = 0x6;
    if (!has_all(cpu.leaf1_ecx, fma | CPUID_OSXSAVE | avx | f16c) ||
        !has_all(cpu.leaf7_ebx, avx2) || !has_all(cpu.saved_state, xmm_ymm))
        return ISA_SCALAR;
    if (!has_all(cpu.leaf7_ebx, avx512_f_dq_bw_vl) || !has_all(cpu.saved_state, SAVES_AVX512))
        return ISA_AVX2;
    return cpu.leaf7_ecx & vbmi ? ISA_AVX512_VBMI : ISA_AVX512;
}

/* macOS leaves AVX-512 out of XCR0 until a thread first uses it. Before macOS 12.2, whose kernel is
 * release 21.3, a signal can destroy the mask registers. */
INLINE uint64_t state_saved_by_macos(uint64_t xcr0, bool has_avx512, const char *kernel_release) {
    char *rest;
    long major = strtol(kernel_release, &rest, 10);
    bool keeps_masks = major > 21 || (major == 21 && *rest && strtol(rest + 1, NULL, 10) >= 3);
    return has_avx512 && keeps_masks ? xcr0 | SAVES_AVX512 : xcr0 & ~(uint64_t)SAVES_AVX512;
}

isa_level simdact_best_isa(void);

/* Bytes in the largest cache, or SIZE_MAX if that is unknown. */
size_t simdact_largest_cache(void);

#endif
