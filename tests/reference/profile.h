/* The bins in which error is plotted against x: eight to a binade, for 2^-3 <= |x| < 2^7. */
#ifndef PROFILE_H
#define PROFILE_H

#include <stdint.h>

enum {
    PROFILE_SIDE = 80,
    PROFILE_BINS = 2 * PROFILE_SIDE,
    PROFILE_SHIFT = 20,
    PROFILE_FIRST = (127 - 3) * 8
};

/* The bin of an f32 bit pattern, or -1. */
static inline int profile_bin(uint32_t bits) {
    int bin = (int)((bits & 0x7FFFFFFF) >> PROFILE_SHIFT) - PROFILE_FIRST;
    return bin < 0 || bin >= PROFILE_SIDE ? -1 : bin + (int)(bits >> 31) * PROFILE_SIDE;
}

static inline uint32_t profile_bin_start(int bin) {
    return (uint32_t)(bin % PROFILE_SIDE + PROFILE_FIRST) << PROFILE_SHIFT |
           (uint32_t)(bin / PROFILE_SIDE) << 31;
}

#endif
