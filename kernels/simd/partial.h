/* Moves fewer than 16 bytes, an even number, between memory and two little-endian words, for
 * instruction sets without masked moves. AVX2's own are slow on AMD and may fault when masked. */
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
