/* Finds the kernels for an instruction set and a type. Where the type is a constant, only that
 * type's tables are named, so the linker can drop the others. */
#ifndef SIMDACT_KERNELS_H
#define SIMDACT_KERNELS_H

#include "../base/kernel_table.h"
#include "dispatch.h"

/* The initialisers of an array of tables, by isa_level. */
#define TABLE_IF(built, family, isa, type) ((built) ? &simdact_##family##_##isa##_##type : NULL)
#if defined(SIMDACT_X86)
#define TABLES(built, family, type)                                                                \
    [ISA_SCALAR] = TABLE_IF(built, family, scalar, type),                                          \
    [ISA_AVX2] = TABLE_IF(built, family, avx2, type),                                              \
    [ISA_AVX512] = TABLE_IF(built, family, avx512, type),                                          \
    [ISA_AVX512_VBMI] = TABLE_IF(built, family, avx512, type)
#elif defined(SIMDACT_ARM)
#define TABLES(built, family, type)                                                                \
    [ISA_SCALAR] = TABLE_IF(built, family, scalar, type),                                          \
    [ISA_NEON] = TABLE_IF(built, family, neon, type),                                              \
    [ISA_NEON_FP16] = TABLE_IF(built, family, neon, type)
#else
#define TABLES(built, family, type) [ISA_SCALAR] = TABLE_IF(built, family, scalar, type)
#endif

/* Defines value_table_for, softmax_table_for and so on. The type must be one that is built. */
#define FIND_TABLE(family)                                                                         \
    INLINE const family##_table *family##_table_for(isa_level isa, simdact_type type) {            \
        typedef const family##_table *const by_isa[ISA_LIMIT];                                     \
        static by_isa f32 = {TABLES(F32_HAS_KERNELS, family, f32)};                                \
        static by_isa f64 = {TABLES(F64_HAS_VECTORS, family, f64)};                                \
        static by_isa bf16 = {TABLES(BF16_IS_BUILT, family, bf16)};                                \
        static by_isa f16 = {TABLES(F16_IS_BUILT, family, f16)};                                   \
        if (type == SIMDACT_F64)                                                                   \
            return F64_HAS_VECTORS ? f64[isa] : &simdact_##family##_scalar_f64;                    \
        return type == SIMDACT_F32 ? f32[isa] : type == SIMDACT_BF16 ? bf16[isa] : f16[isa];       \
    }
FAMILIES(FIND_TABLE)

INLINE bool wants_fast(simdact_type type, simdact_act act) {
    return F32_IS_BUILT && type == SIMDACT_F32 && RARELY(act.flags & SIMDACT_FAST);
}

/* The table of kernels that the activation's flags permit in place of the usual ones, or NULL. */
INLINE const value_table *faster_values(isa_level isa, simdact_type type, simdact_act act) {
    static const value_table *const fast[ISA_LIMIT] = {TABLES(F32_IS_BUILT, value, f32_fast)};
#if defined(HALF_FEATURES) && F16_IS_BUILT
    if (type == SIMDACT_F16 && RARELY(act.flags & SIMDACT_FAST_F16) && isa == ISA_NEON_FP16)
        return &simdact_value_neon_f16_fast;
#endif
    return wants_fast(type, act) ? fast[isa] : NULL;
}

INLINE const value_kernels *entry_of(const value_table *table, simdact_act act) {
    const value_kernels *any = &table->any[act.kind];
    return RARELY(any->unit) && act.alpha == 1 ? any->unit : any;
}

/* The kernels for f, where `type` is what they work on. */
INLINE const value_kernels *values_of(isa_level isa, simdact_type type, simdact_act act) {
    const value_table *faster = faster_values(isa, type, act);
    /* A smaller alpha would magnify a faster kernel's absolute error. */
    if (faster && act.alpha >= 1 && entry_of(faster, act)->plain)
        return entry_of(faster, act);
    return entry_of(value_table_for(isa, type), act);
}

INLINE map_kernel gradient_of(isa_level isa, simdact_type type, simdact_act act) {
    static const gradient_table *const fast[ISA_LIMIT] = {TABLES(F32_IS_BUILT, gradient, f32_fast)};
    if (wants_fast(type, act) && fast[isa]->from_input[act.kind])
        return fast[isa]->from_input[act.kind];
    return gradient_table_for(isa, type)->from_input[act.kind];
}

/* The kernel that goes from f32 to a 16-bit type at that type's own precision, or NULL. In f16 the
 * GELUs drop a tail that no f16 factor can lift into view, but that a wider one could. */
INLINE rows_kernel narrowing_of(isa_level isa, simdact_type type, simdact_act act,
                                bool has_factor) {
    bool drops_tail = act.kind == SIMDACT_GELU_ERF || act.kind == SIMDACT_GELU_TANH;
    if (drops_tail && has_factor && type == SIMDACT_F16)
        return NULL;
    bool is_narrow = WIDE_LIMIT > 1 && (type == SIMDACT_BF16 || type == SIMDACT_F16);
    return is_narrow ? rows_table_for(isa, type)->from_wide[act.kind] : NULL;
}

INLINE lookup_kernel *lookup_for(isa_level isa) {
#if defined(SIMDACT_X86)
    if (isa >= ISA_AVX512)
        return isa == ISA_AVX512_VBMI ? simdact_lookup_avx512_vbmi : simdact_lookup_avx512;
    return isa == ISA_AVX2 ? simdact_lookup_avx2 : simdact_lookup_scalar;
#elif defined(SIMDACT_ARM)
    return isa == ISA_SCALAR ? simdact_lookup_scalar : simdact_lookup_neon;
#else
    (void)isa;
    return simdact_lookup_scalar;
#endif
}

#endif
