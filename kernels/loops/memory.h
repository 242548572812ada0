/* Moves bundles and ragged registers to and from memory. */
#ifndef LOOPS_MEMORY_H
#define LOOPS_MEMORY_H

#include "../base/compiler.h"
#include "../lanes/simd/bundle.h"

#define SCRATCH(name, count) _Alignas(64) real name[count]

/* The size of an element of an input, which may have the compute type. */
INLINE size_t input_size(bool is_real) {
    const size_t sizes[] = {sizeof(elem), sizeof(real)};
    return sizes[is_real];
}

#define LOADED(k, load, from) load((from) + (size_t)(k) * LANES)
INLINE vec v_load_reals(const real *from) { return (vec){EACH(LOADED, r_load_reals, from), true}; }
INLINE vec v_load(const elem *from) { return (vec){EACH(LOADED, r_load, from), true}; }

INLINE void v_store_reals(real *to, vec a) {
    UNROLLED
    for (size_t k = 0; k < REGS; k++)
        r_store_reals(to + k * LANES, a.r[k]);
}

INLINE void v_store(elem *to, vec a) {
#ifdef NARROWS_TWO_AT_ONCE
    r_store_two(to, a.r[0], a.r[1]);
    r_store_two(to + BUNDLE / 2, a.r[2], a.r[3]);
#else
    UNROLLED
    for (size_t k = 0; k < REGS; k++)
        r_store(to + k * LANES, a.r[k]);
#endif
}

/* For values that may hold a NaN from a wider type, which rounding to bf16 could destroy. */
INLINE vec narrowable(vec a) {
#ifdef TYPE_BF16
#ifdef HAS_NAN_TEST
    if (a.distinct && USUALLY(!r_any_is_nan(a.r[0], a.r[1], a.r[2], a.r[3])))
        return a;
#endif
    return v_select(v_is_nan(a), v_splat(REAL_NAN), a);
#else
    return a;
#endif
}

/* These two agree with each other on the order of the lanes, which may not be memory's. */
#ifdef HAS_PAIRS
INLINE vec v_load_shuffled(const elem *from) {
    vec a = {.distinct = true};
    UNROLLED
    for (size_t k = 0; k < REGS; k += 2)
        r_load_pair(from + k * LANES, &a.r[k], &a.r[k + 1]);
    return a;
}
INLINE void v_store_shuffled(elem *to, vec a, bool stream) {
    UNROLLED
    for (size_t k = 0; k < REGS; k += 2)
        r_store_pair(to + k * LANES, a.r[k], a.r[k + 1], stream);
}
#else
INLINE vec v_load_shuffled(const elem *from) { return v_load(from); }
INLINE void v_store_shuffled(elem *to, vec a, bool stream) {
    if (stream) {
        UNROLLED
        for (size_t k = 0; k < REGS; k++)
            r_stream(to + k * LANES, a.r[k]);
    } else {
        v_store(to, a);
    }
}
#endif

/* As r_load_part and r_store_part, in any order of lanes, where that is quicker. */
#ifndef HAS_ENDS
INLINE reg r_load_ends(const elem *from, size_t n) { return r_load_part(from, n); }
INLINE void r_store_ends(elem *to, reg a, size_t n) { r_store_part(to, a, n); }
#endif

/* One register's worth of the n > 0 elements that are left. */
#ifdef HAS_MASKED_MOVES
INLINE reg r_load_up_to(const elem *from, size_t n) { return r_load_part(from, smaller(n, LANES)); }
INLINE void r_store_up_to(elem *to, reg a, size_t n) { r_store_part(to, a, smaller(n, LANES)); }
INLINE reg r_load_reals_up_to(const real *from, size_t n) {
    return r_load_reals_part(from, smaller(n, LANES));
}
#else
/* These are out of line, to keep kernels small. */
OUTLINE reg r_load_few(const elem *from, size_t n) { return r_load_part(from, n); }
OUTLINE void r_store_few(elem *to, reg a, size_t n) { r_store_part(to, a, n); }
OUTLINE reg r_load_few_reals(const real *from, size_t n) { return r_load_reals_part(from, n); }

INLINE reg r_load_up_to(const elem *from, size_t n) {
    return LANES == 1 || n >= LANES ? r_load(from) : r_load_few(from, n);
}

INLINE reg r_load_reals_up_to(const real *from, size_t n) {
#ifdef TYPE_16_BIT
    return LANES == 1 || n >= LANES ? r_load_reals(from) : r_load_few_reals(from, n);
#else
    return r_load_up_to(from, n);
#endif
}

INLINE void r_store_up_to(elem *to, reg a, size_t n) {
    if (LANES == 1 || n >= LANES)
        r_store(to, a);
    else
        r_store_few(to, a, n);
}
#endif

/* The first n lanes, for 0 < n <= LANES. */
INLINE void r_store_reals_up_to(real *to, reg a, size_t n) {
#if defined(HAS_MASKED_MOVES)
    r_store_reals_part(to, a, n);
#elif defined(TYPE_16_BIT)
    real few[LANES];
    r_store_reals(n == LANES ? to : few, a);
    if (n < LANES)
        memcpy(to, few, n * sizeof(real));
#else
    r_store_up_to(to, a, n);
#endif
}

INLINE reg_mask r_first_lanes(size_t n) {
    static const real ramp[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return r_less(r_load_reals(ramp), r_set((real)(int)smaller(n, LANES)));
}

/* `op` over the registers of a bundle, as a tree. */
#if REGS == 1
#define FOLDED(op, a) (a).r[0]
#elif REGS == 2
#define FOLDED(op, a) op((a).r[0], (a).r[1])
#else
#define FOLDED(op, a) op(op((a).r[0], (a).r[1]), op((a).r[2], (a).r[3]))
#endif
INLINE reg v_sum_of_regs(vec a) { return FOLDED(r_add, a); }
INLINE reg v_max_of_regs(vec a) { return FOLDED(r_at_least, a); }

#endif
