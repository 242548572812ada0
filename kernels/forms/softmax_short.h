/* Rows of a few registers. A block of them is packed in scratch, so the exponentials fill every
 * lane, and each row reads and writes whole registers that run on into the next. */
#define SHORT_ROW (6 * LANES)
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
    for (size_t i = 0; i < row.body; i += LANES)
        sum = r_add(sum, r_load_reals(from + i));
    return r_sum_of_lanes(sum);
}

INLINE void subtract_row_max(short_row row, real *to, const real *from) {
    reg max = r_select(row.last, r_load_reals(from + row.body), r_set(-INFINITY));
    for (size_t i = 0; i < row.body; i += LANES)
        max = r_at_least(r_load_reals(from + i), max);
    max = r_set(r_max_of_lanes(max));
    for (size_t i = 0; i <= row.body; i += LANES)
        r_store_reals(to + i, r_sub(r_load_reals(from + i), max));
}

INLINE void divide_by_row_sum(short_row row, real *to, const real *weights) {
    reg inverse = r_set(1 / short_row_sum(row, weights));
    for (size_t i = 0; i <= row.body; i += LANES)
        r_store_reals(to + i, r_mul(r_load_reals(weights + i), inverse));
}

INLINE void subtract_log_sum(short_row row, real *to, const real *shifted, real log_sum) {
    for (size_t i = 0; i <= row.body; i += LANES)
        r_store_reals(to + i, r_sub(r_load_reals(shifted + i), r_set(log_sum)));
}

static void normalise_short_rows(size_t rows, size_t n, bool logarithm, elem *y, const elem *x) {
    SCRATCH(outer, SHORT_BLOCK + LANES); /* the input, and later the output */
    SCRATCH(shifted, SHORT_BLOCK + LANES);
    size_t block = SHORT_BLOCK / n * n, total = rows * n;
    for (size_t first = 0; first < total; first += block) {
        size_t count = smaller(block, total - first);
        /* Rows read past the end. What they find is masked, but should not be a slow subnormal. */
        r_store_reals(outer + count, r_set(0));
        widen_run(count, outer, x + first, NULL);
        short_row row = short_row_of(n);
        for (size_t at = 0; at < count; at += n)
            subtract_row_max(row, shifted + at, outer + at);
        FOR_EACH_STEP(s, count, keep_weight(s, logarithm ? outer : shifted, shifted, 0));
        if (logarithm) {
            real log_sums[SHORT_BLOCK];
            for (size_t at = 0; at < count; at += n)
                log_sums[at] = short_row_sum(row, outer + at);
            for (size_t at = 0; at < count; at += n)
                log_sums[at] = log_of_sum(log_sums[at]);
            for (size_t at = 0; at < count; at += n)
                subtract_log_sum(row, outer + at, shifted + at, log_sums[at]);
        } else {
            for (size_t at = 0; at < count; at += n)
                divide_by_row_sum(row, outer + at, shifted + at);
        }
        FOR_EACH_STEP(s, count, put(s, y + first, fetch_scratch(s, outer)));
    }
}
