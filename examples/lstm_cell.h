/* One step of a small LSTM, as real-time audio models take for each sample. */
#ifndef LSTM_CELL_H
#define LSTM_CELL_H

#include <stddef.h>

enum { LSTM_MOST_UNITS = 32 };

/* The gates are in PyTorch's order: input, forget, candidate, output. */
typedef struct {
    size_t inputs, units; /* units is 8, 16, 24 or 32 */
    const float *weights; /* [inputs + units][4 units]: weight_ih over weight_hh, each transposed */
    const float *bias;    /* [4 units]: bias_ih + bias_hh */
} lstm_cell;

/* Updates the state h and c from the gates' 4 x units sums, which it may overwrite. */
typedef void lstm_gates(size_t units, float *h, float *c, float *sums);
lstm_gates lstm_gates_inline, lstm_gates_on_calls, lstm_gates_on_libm;

void lstm_step(const lstm_cell *cell, lstm_gates *gates, float *h, float *c, const float *x);

#endif
