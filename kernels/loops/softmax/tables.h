/* Exports the target's tables for softmax and attention. */
#ifndef LOOPS_SOFTMAX_TABLES_H
#define LOOPS_SOFTMAX_TABLES_H

#include "../target.h"
#include "attention.h"
#include "one_row_calls.h"
#include "softmax.h"
#include "softmax_gradient.h"

EXPORT(softmax) = {
    .forward = KERNEL_IF(WANTED(PART_softmax), run_softmax),
    .gradient = KERNEL_IF(WANTED(PART_softmax) && GRADIENTS_ARE_BUILT, run_softmax_gradient),
};

EXPORT(attention) = {
    .softmax = KERNEL_IF(WANTED(PART_attention), run_attention),
    .flash_step = KERNEL_IF(WANTED(PART_attention), run_flash_step),
    .gather = KERNEL_IF(WANTED(PART_attention), gather_from_reals),
    .row_max = KERNEL_IF(WANTED(PART_attention), run_row_max),
    .exp_sum = KERNEL_IF(WANTED(PART_attention), run_exp_sum),
};

#endif
