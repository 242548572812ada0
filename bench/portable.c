/* Races the generic vectors against plain loops that are built with the same flags. It is plain C,
 * so that it also runs in WebAssembly, which Google Benchmark does not. */
#include "simdact.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "../tests/reference/reference.h"
#include "../tests/support/calls.h"
#include "../tests/support/random.h"

enum { ELEMENTS = 32768, ROUNDS = 9 };

#ifdef __clang__
typedef __fp16 half;
#else
typedef _Float16 half;
#endif

static inline float from_bf16(uint16_t a) {
    uint32_t bits = (uint32_t)a << 16;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint16_t to_bf16(float a) {
    uint32_t bits;
    memcpy(&bits, &a, sizeof bits);
    return (uint16_t)((bits + 0x8000) >> 16);
}

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE float get(simdact_type type, const void *from, size_t i) {
    if (type == SIMDACT_F32)
        return ((const float *)from)[i];
    return type == SIMDACT_F16 ? (float)((const half *)from)[i]
                               : from_bf16(((const uint16_t *)from)[i]);
}

ALWAYS_INLINE void set(simdact_type type, void *to, size_t i, float a) {
    if (type == SIMDACT_F32)
        ((float *)to)[i] = a;
    else if (type == SIMDACT_F16)
        ((half *)to)[i] = (half)a;
    else
        ((uint16_t *)to)[i] = to_bf16(a);
}

static inline float clamped(float a, float high) { return a < 0 ? 0 : a > high ? high : a; }

/* X(name, whether it is smooth, its formula) */
#define FORMULAS(X)                                                                                \
    X(sigmoid, true, 1 / (1 + expf(-x)))                                                           \
    X(tanh, true, tanhf(x))                                                                        \
    X(gelu_erf, true, 0.5F * x * (1 + erff(x * 0.70710678F)))                                      \
    X(gelu_tanh, true, 0.5F * x * (1 + tanhf(0.79788456F * (x + 0.044715F * x * x * x))))          \
    X(silu, true, x / (1 + expf(-x)))                                                              \
    X(elu, true, x > 0 ? x : expm1f(x))                                                            \
    X(softplus, true, x > 20 ? x : log1pf(expf(x)))                                                \
    X(mish, true, tanhf(log1pf(expf(x))) * x)                                                      \
    X(relu, false, x > 0 ? x : 0)                                                                  \
    X(leaky_relu, false, x > 0 ? x : 0.01F * x)                                                    \
    X(relu6, false, clamped(x, 6))                                                                 \
    X(hardswish, false, clamped(x + 3, 6) * x * (1.0F / 6))

typedef void plain_loop(simdact_type type, size_t n, size_t row, void *y, const void *in);

/* Each type gets a loop of its own. */
#define FOR_EACH_TYPE(name)                                                                        \
    static void plain_##name(simdact_type type, size_t n, size_t row, void *y, const void *in) {   \
        if (type == SIMDACT_F32)                                                                   \
            name##_loop(SIMDACT_F32, n, row, y, in);                                               \
        else if (type == SIMDACT_BF16)                                                             \
            name##_loop(SIMDACT_BF16, n, row, y, in);                                              \
        else                                                                                       \
            name##_loop(SIMDACT_F16, n, row, y, in);                                               \
    }

#define DEFINE_LOOP(name, smooth, formula)                                                         \
    ALWAYS_INLINE void name##_loop(simdact_type type, size_t n, size_t row, void *y,               \
                                   const void *in) {                                               \
        (void)row;                                                                                 \
        for (size_t i = 0; i < n; i++) {                                                           \
            float x = get(type, in, i);                                                            \
            set(type, y, i, formula);                                                              \
        }                                                                                          \
    }                                                                                              \
    FOR_EACH_TYPE(name)
FORMULAS(DEFINE_LOOP)

ALWAYS_INLINE void softmax_loop(simdact_type type, size_t n, size_t row, void *y, const void *in) {
    static float weights[ELEMENTS];
    for (size_t first = 0; first < n; first += row) {
        float max = -INFINITY, sum = 0;
        for (size_t i = 0; i < row; i++) {
            weights[i] = get(type, in, first + i);
            max = weights[i] > max ? weights[i] : max;
        }
        for (size_t i = 0; i < row; i++)
            sum += weights[i] = expf(weights[i] - max);
        float inverse = 1 / sum;
        for (size_t i = 0; i < row; i++)
            set(type, y, first + i, weights[i] * inverse);
    }
}
FOR_EACH_TYPE(softmax)

