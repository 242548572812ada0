/* The one loop over a run of elements: whole bundles, then the tail a register at a time. */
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

/* These run the statement with `s` as the step. `s.whole` is a constant in each loop. */
#define FOR_WHOLE_STEPS(s, first, end, ...)                                                        \
    ROLLED                                                                                         \
    for (step s = first_whole_step(first); s.at + BUNDLE <= (end); s.at += BUNDLE) {               \
        __VA_ARGS__;                                                                               \
    }

#define FOR_TAIL_STEPS(s, n, ...)                                                                  \
    ROLLED                                                                                         \
    for (step s = {(n) - (n) % BUNDLE, (n) % BUNDLE, false}; s.at < (n);                           \
         s.at += LANES, s.left -= LANES) {                                                         \
        __VA_ARGS__;                                                                               \
    }

#define FOR_EACH_STEP(s, n, ...)                                                                   \
    do {                                                                                           \
        FOR_WHOLE_STEPS(s, 0, n, __VA_ARGS__)                                                      \
        FOR_TAIL_STEPS(s, n, __VA_ARGS__)                                                          \
    } while (0)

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
INLINE void prefetch_step(step s, const void *elements, size_t ahead) {
    if (!s.whole || LANES == 1)
        return;
    UNROLLED
    for (size_t i = 0; i < BUNDLE; i += 64 / sizeof(elem)) {
        uintptr_t line = (uintptr_t)elements + (s.at + ahead + i) * sizeof(elem);
        PREFETCH((const void *)line); /* NOLINT(performance-no-int-to-ptr) */
    }
}

#define SCRATCH(name, count) _Alignas(64) real name[count]
