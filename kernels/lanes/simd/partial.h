/* Moves fewer than 16 bytes, an even number, between memory and two little-endian words, for
 * instruction sets without masked moves. AVX2's own are slow on AMD and may fault when masked. */
#ifndef LANES_SIMD_PARTIAL_H
#define LANES_SIMD_PARTIAL_H

#include "element.h"

INLINE uint64_t read_short_word(const char *from, size_t bytes) {
    uint16_t two = 0;
    uint32_t four = 0;
    if (bytes & 2)
        memcpy(&two, from + (bytes & 4), 2);
    if (!(bytes & 4))
        return two;
    memcpy(&four, from, 4);
    return four | (uint64_t)two << 32;
}

INLINE void write_short_word(char *to, uint64_t word, size_t bytes) {
    if (bytes & 4) {
        memcpy(to, &word, 4);
        word >>= 32;
    }
    if (bytes & 2)
        memcpy(to + (bytes & 4), &word, 2);
}

typedef struct {
    uint64_t low, high;
} two_words;

INLINE two_words read_words(const char *from, size_t bytes) {
    two_words words = {read_short_word(from + (bytes & 8), bytes), 0};
    if (bytes & 8) {
        words.high = words.low;
        memcpy(&words.low, from, 8);
    }
    return words;
}

INLINE void write_words(char *to, two_words words, size_t bytes) {
    if (bytes & 8)
        memcpy(to, &words.low, 8);
    write_short_word(to + (bytes & 8), bytes & 8 ? words.high : words.low, bytes);
}

/* The same bytes as two pieces, one from each end. They may overlap, so that lanes repeat. */
INLINE two_words read_ends(const char *from, size_t bytes) {
    two_words words = {0, 0};
    if (USUALLY(bytes >= 8)) {
        memcpy(&words.low, from, 8);
        memcpy(&words.high, from + bytes - 8, 8);
    } else if (sizeof(elem) == 2 && bytes >= 4) {
        uint32_t first, last;
        memcpy(&first, from, 4);
        memcpy(&last, from + bytes - 4, 4);
        words.low = first | (uint64_t)last << 32;
    } else {
        words.low = read_short_word(from, sizeof(elem) % 8);
    }
    return words;
}

INLINE void write_ends(char *to, two_words words, size_t bytes) {
    if (USUALLY(bytes >= 8)) {
        memcpy(to, &words.low, 8);
        memcpy(to + bytes - 8, &words.high, 8);
    } else if (sizeof(elem) == 2 && bytes >= 4) {
        write_short_word(to, words.low, 4);
        write_short_word(to + bytes - 4, words.low >> 32, 4);
    } else {
        write_short_word(to, words.low, sizeof(elem) % 8);
    }
}

#endif