typedef struct {
    const char *name;
    bool smooth;
    plain_loop *plain;
    size_t row; /* softmax's, or 0 */
} contest;

#define CONTEST(name, smooth, formula) {#name, smooth, plain_##name, 0},
static const contest CONTESTS[] = {{"softmax, rows of 10", true, plain_softmax, 10},
                                   {"softmax, rows of 64", true, plain_softmax, 64},
                                   {"softmax, rows of 197", true, plain_softmax, 197},
                                   {"softmax, rows of 1500", true, plain_softmax, 1500},
                                   FORMULAS(CONTEST)};

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

static _Alignas(64) float inputs[ELEMENTS + 256], outputs[2][ELEMENTS + 512];

/* Nanoseconds for each element, over a millisecond or more. */
static double time_of(const contest *c, simdact_type type, size_t n, bool plain) {
    simdact_act act = simdact_identity();
    if (!c->row && simdact_from_name(c->name, &act) != SIMDACT_OK)
        abort();
    const simdact_shape rows = {c->row ? n / c->row : 0, c->row, 1};
    void *y = outputs[plain];
    double start = nanoseconds(), elapsed = 0, done = 0;
    while (elapsed < 1e6) {
        if (plain)
            c->plain(type, n, c->row, y, inputs);
        else if (c->row ? CALL(type, softmax, rows, y, (void *)inputs)
                        : CALL(type, forward, act, n, y, (void *)inputs))
            abort();
        done += (double)n;
        elapsed = nanoseconds() - start;
    }
    return elapsed / done;
}

/* Prints the two times, and returns their ratio. */
static double race(const contest *c, simdact_type type) {
    size_t n = c->row ? ELEMENTS / c->row * c->row : ELEMENTS;
    for (size_t i = 0; i < n; i++) /* about N(0, 2^2) */
        set(type, inputs, i,
            (float)(random_between(-2, 2) + random_between(-2, 2) + random_between(-2, 2)));
    double ours = INFINITY, plain = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        ours = fmin(ours, time_of(c, type, n, false));
        plain = fmin(plain, time_of(c, type, n, true));
    }
    for (size_t i = 0; i < n; i++) {
        float wanted = get(type, outputs[true], i);
        if (!(fabsf(get(type, outputs[false], i) - wanted) <= 0.01F * fabsf(wanted) + 1e-5F)) {
            fprintf(stderr, "%s disagrees with its plain loop\n", c->name);
            exit(1);
        }
    }
    printf(" %.2f, %.2f: %.2fx |", ours, plain, plain / ours);
    return plain / ours;
}

int main(void) {
    const simdact_type types[] = {SIMDACT_F32, SIMDACT_BF16, SIMDACT_F16};
    struct {
        double log_sum, worst, count;
    } totals[2][3] = {0};
    simdact_set_max_isa("scalar");
    printf("| ns per element: simdact, the loop | f32 | bf16 | f16 |\n|---|---|---|---|\n");
    for (const contest *c = CONTESTS; c < CONTESTS + sizeof CONTESTS / sizeof *c; c++) {
        printf("| %s |", c->name);
        for (int t = 0; t < 3; t++) {
            double ratio = race(c, types[t]);
            __typeof__(**totals) *total = &totals[c->smooth][t];
            total->log_sum += log(ratio);
            total->worst = total->count++ ? fmin(total->worst, ratio) : ratio;
        }
        printf("\n");
    }
    for (int smooth = 1; smooth >= 0; smooth--) {
        printf("| **%s: mean, worst** |",
               smooth ? "smooth kernels and softmax" : "relu and its kin");
        for (int t = 0; t < 3; t++)
            printf(" %.2fx, %.2fx |", exp(totals[smooth][t].log_sum / totals[smooth][t].count),
                   totals[smooth][t].worst);
        printf("\n");
    }
    return 0;
}
