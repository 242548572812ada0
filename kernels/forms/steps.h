/* The one loop over a run of elements: whole bundles, then the tail a register at a time. */
typedef struct {
    size_t at, left; /* `left` counts only in the tail */
    bool whole;
} step;

/* Runs the statement with `s` as the step. `s.whole` is a constant in each loop. */
#define FOR_EACH_STEP(s, n, ...)                                                                   \
    do {                                                                                           \
        step s = {0, 0, true};                                                                     \
        for (; s.at + BUNDLE <= (n); s.at += BUNDLE) {                                             \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
        for (s.whole = false; BUNDLE > 1 && s.at < (n); s.at += LANES) {                           \
            s.left = (n)-s.at;                                                                     \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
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

#define SCRATCH(name, count) _Alignas(64) real name[count]
