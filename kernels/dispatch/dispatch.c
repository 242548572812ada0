#include "dispatch.h"

#include <stdlib.h>

#include "cpu.h"
#include "../base/names.h"

#ifdef SIMDACT_SLEEF
#define F64_KERNELS(isa) &simdact_kernels_##isa##_f64
#else
#define F64_KERNELS(isa) &simdact_kernels_scalar_f64
#endif

#define KERNEL_SET(isa, lookup)                                                                    \
    {                                                                                              \
#isa, {[SIMDACT_F32] = &simdact_kernels_##isa##_f32,                                       \
              [SIMDACT_F64] = F64_KERNELS(isa), [SIMDACT_BF16] = &simdact_kernels_##isa##_bf16,    \
                                                [SIMDACT_F16] = &simdact_kernels_##isa##_f16 },    \
                                                &simdact_kernels_##isa##_f32_fast, lookup          \
    }

/* Another architecture's sets are left empty. */
static const kernel_set KERNEL_SETS[ISA_AVX512_VBMI + 1] = {
    [ISA_SCALAR] = KERNEL_SET(scalar, simdact_lookup_scalar),
#ifdef SIMDACT_ARM
    [ISA_NEON] = KERNEL_SET(neon, simdact_lookup_neon),
#endif
#ifdef SIMDACT_X86
    [ISA_AVX2] = KERNEL_SET(avx2, simdact_lookup_avx2),
    [ISA_AVX512] = KERNEL_SET(avx512, simdact_lookup_avx512),
    [ISA_AVX512_VBMI] = KERNEL_SET(avx512, simdact_lookup_avx512_vbmi),
#endif
};

SHARED(const kernel_set *) simdact_chosen_kernels;

static bool parse_cap(const char *name, isa_level *cap) {
    static const struct {
        const char *name;
        isa_level cap;
    } caps[] = {{"scalar", ISA_SCALAR},
                {"neon", ISA_NEON},
                {"avx2", ISA_AVX2},
                {"avx512", ISA_AVX512_VBMI}};
    for (size_t i = 0; i < COUNT_OF(caps); i++) {
        if (same_name(name, caps[i].name)) {
            *cap = caps[i].cap;
            return true;
        }
    }
    return false;
}

static const kernel_set *best_up_to(isa_level cap) {
    /* CPUID takes microseconds in a virtual machine. */
    static SHARED(size_t) levels;
    if (!READ_SHARED(levels))
        levels = (size_t)simdact_best_isa() + 1;
    size_t level = smaller(cap, READ_SHARED(levels) - 1);
    while (!KERNEL_SETS[level].name)
        level--;
    return &KERNEL_SETS[level];
}

/* A variable that names no instruction set leaves the cap as it is. */
static bool read_environment(isa_level *cap) {
    const char *name = getenv("SIMDACT_MAX_ISA");
    return !name || same_name(name, "") || parse_cap(name, cap);
}

const kernel_set *simdact_choose_default_kernels(void) {
    isa_level cap = ISA_AVX512_VBMI;
    read_environment(&cap);
    /* A first use that races with simdact_set_max_isa must not undo it. */
    SET_IF_NULL(simdact_chosen_kernels, best_up_to(cap));
    return simdact_chosen_kernels;
}

simdact_status simdact_set_max_isa(const char *name) {
    isa_level cap = ISA_AVX512_VBMI;
    bool understood = name ? parse_cap(name, &cap) : read_environment(&cap);
    if (understood || !name)
        simdact_chosen_kernels = best_up_to(cap);
    return understood ? SIMDACT_OK : SIMDACT_UNKNOWN_ISA;
}

const char *simdact_isa_name(void) { return active_kernels()->name; }

bool simdact_exceeds_cache(size_t bytes) {
    static SHARED(size_t) largest;
    if (!READ_SHARED(largest))
        largest = simdact_largest_cache();
    return bytes >= READ_SHARED(largest);
}
