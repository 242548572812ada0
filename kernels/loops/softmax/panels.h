/* Small slabs, where a slab is the [axis][inner] part of a shape. They are copied side by side into
 * a panel in scratch, whose columns fill whole bundles and are reduced without leaving registers.
 *
 * The copy goes in pieces, and a stack of pieces makes a unit:
 * - If a register holds several slabs, those are a piece and a unit.
 * - If it holds several steps along the axis, those are a piece, and a slab is a unit.
 * - Otherwise a piece is one step along the axis, and the units' columns are packed without gaps.
 * In the first two cases a reduction ends by folding lanes together. */
#ifndef LOOPS_SOFTMAX_PANELS_H
#define LOOPS_SOFTMAX_PANELS_H

#include "simdact.h"

#include "rows.h"

/* Whether a register holds three rows or more. */
INLINE bool is_tiny(size_t n) { return n <= LANES / 3; }

/* Whether the axis is the last, and no panel would serve it better. */
INLINE bool goes_by_rows(simdact_shape shape) {
    if (IS_KEPT_SMALL)
        return shape.inner == 1 && shape.axis >= LANES;
    return shape.inner == 1 && shape.axis >= 4 && !is_tiny(shape.axis);
}

/* Slabs too deep for a panel go by strips. */
typedef struct {
    size_t slab, column;
} strip_place;

/* A deep panel is too narrow to read a wide slab at full speed. */
INLINE bool suits_panels(simdact_shape shape) {
    return !IS_KEPT_SMALL && (shape.inner < 2 * BUNDLE || shape.axis <= PLAIN_STEPS);
}

INLINE strip strip_at(strip_place at, simdact_shape shape) {
    return strip_of(shape.axis, shape.inner, smaller(STRIP_WIDTH, shape.inner - at.column));
}

#define FOR_EACH_STRIP(at, shape)                                                                  \
    for (strip_place at = {0, 0}; at.slab < (shape).outer * (shape).axis * (shape).inner;          \
         at.slab += (shape).axis * (shape).inner)                                                  \
        for (at.column = 0; at.column < (shape).inner; at.column += STRIP_WIDTH)

/* This is what sum_of_few_rows can take. */
#define DEEPEST_PANEL ((size_t)PLAIN_STEPS * PLAIN_STEPS)

typedef struct {
    size_t depth;                  /* pieces in a unit */
    size_t piece, pitch;           /* the elements of a piece, and the lanes that it takes */
    size_t unit, total;            /* the elements of a unit, and of the whole array */
    size_t most_lanes, most_units; /* across a panel */
    lane_groups groups;
} panel_plan;

/* Returns false if a unit would be too deep. A panel takes DEEPEST_PANEL bundles at most. */
OUTLINE bool plan_panels(panel_plan *plan, simdact_shape shape) {
    size_t slab = shape.axis * shape.inner;
    plan->depth = shape.axis;
    plan->piece = plan->pitch = shape.inner;
    plan->unit = slab;
    plan->total = shape.outer * slab;
    plan->groups.levels = 0;
#ifdef HAS_PERMUTES
    if (slab <= LANES) {
        plan->depth = 1;
        plan->piece = plan->unit = LANES / (unsigned)slab * slab;
        plan->pitch = LANES;
        plan_groups(&plan->groups, plan->piece, shape.axis, shape.inner);
    } else if (shape.inner <= LANES / 2) {
        size_t steps = LANES / (unsigned)shape.inner;
        plan->depth = (shape.axis + steps - 1) / steps;
        plan->piece = steps * shape.inner;
        plan->pitch = LANES;
        plan_groups(&plan->groups, plan->piece, steps, shape.inner);
    }
#endif
    if (plan->depth > DEEPEST_PANEL)
        return false;
    plan->most_lanes = (unsigned)DEEPEST_PANEL / (unsigned)plan->depth * BUNDLE;
    plan->most_units = plan->most_lanes / plan->pitch;
    return true;
}

/* The units from element `first`. If one is too wide for a panel, this is `columns` of it. */
typedef struct {
    size_t first, end, columns;
    size_t width; /* in whole bundles */
} panel;

