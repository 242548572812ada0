/* The step, and its gates in three ways. On x86-64, compile this with -mavx2 -mfma. */
#include "lstm_cell.h"

#include <simdact.h>
#include <simdact_inline.h>

/* In silence c decays until it sticks among the subnormal numbers, which slows every later step on
 * many CPUs. So a state below this, which is 180 dB under full scale, becomes 0. */
#define SILENT 1e-9F

static float flushed(float c) { return fabsf(c) < SILENT ? 0 : c; }
static float libm_sigmoid(float x) { return 1 / (1 + expf(-x)); }

void lstm_gates_on_libm(size_t units, float *h, float *c, float *sums) {
    const float *input = sums, *forget = input + units, *candidate = forget + units,
                *output = candidate + units;
    for (size_t j = 0; j < units; j++) {
        c[j] =
            flushed(libm_sigmoid(forget[j]) * c[j] + libm_sigmoid(input[j]) * tanhf(candidate[j]));
        h[j] = libm_sigmoid(output[j]) * tanhf(c[j]);
    }
}

void lstm_gates_on_calls(size_t units, float *h, float *c, float *sums) {
    float *input = sums, *forget = input + units, *candidate = forget + units,
          *output = candidate + units;
    simdact_forward_f32(simdact_sigmoid(), 2 * units, input, input);
    simdact_forward_f32(simdact_sigmoid(), units, output, output);
    simdact_gated_f32(simdact_tanh(), units, candidate, candidate, input);
    for (size_t j = 0; j < units; j++)
        c[j] = flushed(forget[j] * c[j] + candidate[j]);
    simdact_gated_f32(simdact_tanh(), units, h, c, output);
}

/* GCC and clang take + and * on these registers. */
#if defined(SIMDACT_HAS_F32X8)
typedef __m256 lanes;
#define LOAD _mm256_loadu_ps
#define STORE _mm256_storeu_ps
#define SIGMOID simdact_sigmoid_f32x8
#define TANH simdact_tanh_f32x8
#define HARDSHRINK simdact_hardshrink_f32x8
#elif defined(SIMDACT_HAS_F32X4)
typedef float32x4_t lanes;
#define LOAD vld1q_f32
#define STORE vst1q_f32
#define SIGMOID simdact_sigmoid_f32x4
#define TANH simdact_tanh_f32x4
#define HARDSHRINK simdact_hardshrink_f32x4
#endif

#ifdef LOAD
enum { LANES = sizeof(lanes) / sizeof(float) };

void lstm_gates_inline(size_t units, float *h, float *c, float *sums) {
    const float *input = sums, *forget = input + units, *candidate = forget + units,
                *output = candidate + units;
    for (size_t j = 0; j < units; j += LANES) {
        lanes kept = SIGMOID(LOAD(forget + j)) * LOAD(c + j);
        lanes added = SIGMOID(LOAD(input + j)) * TANH(LOAD(candidate + j));
        lanes state = HARDSHRINK(kept + added, SILENT);
        STORE(c + j, state);
        STORE(h + j, SIGMOID(LOAD(output + j)) * TANH(state));
    }
}

void lstm_step(const lstm_cell *cell, lstm_gates *gates, float *h, float *c, const float *x) {
    size_t units = cell->units, inputs = cell->inputs;
    float sums[4 * LSTM_MOST_UNITS];
    for (size_t j = 0; j < 4 * units; j += (size_t)4 * LANES) {
        lanes sum[4];
#pragma GCC unroll 4
        for (size_t k = 0; k < 4; k++)
            sum[k] = LOAD(cell->bias + j + k * LANES);
        for (size_t row = 0; row < inputs + units; row++) {
            float factor = row < inputs ? x[row] : h[row - inputs];
#pragma GCC unroll 4
            for (size_t k = 0; k < 4; k++)
                sum[k] += LOAD(cell->weights + row * 4 * units + j + k * LANES) * factor;
        }
#pragma GCC unroll 4
        for (size_t k = 0; k < 4; k++)
            STORE(sums + j + k * LANES, sum[k]);
    }
    gates(units, h, c, sums);
}
#endif
