/* Runs the activations, softmax and norms of ggml's CPU back end on simdact. See docs/ggml.md. */
#ifndef SIMDACT_GGML_H
#define SIMDACT_GGML_H

#include <ggml.h>

/* Computes the share of the node that falls to thread number `thread` of `threads`, and returns
 * true. Or it declines the node: then it returns false on every thread, and writes nothing. */
bool simdact_ggml_compute(struct ggml_tensor *node, int thread, int threads);

#endif
