/* Softmax and log_softmax along any axis: down columns here, or by the row forms. */
#ifndef LOOPS_SOFTMAX_SOFTMAX_H
#define LOOPS_SOFTMAX_SOFTMAX_H

#include "softmax_rows.h"
#include "softmax_short.h"

INLINE vec column_weight(step s, elem *keep, const elem *x, const real *max) {
    vec weight = weight_of(fetch(s, x), fetch_scratch(s, max));
    if (keep)
        put(s, keep, weight);
    return padded(s, weight, 0);
}

static void normalise_strip(strip columns, bool logarithm, elem *y, const elem *x) {
    SCRATCH(max, STRIP_WIDTH);
    column_sums sums;
    fill_lanes(max, columns, -REAL_INFINITY);
    FOR_STRIP(s, row, columns,
              put_scratch(
                  s, max,
                  v_at_least(padded(s, fetch(s, x + row), -REAL_INFINITY), fetch_scratch(s, max))))
    merge_lanes(max, columns, true);

    bool weights_in_y = sizeof(elem) == sizeof(real) && !logarithm;
    SUM_COLUMNS(sums, s, row, columns, 1,
                column_weight(s, weights_in_y ? y + row : NULL, x + row, max))

    real *factor = sums.excess;
    if (logarithm) {
        take_logarithms(factor, sums.sum, columns.period);
        repeat_lanes(factor, columns);
        FOR_STRIP(
            s, row, columns,
            put(s, y + row,
                log_share(fetch(s, x + row), fetch_scratch(s, max), fetch_scratch(s, factor))))
        return;
    }
    FOR_EACH_STEP (s, columns.width)
        put_scratch(s, factor, v_div(v_set(1), fetch_scratch(s, sums.sum)));
    FOR_STRIP(s, row, columns,
              vec weight = weights_in_y ? fetch(s, y + row) : column_weight(s, NULL, x + row, max);
              put(s, y + row,
                  flushed_share(weight, fetch_scratch(s, factor), fetch_scratch(s, sums.sum))))
}

static void run_softmax(simdact_shape shape, bool logarithm, void *y, const void *x) {
    size_t n = shape.axis, slab = n * shape.inner;
    if (shape.inner > 1) {
        for (size_t at = 0; at < shape.outer * slab; at += slab) {
            for (size_t i = at; i < at + shape.inner;) {
                strip columns = strip_from(n, shape.inner, i - at);
                normalise_strip(columns, logarithm, (elem *)y + i, (const elem *)x + i);
                i += columns.period;
            }
        }
    } else if (n <= SHORT_ROW) {
        normalise_short_rows(shape.outer, n, logarithm, y, x);
    } else {
        attention_job job = {
            .layout = {.rows = shape.outer, .cols = n, .y_stride = n, .x_stride = n},
            .y = y,
            .x = x};
        run_rows(&job, logarithm ? LOG_SOFTMAX : SOFTMAX);
    }
    leave_vector_code();
}

#endif
