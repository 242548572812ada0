/* Builds every form for the instruction set and type that a target chose, and exports the table. */
#define LOCAL(name) PASTE(name##_, TARGET)

#include "../lanes/simd/bundle.h"
#include "../lanes/activations/all.h"
#include "../loops/steps.h"
#include "../loops/map/map.h"
#include "../loops/map/halves.h"
#include "../loops/map/brief.h"

#define VALUES_OF(name)                                                                            \
    { LOCAL(name##_values), LOCAL(name##_biased), LOCAL(name##_brief) }
#define GRADIENT_ENTRY(name, kind) .gradient[kind] = LOCAL(name##_gradients),

#ifdef FAST_TIER
#define FAST_KERNELS(name, kind) VALUE_KERNELS(name, kind, WHOLE, )
#define FAST_ENTRY(name, kind) .value[kind] = VALUES_OF(name),
FAST_ACTIVATIONS(FAST_KERNELS)
FAST_GRADIENTS(GRADIENT_KERNEL)
const fast_table PASTE(simdact_kernels_,
                       TARGET) = {FAST_ACTIVATIONS(FAST_ENTRY) FAST_GRADIENTS(GRADIENT_ENTRY)};
#else
#include "../loops/channels/channels.h"
#include "../loops/convert.h"
#include "../loops/sums.h"
#include "../loops/channels/prelu.h"
#include "../loops/softmax/scores.h"
#include "../loops/softmax/attention_scores.h"
#include "../loops/softmax/weights.h"
#include "../loops/softmax/softmax_rows.h"
#include "../loops/softmax/softmax_short.h"
#include "../loops/softmax/softmax.h"
#include "../loops/softmax/softmax_gradient.h"
#include "../loops/softmax/flash.h"

ACTIVATIONS(VALUE_KERNELS)
UNIT_ACTIVATIONS(VALUE_KERNELS)
ACTIVATIONS(GRADIENT_KERNEL)
INVERTIBLE_ACTIVATIONS(FROM_OUTPUT_KERNEL)

/* alpha is swish's and beta the limit. */
MAP_KERNEL(clamped_swiglus,
           v_mul(swish_value(v_at_most(plain_x(s, job), v_set(p.beta)), p),
                 v_add(v_clamp(operand(s, job->factor), -p.beta, p.beta), v_set(1))))

#define ACTIVATION_ENTRIES(name, kind, ...)                                                        \
    .value[kind] = VALUES_OF(name), GRADIENT_ENTRY(name, kind)
#define UNIT_ENTRY(name, kind, ...) .unit[kind] = VALUES_OF(name),
#define FROM_OUTPUT_ENTRY(name, kind) .from_output[kind] = LOCAL(name##_from_outputs),

const kernel_table PASTE(simdact_kernels_,
                         TARGET) = {.clamped_swiglu = LOCAL(clamped_swiglus),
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
                                    ACTIVATIONS(ACTIVATION_ENTRIES) UNIT_ACTIVATIONS(UNIT_ENTRY)
                                        INVERTIBLE_ACTIVATIONS(FROM_OUTPUT_ENTRY)};
#endif
