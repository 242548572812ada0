/* Short rows. A block of them is packed in scratch, so the exponentials fill every lane and run
 * apart from the reductions. A row's last register overlaps the one before, in place of a tail. */
#define SHORT_ROW (8 * BUNDLE < SAFE_SUM ? 8 * BUNDLE : SAFE_SUM)
#define SHORT_BLOCK (4096 / sizeof(real))

/* The rows' length, as whole registers and then a last one with these lanes. */
typedef struct {
    size_t n, body;
    reg_mask last;
} short_row;

INLINE short_row short_row_of(size_t n) {
    size_t body = (n - 1) / LANES * LANES;
    return (short_row){n, body, r_first_lanes(n - body)};
}

INLINE real short_row_sum(short_row row, const real *from) {
    reg sum = r_keep_where(row.last, r_load_reals(from + row.body));
    size_t i = 0;
    if (row.body >= BUNDLE) {
        vec sums = v_load_reals(from);
        for (i = BUNDLE; i + BUNDLE <= row.body; i += BUNDLE)
            sums = v_add(sums, v_load_reals(from + i));
        for (; i < row.body; i += LANES)
            sum = r_add(sum, r_load_reals(from + i));
        sum = r_add(sum, v_sum_of_regs(sums));
    }
    for (; i < row.body; i += LANES)
        sum = r_add(sum, r_load_reals(from + i));
    return r_sum_of_lanes(sum);
}

/* As FOR_EACH_STEP, for a row of at least LANES. */
#define FOR_OVERLAPPING_STEPS(s, row, ...)                                                         \
    do {                                                                                           \
        step s = {0, LANES, true};                                                                 \
        for (; s.at + BUNDLE <= (row).n; s.at += BUNDLE)                                           \
            __VA_ARGS__;                                                                           \
        for (s.whole = false; s.at + LANES <= (row).n; s.at += LANES)                              \
            __VA_ARGS__;                                                                           \
        if (s.at < (row).n) {                                                                      \
            s.at = (row).n - LANES;                                                                \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
    } while (0)

INLINE reg max_of_step(step s, vec a) { return s.whole ? v_max_of_regs(a) : a.r[0]; }

INLINE void subtract_row_max(short_row row, real *to, const elem *x) {
    reg max = r_set(-INFINITY);
    if (row.n < LANES) {
        reg few = r_load_part(x, row.n);
        r_store_reals(to, r_sub(few, r_set(r_max_of_lanes(r_select(row.last, few, max)))));
        return;
    }
    FOR_OVERLAPPING_STEPS(s, row, max = r_at_least(max_of_step(s, fetch(s, x)), max));
    vec shift = v_set(r_max_of_lanes(max));
    FOR_OVERLAPPING_STEPS(s, row, put_scratch(s, to, v_sub(fetch(s, x), shift)));
}

/* y = from factor + offset */
INLINE void put_short_row(short_row row, elem *y, const real *from, real factor, real offset) {
    if (row.n < LANES)
        r_store_part(y, r_fma(r_load_reals(from), r_set(factor), r_set(offset)), row.n);
    else
        FOR_OVERLAPPING_STEPS(
            s, row, put(s, y, v_fma(fetch_scratch(s, from), v_set(factor), v_set(offset))));
}

OUTLINE void weigh_shifted(real *weights, const real *shifted, size_t n, upcoming soon) {
    FOR_EACH_STEP(s, n, keep_weight(s, 0, weights, shifted, 0, soon));
}

static void normalise_short_rows(size_t rows, size_t n, bool logarithm, elem *y, const elem *x) {
    SCRATCH(shifted, SHORT_BLOCK + LANES);
    SCRATCH(weights, SHORT_BLOCK + LANES);
    SCRATCH(sums, SHORT_BLOCK);
    for (size_t block = SHORT_BLOCK / n; rows; rows -= block, x += block * n, y += block * n) {
        block = smaller(block, rows);
        short_row row = short_row_of(n);
        for (size_t i = 0; i < block; i++)
            subtract_row_max(row, shifted + i * n, x + i * n);
        upcoming soon = {rows >= 2 * block ? x + block * n : x, y};
        weigh_shifted(weights, shifted, block * n, soon);
        for (size_t i = 0; i < block; i++)
            sums[i] = short_row_sum(row, weights + i * n);
        if (logarithm)
            take_logarithms(sums, sums, block);
        for (size_t i = 0; i < block; i++) {
            put_short_row(row, y + i * n, (logarithm ? shifted : weights) + i * n,
                          logarithm ? 1 : 1 / sums[i], logarithm ? -sums[i] : 0);
        }
    }
}