INLINE panel panel_from(const panel_plan *plan, size_t first, size_t column) {
    if (plan->pitch > plan->most_lanes) {
        size_t columns = smaller(plan->most_lanes, plan->piece - column);
        return (panel){first + column, first + plan->unit, columns, round_up(columns, BUNDLE)};
    }
    size_t units = plan->most_units, end = smaller(first + units * plan->unit, plan->total);
    if (end == plan->total)
        units = (unsigned)(end - first + plan->unit - 1) / (unsigned)plan->unit;
    return (panel){first, end, plan->piece, round_up(units * plan->pitch, BUNDLE)};
}

/* After the last panel, this has a width of 0 or starts at the total. */
INLINE panel next_panel(const panel_plan *plan, panel p) {
    size_t column = plan->pitch > plan->most_lanes ? p.first + plan->unit - p.end + p.columns : 0;
    return column && column < plan->piece ? panel_from(plan, p.end - plan->unit, column)
                                          : panel_from(plan, p.end, 0);
}

#define FOR_EACH_PANEL(p, plan)                                                                    \
    for (panel p = panel_from(plan, 0, 0); p.first < (plan)->total; p = next_panel(plan, p))

/* The first n lanes, with `filler` in the others. `readable` elements may be read. */
INLINE reg load_few(const elem *from, size_t n, size_t readable MAYBE_UNUSED, reg filler) {
#ifdef HAS_MASKED_MOVES
    return r_select(r_leading(n), r_load_part(from, n), filler);
#else
    reg a = USUALLY(readable >= LANES) ? r_load(from) : r_load_few(from, n);
    return r_select(r_first_lanes(n), a, filler);
#endif
}

/* The elements in the pieces of a row of the panel. A slab's last piece may be short. */
INLINE size_t piece_length(const panel_plan *plan, panel p, size_t row) {
    return smaller(p.columns, plan->unit - row * plan->piece);
}

/* Lanes with nothing to hold get -inf, or 0 in the first row, so that no column is all -inf.
 * A row may spill a register into the next, and so past the end of the panel. */
OUTLINE void load_panel(real *to, const panel_plan *shared_plan, const panel *which,
                        const elem *from) {
    const panel p = *which;
    const size_t unit = shared_plan->unit, total = shared_plan->total;
    const size_t pitch = smaller(shared_plan->pitch, p.width);
    for (size_t row = 0; row < shared_plan->depth; row++, to += p.width) {
        size_t length = piece_length(shared_plan, p, row), lane = 0;
        size_t at = p.first + row * shared_plan->piece, whole = length - length % LANES;
        reg spare = r_set(row ? -REAL_INFINITY : 0);
        for (; at + length <= p.end; at += unit, lane += pitch) {
            ROLLED
            for (size_t i = 0; i < whole; i += LANES)
                r_store_reals(to + lane + i, r_load(from + at + i));
            if (whole < length)
                r_store_reals(to + lane + whole, load_few(from + at + whole, length - whole,
                                                          total - at - whole, spare));
        }
        if (at < p.end) { /* The array's last slabs do not fill their register. */
            r_store_reals(to + lane, load_few(from + at, p.end - at, total - at, spare));
            lane += pitch;
        }
        ROLLED
        for (lane -= pitch - length; lane < p.width; lane += LANES)
            r_store_reals(to + lane, spare);
    }
}

OUTLINE void store_panel(elem *to, const panel_plan *shared_plan, const panel *which,
                         const real *from) {
    const panel p = *which;
    const size_t unit = shared_plan->unit, pitch = shared_plan->pitch;
    for (size_t row = 0; row < shared_plan->depth; row++, from += p.width) {
        size_t length = piece_length(shared_plan, p, row), lane = 0;
        size_t at = p.first + row * shared_plan->piece, whole = length - length % LANES;
        for (; at + length <= p.end; at += unit, lane += pitch) {
            ROLLED
            for (size_t i = 0; i < whole; i += LANES)
                r_store(to + at + i, r_load_reals(from + lane + i));
            if (whole < length)
                r_store_part(to + at + whole, r_load_reals(from + lane + whole), length - whole);
        }
        if (at < p.end)
            r_store_up_to(to + at, r_load_reals(from + lane), p.end - at);
    }
}

#endif
