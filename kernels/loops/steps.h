/* The one loop over a run of elements: whole bundles, then the tail a register at a time. */
#ifndef LOOPS_STEPS_H
#define LOOPS_STEPS_H

#include "memory.h"

typedef struct {
    size_t at, left; /* `left` counts only in the tail */
    bool whole;
} step;

/* Unless something else aligns the stack, clang spills registers unaligned. At the stack addresses
 * where one straddles two pages, the loop then takes twice as long. */
INLINE void align_stack(void) {
#if defined(__clang__) && defined(SIMDACT_X86)
    _Alignas(reg) char anchor;
    __asm__ volatile("" : "=m"(anchor));
#endif
}

INLINE step first_whole_step(size_t at) {
    align_stack();
    return (step){at, 0, true};
}

INLINE step first_tail_step(size_t n) { return (step){n - n % BUNDLE, n % BUNDLE, false}; }
INLINE bool is_within(step s, size_t n) { return s.whole ? s.at + BUNDLE <= n : s.at < n; }

INLINE step next_step(step s) {
    return s.whole ? (step){s.at + BUNDLE, 0, true} : (step){s.at + LANES, s.left - LANES, false};
}

/* Each of these stands in place of a `for (...)`, and declares the step s. */
#define FOR_WHOLE_STEPS(s, first, end)                                                             \
    ROLLED                                                                                         \
    for (step s = first_whole_step(first); is_within(s, end); s = next_step(s))
#define FOR_TAIL_STEPS(s, n)                                                                       \
    ROLLED                                                                                         \
    for (step s = first_tail_step(n); is_within(s, n); s = next_step(s))

/* The compiler unrolls the outer loop, which makes s.whole a constant in each copy of the body. */
#define FOR_EACH_STEP(s, n)                                                                        \
    UNROLLED                                                                                       \
    for (int s##_in_tail = 0; s##_in_tail <= (REGS > 1); s##_in_tail++)                            \
        ROLLED                                                                                     \
    for (step s = s##_in_tail ? first_tail_step(n) : first_whole_step(0); is_within(s, n);         \
         s = next_step(s))

/* Lanes past the end load as 0. */
INLINE vec fetch(step s, const elem *from) {
    return s.whole ? v_load(from + s.at) : v_repeat(r_load_up_to(from + s.at, s.left));
}

INLINE void put(step s, elem *to, vec a) {
    if (s.whole)
        v_store(to + s.at, a);
    else
        r_store_up_to(to + s.at, a.r[0], s.left);
}

/* bf16 converts faster if a bundle's lanes may be shuffled. Every pass shuffles them alike. */
INLINE vec fetch_shuffled(step s, const elem *from) {
    return s.whole ? v_load_shuffled(from + s.at) : fetch(s, from);
}

INLINE void put_shuffled(step s, elem *to, vec a) {
    if (s.whole)
        v_store_shuffled(to + s.at, a, false);
    else
        put(s, to, a);
}

/* For scratch arrays, which are padded to whole registers. */
INLINE vec fetch_scratch(step s, const real *from) {
    return s.whole ? v_load_reals(from + s.at) : v_repeat(r_load_reals(from + s.at));
}

INLINE void put_scratch(step s, real *to, vec a) {
    if (s.whole)
        v_store_reals(to + s.at, a);
    else
        r_store_reals(to + s.at, a.r[0]);
}

/* Asks for the step's elements, `ahead` further on. They may lie past the end: nothing is read. */
INLINE void prefetch_step(step s, const void *elements, size_t ahead, size_t size) {
    if (!s.whole || IS_PLAIN_C)
        return;
    UNROLLED
    for (size_t i = 0; i < BUNDLE; i += 64 / size) {
        uintptr_t line = (uintptr_t)elements + (s.at + ahead + i) * size;
        PREFETCH((const void *)line); /* NOLINT(performance-no-int-to-ptr) */
    }
}

#endif
