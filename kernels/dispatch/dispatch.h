/* The choice of an instruction set, made at first use. */
#ifndef SIMDACT_DISPATCH_H
#define SIMDACT_DISPATCH_H

#include "cpu.h"

/* Each shared word stands alone, so no ordering is needed. */
#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define SHARED(type) type volatile
#define READ_SHARED(word) (word)
#define SET_IF_ZERO(word, value) _InterlockedCompareExchange(&(word), value, 0)
#else
#include <stdatomic.h>
#define SHARED(type) _Atomic(type)
#define READ_SHARED(word) atomic_load_explicit(&(word), memory_order_relaxed)
#define SET_IF_ZERO(word, value) atomic_compare_exchange_strong(&(word), &(long){0}, value)
#endif

/* An isa_level. */
extern HIDDEN SHARED(long) simdact_chosen_isa;

isa_level simdact_choose_default_isa(void);

INLINE isa_level isa_if_chosen(void) { return (isa_level)READ_SHARED(simdact_chosen_isa); }

INLINE isa_level active_isa(void) {
    isa_level isa = isa_if_chosen();
    return RARELY(isa == ISA_NOT_CHOSEN) ? simdact_choose_default_isa() : isa;
}

/* Whether an output of this size cannot stay in any cache. */
bool simdact_exceeds_cache(size_t bytes);

#endif
