/* lstm [--check]: checks an LSTM's gates on simdact_inline.h and on separate library calls against
 * those on libm, and then times all three. lstm_cell.c has the step itself. */
#include "lstm_cell.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { WAYS = 3, SAMPLES = 1024, MOST_SUMS = 4 * LSTM_MOST_UNITS, ROUNDS = 50 };

static lstm_gates *const GATES[WAYS] = {lstm_gates_on_libm, lstm_gates_on_calls, lstm_gates_inline};
static float weights[(1 + LSTM_MOST_UNITS) * MOST_SUMS], bias[MOST_SUMS], audio[SAMPLES];
static float recorded_sums[SAMPLES][MOST_SUMS];

typedef struct {
    float h[LSTM_MOST_UNITS], c[LSTM_MOST_UNITS];
} state;

/* Evenly spread between -reach and reach. */
static void fill(size_t n, float *values, float reach) {
    static unsigned seed = 1;
    for (size_t i = 0; i < n; i++) {
        seed = seed * 1664525U + 1013904223U;
        values[i] = reach * ((float)(seed >> 8) / (1 << 23) - 1);
    }
}

static lstm_cell random_cell(size_t units) {
    fill(4 * units, weights, 2);
    fill(4 * units * units, weights + 4 * units, 1 / sqrtf((float)units));
    fill(4 * units, bias, 1);
    fill(SAMPLES, audio, 1);
    return (lstm_cell){1, units, weights, bias};
}

static bool agrees_with_libm(const lstm_cell *cell, lstm_gates *gates) {
    state got = {{0}, {0}}, wanted = got;
    for (size_t t = 0; t < SAMPLES; t++) {
        lstm_step(cell, gates, got.h, got.c, &audio[t]);
        lstm_step(cell, lstm_gates_on_libm, wanted.h, wanted.c, &audio[t]);
        for (size_t j = 0; j < cell->units; j++) {
            if (!(fabsf(got.h[j] - wanted.h[j]) + fabsf(got.c[j] - wanted.c[j]) < 1e-5F))
                return false;
        }
    }
    return true;
}

/* With a forget gate of 0.9 and no input, plain f32 would stick at 6e-45. */
static bool decays_to_zero(size_t units, lstm_gates *gates) {
    static const float no_weights[sizeof weights / sizeof *weights], silence = 0;
    float forgetting[MOST_SUMS] = {0};
    state s = {{0}, {0}};
    for (size_t j = 0; j < units; j++) {
        forgetting[units + j] = logf(9);
        s.c[j] = 1;
    }
    lstm_cell cell = {1, units, no_weights, forgetting};
    for (int t = 1; t <= 2000; t++) {
        lstm_step(&cell, gates, s.h, s.c, &silence);
        if (t == 100 && !(fabsf(s.c[0] / powf(0.9F, 100) - 1) < 1e-4F))
            return false;
    }
    for (size_t j = 0; j < units; j++) {
        if (s.c[j] != 0 || s.h[j] != 0)
            return false;
    }
    return true;
}

static double now(void) {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)(time.tv_sec % 100000) * 1e9 + (double)time.tv_nsec;
}

/* Keeps the sums that a real run gives, so that the gates can be timed alone on them. */
static void recording_gates(size_t units, float *h, float *c, float *sums) {
    static size_t t;
    memcpy(recorded_sums[t++ % SAMPLES], sums, 4 * units * sizeof *sums);
    lstm_gates_on_libm(units, h, c, sums);
}

/* Nanoseconds for a sample, in the best round. */
static double time_of(const lstm_cell *cell, lstm_gates *gates, bool whole_step) {
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        state s = {{0}, {0}};
        for (size_t t = 0; t < SAMPLES; t++)
            lstm_step(cell, recording_gates, s.h, s.c, &audio[t]);
        double start = now();
        for (size_t t = 0; t < SAMPLES; t++) {
            if (whole_step)
                lstm_step(cell, gates, s.h, s.c, &audio[t]);
            else
                gates(cell->units, s.h, s.c, recorded_sums[t]);
        }
        best = fmin(best, (now() - start) / SAMPLES);
    }
    return best;
}

static void print_times(const lstm_cell *cell, bool whole_step) {
    double times[WAYS];
    for (int way = 0; way < WAYS; way++)
        times[way] = time_of(cell, GATES[way], whole_step);
    printf("%2zu units, %-5s: libm %5.1f ns, calls %5.1f ns, inline %5.1f ns (%.1fx libm)\n",
           cell->units, whole_step ? "step" : "gates", times[0], times[1], times[2],
           times[0] / times[2]);
}

int main(int argc, char **argv) {
    if (argc > 2 || (argc == 2 && strcmp(argv[1], "--check") != 0)) {
        fprintf(stderr, "usage: lstm [--check]\n");
        return 2;
    }
    for (size_t units = 8; units <= LSTM_MOST_UNITS; units += 8) {
        lstm_cell cell = random_cell(units);
        for (int way = 0; way < WAYS; way++) {
            if (!agrees_with_libm(&cell, GATES[way]) || !decays_to_zero(units, GATES[way])) {
                fprintf(stderr, "Way %d is wrong with %zu units.\n", way, units);
                return 1;
            }
        }
        if (argc == 1) {
            print_times(&cell, false);
            print_times(&cell, true);
        }
    }
    return 0;
}
