/* The choice of kernels, made at first use. */
#ifndef SIMDACT_DISPATCH_H
#define SIMDACT_DISPATCH_H

#include "kernel_table.h"

typedef struct {
    const char *name;
    const kernel_table *by_type[SIMDACT_F16 + 1];
    const value_kernels *fast;
    lookup_kernel lookup;
} kernel_set;

/* Each shared word stands alone and points at constants, so no ordering is needed. */
#if defined(_MSC_VER) && !defined(__clang__)
#define SHARED(type) type volatile
#define READ_SHARED(word) (word)
#else
#include <stdatomic.h>
#define SHARED(type) _Atomic(type)
#define READ_SHARED(word) atomic_load_explicit(&(word), memory_order_relaxed)
#endif

/* Two, so that a first use which races with a cap cannot undo it. */
extern HIDDEN SHARED(const kernel_set *) simdact_capped_kernels;
extern HIDDEN SHARED(const kernel_set *) simdact_default_kernels;

const kernel_set *simdact_choose_default_kernels(void);

INLINE const kernel_set *active_kernels(void) {
    const kernel_set *set = READ_SHARED(simdact_capped_kernels);
    if (!set)
        set = READ_SHARED(simdact_default_kernels);
    return RARELY(!set) ? simdact_choose_default_kernels() : set;
}

INLINE const kernel_table *kernels_for(simdact_type type) {
    return active_kernels()->by_type[type];
}

/* The kernels for f, where `type` is what they work on. */
INLINE value_kernels values_of(const kernel_set *set, simdact_type type, simdact_act act) {
    if (type == SIMDACT_F32 && act.flags & SIMDACT_FAST && set->fast[act.kind].plain) {
        /* Other scales would magnify the fast kernels' absolute error, but for a steeper swish. */
        if (act.alpha == 1 || (act.kind == SIMDACT_SWISH && act.alpha > 1))
            return set->fast[act.kind];
    }
    return set->by_type[type]->value[act.kind];
}

/* Whether an output of this size cannot stay in any cache. */
bool simdact_exceeds_cache(size_t bytes);

#endif
