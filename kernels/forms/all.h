/* Builds every form for the instruction set and type that a target chose, and exports the table. */
#define LOCAL(name) PASTE(name##_, TARGET)

#include "../simd/bundle.h"
#include "../activations/all.h"
#include "steps.h"
#include "map.h"

#define BOTH_VALUES(name)                                                                          \
    { LOCAL(name##_values), LOCAL(name##_biased) }

#ifdef FAST_TIER
#define FAST_KERNELS(name, kind) VALUE_KERNELS(name, kind, WHOLE, )
#define FAST_ENTRY(name, kind) [kind] = BOTH_VALUES(name),
FAST_ACTIVATIONS(FAST_KERNELS)
const fast_table PASTE(simdact_kernels_, TARGET) = {FAST_ACTIVATIONS(FAST_ENTRY)};
#else
#include "channels.h"
#include "convert.h"
#include "sums.h"
#include "prelu.h"
#include "scores.h"
#include "attention_scores.h"
#include "softmax_rows.h"
#include "softmax_short.h"
#include "softmax.h"
#include "softmax_gradient.h"
#include "flash.h"

ACTIVATIONS(VALUE_KERNELS)
ACTIVATIONS(GRADIENT_KERNEL)
INVERTIBLE_ACTIVATIONS(FROM_OUTPUT_KERNEL)

/* alpha is swish's and beta the limit. */
MAP_KERNEL(clamped_swiglus,
           v_mul(swish_value(v_at_most(plain_x(s, job), v_set(p.beta)), p),
                 v_add(v_clamp(operand(s, job->factor), -p.beta, p.beta), v_set(1))))

#define ACTIVATION_ENTRIES(name, kind, ...)                                                        \
    .value[kind] = BOTH_VALUES(name), .gradient[kind] = LOCAL(name##_gradients),
#define FROM_OUTPUT_ENTRY(name, kind) .from_output[kind] = LOCAL(name##_from_outputs),

const kernel_table PASTE(simdact_kernels_, TARGET) = {
    .clamped_swiglu = LOCAL(clamped_swiglus),
    .by_channel = map_by_channel,
    .prelu = run_prelu,
    .prelu_gradient = run_prelu_gradient,
    .softmax = run_softmax,
    .softmax_gradient = run_softmax_gradient,
    .attention = run_attention,
    .row_max = run_row_max,
    .exp_sum = run_exp_sum,
    .widen = widen_run,
    .narrow = narrow_run,
    ACTIVATIONS(ACTIVATION_ENTRIES) INVERTIBLE_ACTIVATIONS(FROM_OUTPUT_ENTRY)};
#endif
