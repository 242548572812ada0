/* The choice of kernels, made at first use. */
#ifndef SIMDACT_DISPATCH_H
#define SIMDACT_DISPATCH_H

#include "../base/kernel_table.h"

typedef struct {
    const char *name;
    const kernel_table *by_type[SIMDACT_F16 + 1];
    const fast_table *fast;
    lookup_kernel lookup;
} kernel_set;

/* Each shared word stands alone and points at constants, so no ordering is needed. */
#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define SHARED(type) type volatile
#define READ_SHARED(word) (word)
#define SET_IF_NULL(word, value)                                                                   \
    _InterlockedCompareExchangePointer((void *volatile *)&(word), (void *)(value), NULL)
#else
#include <stdatomic.h>
#define SHARED(type) _Atomic(type)
#define READ_SHARED(word) atomic_load_explicit(&(word), memory_order_relaxed)
#define SET_IF_NULL(word, value)                                                                   \
    atomic_compare_exchange_strong(&(word), &(const kernel_set *){NULL}, value)
#endif

/* NULL until the first use. */
extern HIDDEN SHARED(const kernel_set *) simdact_chosen_kernels;

const kernel_set *simdact_choose_default_kernels(void);

INLINE const kernel_set *active_kernels(void) {
    const kernel_set *set = READ_SHARED(simdact_chosen_kernels);
    return RARELY(!set) ? simdact_choose_default_kernels() : set;
}

INLINE const kernel_table *kernels_for(simdact_type type) {
    return active_kernels()->by_type[type];
}

INLINE bool wants_fast(simdact_type type, simdact_act act) {
    return type == SIMDACT_F32 && RARELY(act.flags & SIMDACT_FAST);
}

/* The kernels for f, where `type` is what they work on. */
INLINE value_kernels values_of(const kernel_set *set, simdact_type type, simdact_act act) {
    if (wants_fast(type, act) && set->fast->value[act.kind].plain) {
        /* Other scales would magnify the fast kernels' absolute error, but for a steeper swish. */
        if (act.alpha == 1 || (act.kind == SIMDACT_SWISH && act.alpha > 1))
            return set->fast->value[act.kind];
    }
    const kernel_table *table = set->by_type[type];
    if (RARELY(table->unit[act.kind].plain) && act.alpha == 1)
        return table->unit[act.kind];
    return table->value[act.kind];
}

INLINE map_kernel gradient_of(const kernel_set *set, simdact_type type, simdact_act act) {
    if (wants_fast(type, act) && set->fast->gradient[act.kind])
        return set->fast->gradient[act.kind];
    return set->by_type[type]->gradient[act.kind];
}

/* Whether an output of this size cannot stay in any cache. */
bool simdact_exceeds_cache(size_t bytes);

#endif
