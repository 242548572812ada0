/* The answer file, which keeps slow reference arithmetic out of the emulators. It is a series of
 * records: this header, then the inputs, the lowest and the highest acceptable outputs, each an
 * array of the kernel's type padded to 8 bytes. Where the answer is NaN, both limits are. */
#ifndef ANSWERS_H
#define ANSWERS_H

#include "../reference/reference.h"

typedef struct {
    double alpha, beta;
    uint32_t kind, flags, way, type;
    uint64_t count;
} answer_header;

/* A record of this many 16-bit inputs omits them: they are every bit pattern in order. */
enum { EVERY_16_BIT = 65536 };

static inline size_t answer_array_bytes(simdact_type type, size_t count) {
    return (count * format_of(type)->size + 7) / 8 * 8;
}

#endif
