/* What a flash step keeps for its caller. A lane holds a row, and `count` rows start at `first`. */
#ifndef LOOPS_SOFTMAX_FLASH_STATE_H
#define LOOPS_SOFTMAX_FLASH_STATE_H

#include "../../base/softmax_job.h"
#include "weights.h"

/* Updates max and rescale, and returns what to subtract from the scores. */
INLINE reg advance_maxima(const flash_state *state, size_t first, size_t count, reg block_max,
                          reg *rescale) {
    reg before = r_load_reals_up_to((const real *)state->max + first, count);
    reg max = r_at_least(block_max, before), shift = attention_shift(max, -REAL_INFINITY);
    vec z = without_deep_masks(v_repeat(r_sub(before, shift)));
    *rescale = exp_with_guard(z, WEIGHT_GUARD, AS_COMPUTE_TYPE).r[0];
    r_store_reals_up_to((real *)state->max + first, max, count);
    r_store_reals_up_to((real *)state->rescale + first, *rescale, count);
    return shift;
}

INLINE void advance_sums(const flash_state *state, size_t first, size_t count, reg rescale,
                         reg block_sum) {
    real *sum = (real *)state->sum + first;
    r_store_reals_up_to(sum, r_fma(r_load_reals_up_to(sum, count), rescale, block_sum), count);
}

#endif
