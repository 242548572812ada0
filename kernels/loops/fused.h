/* The kernels that the fused calls add to an activation's own. */
#ifndef LOOPS_FUSED_H
#define LOOPS_FUSED_H

#include "../lanes/activations/swish.h"
#include "channels/channels.h"
#include "convert.h"
#include "target.h"

/* alpha is swish's and beta the limit. */
INLINE vec clamped_swiglu_of(vec gate, vec up, parameters p) {
    return v_mul(swish_value(v_at_most(gate, v_set(p.beta)), p),
                 v_add(v_clamp(up, -p.beta, p.beta), v_set(1)));
}

OUTLINE simdact_status clamped_swiglus(MAP_PARAMETERS) {
    return map_pairs(clamped_swiglu_of, false, GIVEN_JOB);
}

EXPORT(fused) = {
    .clamped_swiglu = KERNEL_IF(WANTED(PART_clamped_swiglu), clamped_swiglus),
    .by_channel = KERNEL_IF(TYPE_IS_BUILT, map_by_channel),
    .widen = KERNEL_IF(SERVES_A_TYPE, widen_run),
    .narrow = KERNEL_IF(SERVES_A_TYPE, narrow_run),
};

#endif
