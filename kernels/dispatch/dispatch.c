#include "dispatch.h"

#include "simdact.h"

#include <stdlib.h>

#include "../base/names.h"

/* An extension goes by the name of the instruction set that it extends. */
static const char *const ISA_NAMES[ISA_LIMIT] = {
    [ISA_SCALAR] = "scalar", [ISA_NEON] = "neon",     [ISA_NEON_FP16] = "neon",
    [ISA_AVX2] = "avx2",     [ISA_AVX512] = "avx512", [ISA_AVX512_VBMI] = "avx512"};

SHARED(long) simdact_chosen_isa;

static bool parse_cap(const char *name, isa_level *cap) {
    for (int level = ISA_LIMIT - 1; level >= ISA_SCALAR; level--) {
        if (same_name(name, ISA_NAMES[level])) {
            *cap = (isa_level)level;
            return true;
        }
    }
    return false;
}

static isa_level best_up_to(isa_level cap) {
    /* CPUID takes microseconds in a virtual machine. */
    static SHARED(long) detected;
    if (!READ_SHARED(detected))
        detected = simdact_best_isa();
    isa_level best = (isa_level)READ_SHARED(detected);
    if (cap >= best)
        return best;
    bool another_architecture = best >= ISA_AVX2 && cap < ISA_AVX2;
    return another_architecture ? ISA_SCALAR : cap;
}

/* A variable that names no instruction set leaves the cap as it is. */
static bool read_environment(isa_level *cap) {
    const char *name = getenv("SIMDACT_MAX_ISA");
    return !name || same_name(name, "") || parse_cap(name, cap);
}

isa_level simdact_choose_default_isa(void) {
    isa_level cap = ISA_LIMIT;
    read_environment(&cap);
    /* A first use that races with simdact_set_max_isa must not undo it. */
    SET_IF_ZERO(simdact_chosen_isa, best_up_to(cap));
    return isa_if_chosen();
}

simdact_status simdact_set_max_isa(const char *name) {
    isa_level cap = ISA_LIMIT;
    bool understood = name ? parse_cap(name, &cap) : read_environment(&cap);
    if (understood || !name)
        simdact_chosen_isa = best_up_to(cap);
    return understood ? SIMDACT_OK : SIMDACT_UNKNOWN_ISA;
}

const char *simdact_isa_name(void) { return ISA_NAMES[active_isa()]; }

bool simdact_exceeds_cache(size_t bytes) {
    static SHARED(size_t) largest;
    if (!READ_SHARED(largest))
        largest = simdact_largest_cache();
    return bytes >= READ_SHARED(largest);
}
