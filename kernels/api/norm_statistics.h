/* From a row's or a group's sums to its scale. A hard one is summed again in a better frame. */
#ifndef SIMDACT_NORM_STATISTICS_H
#define SIMDACT_NORM_STATISTICS_H

#include "../base/norm_job.h"
#include "reals.h"

/* n = (v prescale - shift) scale + offset */
typedef struct {
    norm_frame frame;
    long_sum sum, squares; /* of the latest pass */
    double scale, offset;
    int passes;
    bool is_settled;
} norm_statistics;

INLINE norm_statistics no_statistics(void) {
    return (norm_statistics){{1, 0}, {0, 0}, {0, 0}, 0, 0, 0, false};
}

INLINE const norm_frame *frame_if_any(const norm_statistics *s) {
    return s->frame.prescale != 1 || s->frame.shift != 0 ? &s->frame : NULL;
}

/* `shrink` and `grow` bring the squares of the largest and the smallest numbers into range. Below
 * `least`, a mean square may have lost terms, unless they are differences from a shift so large
 * that they cannot be small. */
typedef struct {
    double shrink, grow, least, large_shift;
} square_range;

/* Moves to a better frame, if there is one. */
INLINE bool improve_frame(norm_frame *frame, simdact_type type, double mean, double square,
                          double epsilon) {
    static const square_range ranges[] = {{0x1p-72, 0x1p90, 0x1p-100, 0x1p-20},
                                          {0x1p-544, 0x1p600, 0x1p-900, 0x1p-400}};
    const square_range *range = &ranges[type == SIMDACT_F64];
    bool overflows = !isfinite(square + epsilon);
    if (frame->prescale == 1 && (overflows || (square + epsilon < range->least &&
                                               fabs(frame->shift) < range->large_shift))) {
        frame->prescale = overflows ? range->shrink : range->grow;
        frame->shift *= frame->prescale;
        return true;
    }
    if (overflows || mean == 0 || mean * mean < square / 4)
        return false;
    /* This ends at the number nearest to the mean. No v is nearer, so little can cancel then. */
    double before = frame->shift;
    frame->shift = as_computed(type, before + mean);
    return frame->shift != before;
}

/* Takes the sums of a pass over `count` elements. Unless that settles it, another pass is due. */
INLINE void end_pass(norm_statistics *s, simdact_type type, size_t count, double epsilon) {
    enum { MOST_PASSES = 6 };
    double mean = total_of(s->sum) / (double)count, square = total_of(s->squares) / (double)count;
    s->sum = s->squares = (long_sum){0, 0};
    epsilon = epsilon * s->frame.prescale * s->frame.prescale;
    if (++s->passes < MOST_PASSES && improve_frame(&s->frame, type, mean, square, epsilon))
        return;
    s->is_settled = true;
    if (!isfinite(square)) {
        s->scale = s->offset = (double)NAN;
        return;
    }
    double spread = square - mean * mean + epsilon;
    s->scale = spread > 0 ? 1 / sqrt(spread) : 0;
    /* Only a constant row's epsilon can be so small, and its n is 0 at any scale. */
    s->scale = type != SIMDACT_F64 && s->scale > 0x1p120 ? 0 : s->scale;
    s->offset = -mean * s->scale;
    if (s->frame.prescale < 1) { /* So much shrinking would cost small elements their digits. */
        double back = 0x1p-8 / s->frame.prescale;
        s->frame = (norm_frame){0x1p-8, s->frame.shift * back};
        s->scale /= back;
    }
}

#endif
