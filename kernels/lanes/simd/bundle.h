/* A `vec` is REGS registers that take each operation in turn, so their dependency chains interleave
 * whatever the compiler's scheduler does. Code that uses only one register of a result pays for
 * only one: the rest is dead code. */
typedef struct {
    reg r[REGS];
    bool distinct; /* not one register repeated; a constant once everything is inlined */
} vec;

typedef struct {
    reg_mask r[REGS];
    bool distinct;
} vec_mask;

#define BUNDLE ((size_t)REGS * LANES)

#if REGS == 1
#define EACH(op, arguments) op(arguments(0))
#else
#define EACH(op, arguments) op(arguments(0)), op(arguments(1)), op(arguments(2)), op(arguments(3))
#endif
#define ONLY_A(k) a
#define ONLY_A_DISTINCT false
#define REG_A(k) a.r[k]
#define REG_A_DISTINCT a.distinct
#define REG_AB(k) a.r[k], b.r[k]
#define REG_AB_DISTINCT (a.distinct || b.distinct)
#define REG_ABC(k) a.r[k], b.r[k], c.r[k]
#define REG_ABC_DISTINCT (a.distinct || b.distinct || c.distinct)
#define REG_AT(k) from + (size_t)(k)*LANES
#define LIFT(name, result, parameters, op, arguments)                                              \
    INLINE result name parameters {                                                                \
        return IN_STEP_##result((result){{EACH(op, arguments)}, arguments##_DISTINCT});            \
    }

/* Stops the compiler from undoing the interleaving to save registers. On x86, clang needs this at
 * every operation, which gains up to 25%, and GCC only in long polynomials. */
INLINE vec in_step(vec a) {
#if (defined(__GNUC__) || defined(__clang__)) && defined(SIMDACT_X86) && REGS == 4
    if (a.distinct)
        __asm__("" : "+v"(a.r[0]), "+v"(a.r[1]), "+v"(a.r[2]), "+v"(a.r[3]));
#endif
    return a;
}
#ifdef __clang__
#define IN_STEP_vec in_step
#else
#define IN_STEP_vec
#endif
#define IN_STEP_vec_mask

LIFT(v_repeat, vec, (reg a), , ONLY_A)
LIFT(v_add, vec, (vec a, vec b), r_add, REG_AB)
LIFT(v_sub, vec, (vec a, vec b), r_sub, REG_AB)
LIFT(v_mul, vec, (vec a, vec b), r_mul, REG_AB)
LIFT(v_div, vec, (vec a, vec b), r_div, REG_AB)
LIFT(v_sqrt, vec, (vec a), r_sqrt, REG_A)
LIFT(v_abs, vec, (vec a), r_abs, REG_A)
LIFT(v_fms, vec, (vec a, vec b, vec c), r_fms, REG_ABC)
LIFT(v_fma, vec, (vec a, vec b, vec c), r_fma, REG_ABC)
LIFT(v_fnma, vec, (vec a, vec b, vec c), r_fnma, REG_ABC)
LIFT(v_fma_exact, vec, (vec a, vec b, vec c), r_fma_exact, REG_ABC)
LIFT(v_at_least, vec, (vec a, vec b), r_at_least, REG_AB)
LIFT(v_at_most, vec, (vec a, vec b), r_at_most, REG_AB)
LIFT(v_less, vec_mask, (vec a, vec b), r_less, REG_AB)
LIFT(v_less_equal, vec_mask, (vec a, vec b), r_less_equal, REG_AB)
LIFT(v_is_nan, vec_mask, (vec a), r_is_nan, REG_A)
LIFT(v_select, vec, (vec_mask a, vec b, vec c), r_select, REG_ABC)
LIFT(v_keep_where, vec, (vec_mask a, vec b), r_keep_where, REG_AB)
LIFT(v_zero_where, vec, (vec_mask a, vec b), r_zero_where, REG_AB)
LIFT(v_select_by_sign, vec, (vec a, vec b, vec c), r_select_by_sign, REG_ABC)
LIFT(v_exponent_from_bits, vec, (vec a), r_exponent_from_bits, REG_A)
#ifdef TYPE_F64
LIFT(v_log1p, vec, (vec a), r_log1p, REG_A)
#endif

/* A division whose error only has to suit the stored type. */
#ifdef TYPE_16_BIT
LIFT(v_div_for_type, vec, (vec a, vec b), r_div_coarse, REG_AB)
#else
LIFT(v_div_for_type, vec, (vec a, vec b), r_div, REG_AB)
#endif

INLINE vec v_set(double a) { return v_repeat(r_set((real)a)); }
INLINE vec v_clamp(vec x, double low, double high) {
    return v_at_most(v_at_least(x, v_set(low)), v_set(high));
}

INLINE vec v_load_reals(const real *from) { return (vec){{EACH(r_load_reals, REG_AT)}, true}; }
INLINE vec v_load(const elem *from) { return (vec){{EACH(r_load, REG_AT)}, true}; }

INLINE void v_store_reals(real *to, vec a) {
    UNROLLED
    for (size_t k = 0; k < REGS; k++)
        r_store_reals(to + k * LANES, a.r[k]);
}

INLINE void v_store(elem *to, vec a) {
    UNROLLED
    for (size_t k = 0; k < REGS; k++)
        r_store(to + k * LANES, a.r[k]);
}

/* These two agree with each other on the order of the lanes, which may not be memory's. */
#ifdef HAS_PAIRS
INLINE vec v_load_shuffled(const elem *from) {
    vec a = {.distinct = true};
    r_load_pair(from, &a.r[0], &a.r[1]);
    r_load_pair(from + BUNDLE / 2, &a.r[2], &a.r[3]);
    return a;
}
INLINE void v_store_shuffled(elem *to, vec a, bool stream) {
    r_store_pair(to, a.r[0], a.r[1], stream);
    r_store_pair(to + BUNDLE / 2, a.r[2], a.r[3], stream);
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

/* One register's worth of the n > 0 elements that are left. Out of line, to keep kernels small. */
OUTLINE reg r_load_few(const elem *from, size_t n) { return r_load_part(from, n); }
OUTLINE void r_store_few(elem *to, reg a, size_t n) { r_store_part(to, a, n); }

INLINE reg r_load_up_to(const elem *from, size_t n) {
    return LANES == 1 || n >= LANES ? r_load(from) : r_load_few(from, n);
}

INLINE void r_store_up_to(elem *to, reg a, size_t n) {
    if (LANES == 1 || n >= LANES)
        r_store(to, a);
    else
        r_store_few(to, a, n);
}

INLINE reg_mask r_first_lanes(size_t n) {
    static const real ramp[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return r_less(r_load_reals(ramp), r_set((real)(int)smaller(n, LANES)));
}

INLINE reg v_sum_of_regs(vec a) {
#if REGS == 1
    return a.r[0];
#else
    return r_add(r_add(a.r[0], a.r[1]), r_add(a.r[2], a.r[3]));
#endif
}

INLINE reg v_max_of_regs(vec a) {
#if REGS == 1
    return a.r[0];
#else
    return r_at_least(r_at_least(a.r[0], a.r[1]), r_at_least(a.r[2], a.r[3]));
#endif
}
