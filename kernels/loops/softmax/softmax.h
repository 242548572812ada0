/* Softmax and log_softmax along any axis. The method depends on axis and inner alone, so that a
 * row's bits do not depend on how many rows there are. */
#ifndef LOOPS_SOFTMAX_SOFTMAX_H
#define LOOPS_SOFTMAX_SOFTMAX_H

#include "packed_rows.h"
#include "softmax_columns.h"
#include "softmax_rows.h"

/* A row of one gives 1, or NaN unless it is finite. */
INLINE void normalise_lone_entries(size_t n, bool logarithm, elem *y, const elem *x) {
    FOR_EACH_REGISTER (s, n) {
        const reg a = r_load_up_to(x + s.at, n - s.at);
        r_store_up_to(y + s.at, r_add(r_sub(a, a), r_set(logarithm ? 0 : 1)), n - s.at);
    }
}

static void run_softmax(simdact_shape shape, bool logarithm, void *out, const void *in) {
    elem *y = out;
    const elem *x = in;
    panel_plan plan;
    if (shape.axis == 1) {
        normalise_lone_entries(shape.outer * shape.inner, logarithm, y, x);
    } else if (IS_KEPT_SMALL && !logarithm && shape.inner == 1 && shape.axis <= PACKED_ROW) {
        normalise_packed_rows(shape.outer, shape.axis, y, x);
    } else if (goes_by_rows(shape)) {
        normalise_rows(shape.outer, shape.axis, logarithm, y, x);
#ifdef TYPE_F64
    } else if (suits_copied_columns(shape)) {
        normalise_copied_columns(shape, logarithm, y, x);
#endif
    } else if (suits_panels(shape) && plan_panels(&plan, shape)) {
        normalise_panels(&plan, logarithm, y, x);
    } else {
        FOR_EACH_STRIP (at, shape)
            normalise_strip(strip_at(at, shape), logarithm, y + at.slab + at.column,
                            x + at.slab + at.column);
    }
    leave_vector_code();
}

#endif
