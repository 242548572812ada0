/* PReLU, and the gradient of its slopes. */
MAP_KERNEL(prelu_values, leaky(x, extra_operand(s, job)))
MAP_KERNEL(prelu_gradients, leaky_gradient(x, operand(s, job->factor), extra_operand(s, job)))

INLINE vec dslope_term(step s, const elem *x, const elem *dy) {
    vec input = fetch(s, x);
    return v_zero_where(is_positive(input), v_mul(input, fetch(s, dy)));
}

static real dslope_of_planes(simdact_shape shape, const elem *x, const elem *dy) {
    running_sum total = empty_sum();
    for (size_t i = 0, at = 0; i < shape.outer; i++, at += shape.axis * shape.inner)
        ADD_ROW(total, s, from, shape.inner, dslope_term(s, x + at + from, dy + at + from))
    return row_total(total);
}

static void dslope_of_strip(strip columns, real *dslope, const elem *x, const elem *dy) {
    column_sums sums;
    clear_columns(&sums, columns);
    FOR_STRIP(s, row, columns, add_to_columns(s, &sums, dslope_term(s, x + row, dy + row)))
    merge_lanes(sums.sum, columns, false);
    memcpy(dslope, sums.sum, columns.period * sizeof(real));
}

static void sum_dslope(simdact_shape shape, size_t first, size_t count, void *out, const void *in,
                       const void *incoming) {
    real *dslope = out;
    const elem *x = (const elem *)in + first * shape.inner;
    const elem *dy = (const elem *)incoming + first * shape.inner;
    if (shape.inner == 1) {
        for (size_t i = 0; i < count; i += STRIP_WIDTH)
            dslope_of_strip(strip_from(shape.outer, shape.axis, first + i), dslope + i, x + i,
                            dy + i);
    } else {
        for (size_t i = 0; i < count; i++)
            dslope[i] = dslope_of_planes(shape, x + i * shape.inner, dy + i * shape.inner);
    }
    leave_vector_code();
}
