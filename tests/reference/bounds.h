/* The promised error bounds, as docs/accuracy.md states them. Every test and the proof use these.
 */
#ifndef BOUNDS_H
#define BOUNDS_H

#include "reference.h"

#include <math.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    double ulps;
    double ulps_per_square;             /* times x^2, for x < 0 */
    double ulps_per_unit;               /* times |x| */
    double floor, floor_from, floor_to; /* ULPs of at least `floor`, for x in that open range */
    double tiny;                        /* a value below this may be off by as much */
    double fast, fast_floor;    /* a fast tier may be off by fast max(fast_floor, |value|) */
    double kinks[2], kink_jump; /* near these, the slope may be off by the jump */
    double constants[2];        /* true values that must be hit exactly, or NaN */
    double lowest, highest;     /* the range */
    double epsilon, smallest_normal, largest_binade; /* of the type */
} error_bound;

error_bound bound_of(kernel_id kernel);

static inline double larger_of(double a, double b) { return a > b ? a : b; }
static inline double smaller_of(double a, double b) { return a < b ? a : b; }

/* These are branch-free, so that the proof vectorises. */
static inline double ulp_at(const error_bound *b, double x, double truth) {
    double floor = ((x > b->floor_from) & (x < b->floor_to)) ? b->floor : 0;
    double size = larger_of(larger_of(fabs(truth), floor), b->smallest_normal);
    uint64_t bits;
    memcpy(&bits, &size, sizeof bits);
    bits &= 0x7FF0000000000000U;
    memcpy(&size, &bits, sizeof bits);
    return smaller_of(size, b->largest_binade) * b->epsilon;
}

/* The unit that the tier counts error in. */
static inline double error_unit(const error_bound *b, double x, double truth) {
    return b->fast != 0 ? larger_of(b->fast_floor, fabs(truth)) : ulp_at(b, x, truth);
}

static inline bool near_kink(const error_bound *b, double x) {
    return smaller_of(fabs(x - b->kinks[0]), fabs(x - b->kinks[1])) <= 1e-6;
}

static inline double tolerance(const error_bound *b, double x, double truth) {
    /* Past these, the exponentials are at their limits and need no allowance. */
    double left = x < 0 ? smaller_of(-x, 40) : 0;
    double units = b->ulps + b->ulps_per_square * left * left +
                   smaller_of(b->ulps_per_unit * smaller_of(fabs(x), 1e30), 1500);
    double allowed =
        larger_of(units * ulp_at(b, x, truth), b->fast * larger_of(b->fast_floor, fabs(truth)));
    allowed = fabs(truth) < b->tiny ? larger_of(allowed, b->tiny) : allowed;
    allowed += near_kink(b, x) ? b->kink_jump : 0;
    return ((truth == b->constants[0]) | (truth == b->constants[1])) ? 0 : allowed;
}

/* The lowest and highest numbers of the type that the kernel may give. */
typedef struct {
    double low, high;
} interval;

interval acceptable(kernel_id kernel, const error_bound *bound, double x, long double truth);

/* The error allowed in f(x) times a factor, where the product is rounded to the kernel's type. */
double product_tolerance(kernel_id kernel, double x, long double truth, double factor);

#ifdef __cplusplus
}
#endif

#endif
