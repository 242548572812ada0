/* Numbers of a compute type that is known only at run time. */
#ifndef SIMDACT_REALS_H
#define SIMDACT_REALS_H

#include "checks.h"

/* An array of `bytes` bytes of reals, with room for a register to run past them. */
#define REALS(bytes)                                                                               \
    union {                                                                                        \
        _Alignas(64) float f32[((bytes) + 64) / sizeof(float)];                                    \
        double f64[((bytes) + 64) / sizeof(double)];                                               \
    }

INLINE size_t real_size(simdact_type type) { return size_of(compute_type(type)); }

INLINE double real_at(simdact_type type, const void *reals, size_t i) {
    return type == SIMDACT_F64 ? ((const double *)reals)[i] : (double)((const float *)reals)[i];
}

INLINE void set_real(simdact_type type, void *reals, size_t i, double value) {
    if (type == SIMDACT_F64)
        ((double *)reals)[i] = value;
    else
        ((float *)reals)[i] = (float)value;
}

/* Zeroes the 64 bytes that follow n reals. */
OUTLINE void pad_reals(simdact_type type, void *reals, size_t n) {
    memset((char *)reals + n * real_size(type), 0, 64);
}

/* Element `index` of an array, or NULL if there is no array. */
OUTLINE void *advanced(const void *start, simdact_type type, size_t index) {
    return start ? (char *)start + index * size_of(type) : NULL;
}

/* A sum of any number of reals. Doubles need their rounding errors kept as well. */
typedef struct {
    double sum, error;
} long_sum;

INLINE void add_real(long_sum *total, simdact_type type, const void *reals, size_t i) {
    double term = real_at(type, reals, i), sum = total->sum + term;
    if (type == SIMDACT_F64 && isfinite(sum)) {
        double taken = sum - total->sum;
        total->error += (total->sum - (sum - taken)) + (term - taken);
    }
    total->sum = sum;
}

INLINE double total_of(long_sum total) { return total.sum + total.error; }

#endif
