/* y = table[x] on bytes, for each instruction set. */
#include "../base/kernel_table.h"

#if defined(SIMDACT_X86)
#include <immintrin.h>
#elif defined(SIMDACT_ARM)
#include <arm_neon.h>
#endif

/* Fewer bytes than this are done before a table could be loaded into registers. */
#define FEW_BYTES 32

/* Defines a lookup from a function that does `width` bytes. A long tail goes through a copy. */
#define LOOKUP_KERNEL(name, width, translate)                                                      \
    void name(const uint8_t *table, size_t n, uint8_t *y, const uint8_t *x) {                      \
        uint8_t tail[width] = {0};                                                                 \
        size_t body = n - n % (width);                                                             \
        if (n < FEW_BYTES || !PART_IS_BUILT(PART_table)) {                                         \
            simdact_lookup_scalar(table, n, y, x);                                                 \
            return;                                                                                \
        }                                                                                          \
        translate(table, body, y, x);                                                              \
        if ((width) <= FEW_BYTES || n - body < FEW_BYTES) {                                        \
            simdact_lookup_scalar(table, n - body, y + body, x + body);                            \
        } else {                                                                                   \
            memcpy(tail, x + body, n - body);                                                      \
            translate(table, width, tail, tail);                                                   \
            memcpy(y + body, tail, n - body);                                                      \
        }                                                                                          \
    }

void simdact_lookup_scalar(const uint8_t *table, size_t n, uint8_t *y, const uint8_t *x) {
    for (size_t i = 0; i < n; i++)
        y[i] = table[x[i]];
}

#ifdef SIMDACT_X86
/* A byte shuffle looks in 16 entries, and gives 0 for a negative index. Lowering the index by 16 at
 * each row of a half makes the rows up to its own answer, so the rows hold XOR differences, and the
 * answers XOR together to the entry. Saturation keeps a negative index negative. */
#define SHUFFLE_TRANSLATE(name, type, op, bits, broadcast)                                         \
    static void name(const uint8_t *table, size_t n, uint8_t *y, const uint8_t *x) {               \
        type rows[16], before = op(setzero_si##bits)();                                            \
        for (size_t k = 0; k < 16; k++) {                                                          \
            type row = broadcast(_mm_loadu_si128((const __m128i *)table + k));                     \
            rows[k] = k == 8 ? row : op(xor_si##bits)(row, before);                                \
            before = row;                                                                          \
        }                                                                                          \
        for (size_t i = 0; i < n; i += sizeof(type)) {                                             \
            type low = op(loadu_si##bits)((const void *)(x + i)), sum = op(setzero_si##bits)();    \
            type high = op(xor_si##bits)(low, op(set1_epi8)(-128));                                \
            UNROLLED                                                                               \
            for (size_t k = 0; k < 8; k++) {                                                       \
                sum = op(xor_si##bits)(sum, op(shuffle_epi8)(rows[k], low));                       \
                sum = op(xor_si##bits)(sum, op(shuffle_epi8)(rows[k + 8], high));                  \
                low = op(subs_epi8)(low, op(set1_epi8)(16));                                       \
                high = op(subs_epi8)(high, op(set1_epi8)(16));                                     \
            }                                                                                      \
            op(storeu_si##bits)((void *)(y + i), sum);                                             \
        }                                                                                          \
        _mm256_zeroupper();                                                                        \
    }
#define OP_256(name) _mm256_##name
#define OP_512(name) _mm512_##name

BEGIN_FEATURES(AVX2_FEATURES)
SHUFFLE_TRANSLATE(translate_avx2, __m256i, OP_256, 256, _mm256_broadcastsi128_si256)
END_FEATURES

BEGIN_FEATURES(AVX512_FEATURES)
SHUFFLE_TRANSLATE(translate_avx512, __m512i, OP_512, 512, _mm512_broadcast_i32x4)
END_FEATURES

BEGIN_FEATURES(AVX512_VBMI_FEATURES)
static void translate_vbmi(const uint8_t *table, size_t n, uint8_t *y, const uint8_t *x) {
    __m512i a = _mm512_loadu_si512(table), b = _mm512_loadu_si512(table + 64);
    __m512i c = _mm512_loadu_si512(table + 128), d = _mm512_loadu_si512(table + 192);
    for (size_t i = 0; i < n; i += 64) {
        __m512i index = _mm512_loadu_si512(x + i);
        __m512i low = _mm512_permutex2var_epi8(a, index, b);
        __m512i high = _mm512_permutex2var_epi8(c, index, d);
        _mm512_storeu_si512(y + i, _mm512_mask_blend_epi8(_mm512_movepi8_mask(index), low, high));
    }
    _mm256_zeroupper();
}
END_FEATURES

LOOKUP_KERNEL(simdact_lookup_avx2, 32, translate_avx2)
LOOKUP_KERNEL(simdact_lookup_avx512, 64, translate_avx512)
LOOKUP_KERNEL(simdact_lookup_avx512_vbmi, 64, translate_vbmi)
#endif

#ifdef SIMDACT_ARM
static void translate_neon(const uint8_t *table, size_t n, uint8_t *y, const uint8_t *x) {
    uint8x16x4_t a = vld1q_u8_x4(table), b = vld1q_u8_x4(table + 64);
    uint8x16x4_t c = vld1q_u8_x4(table + 128), d = vld1q_u8_x4(table + 192);
    for (size_t i = 0; i < n; i += 16) {
        /* An index outside a quarter's 64 entries gives 0. */
        uint8x16_t index = vld1q_u8(x + i);
        uint8x16_t low =
            vorrq_u8(vqtbl4q_u8(a, index), vqtbl4q_u8(b, veorq_u8(index, vdupq_n_u8(64))));
        uint8x16_t high = vorrq_u8(vqtbl4q_u8(c, veorq_u8(index, vdupq_n_u8(128))),
                                   vqtbl4q_u8(d, veorq_u8(index, vdupq_n_u8(192))));
        vst1q_u8(y + i, vorrq_u8(low, high));
    }
}

LOOKUP_KERNEL(simdact_lookup_neon, 16, translate_neon)
#endif
