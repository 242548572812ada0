/* Both gradients of a gated relu in one loop. Other gates have enough arithmetic to hide a second
 * pass over a block, and this one does not. */
#ifndef LOOPS_MAP_REGLU_GRADIENT_H
#define LOOPS_MAP_REGLU_GRADIENT_H

#include "../../lanes/activations/relu.h"
#include "one_pass.h"

OUTLINE void reglu_gradients(size_t n, void *dgate, void *dup, const void *gate, const void *up,
                             const void *dy) {
    const parameters p = parameters_of(1, 1, false);
    FOR_EACH_STEP (s, n) {
        vec x = in_step(fetch_shuffled(s, gate)), factor = in_step(fetch_shuffled(s, dy));
        put_shuffled(s, dgate, v_mul(relu_gradient(x, factor, p), fetch_shuffled(s, up)));
        put_shuffled(s, dup, v_mul(relu_value(x, p), factor));
    }
    leave_vector_code();
}

#endif
