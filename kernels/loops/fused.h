/* The kernels that the fused calls add to an activation's own. */
#ifndef LOOPS_FUSED_H
#define LOOPS_FUSED_H

#include "channels/channels.h"
#include "convert.h"
#include "map/swiglu.h"
#include "target.h"

EXPORT(fused) = {
    .clamped_swiglu = KERNEL_IF(WANTED(PART_clamped_swiglu), clamped_swiglus),
    .swiglu_of_pairs = KERNEL_IF(HAS_SWIGLU_TILE, run_swiglu_pairs),
    .swiglu_of_wide_pairs = KERNEL_IF(HAS_SWIGLU_TILE && sizeof(elem) < sizeof(real),
                                      run_wide_swiglu_pairs),
    .by_channel = KERNEL_IF(TYPE_IS_BUILT, map_by_channel),
    .widen = KERNEL_IF(SERVES_A_TYPE, widen_run),
    .narrow = KERNEL_IF(SERVES_A_TYPE, narrow_run),
};

#endif
