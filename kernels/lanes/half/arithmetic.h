/* NEON's half-precision arithmetic, eight lanes to a register. Only SIMDACT_FAST_F16 allows it. */
#ifndef LANES_HALF_ARITHMETIC_H
#define LANES_HALF_ARITHMETIC_H

#include "../attributes.h"

#include <arm_neon.h>

typedef float16x8_t halves;
#define HALF_LANES 8

#define AS_HALF(c) ((float16_t)(c))
#define IN_EACH_LANE(c)                                                                            \
    {AS_HALF(c), AS_HALF(c), AS_HALF(c), AS_HALF(c), AS_HALF(c), AS_HALF(c), AS_HALF(c), AS_HALF(c)}
#define H_SET(c) ((halves)IN_EACH_LANE(c))

INLINE halves h_load(const uint16_t *from) { return vreinterpretq_f16_u16(vld1q_u16(from)); }
INLINE void h_store(uint16_t *to, halves a) { vst1q_u16(to, vreinterpretq_u16_f16(a)); }

/* A multiply-add overwrites its addend. Tying a table to x makes the compiler load each constant
 * anew, where it would spend a vector pipe on a copy. */
INLINE const halves *h_tied_to(halves x, const halves *table) {
    __asm__("" : "+r"(table) : "w"(x));
    return table;
}

INLINE halves h_horner(halves x, const halves *table, size_t count) {
    const halves *addends = h_tied_to(x, table);
    halves sum = table[count - 1];
    UNROLLED
    for (size_t j = 1; j < count; j++)
        sum = vfmaq_f16(addends[count - 1 - j], sum, x);
    return sum;
}
#define H_POLYNOMIAL(x, table) h_horner(x, table, COUNT_OF(table))

#endif
