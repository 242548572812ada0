/* For bench/model.py: each kernel of the target TARGET_FILE with no tail and no options, so that
 * only its hot loops are left. */
#include "../kernels/base/compiler.h"

#undef OUTLINE
#define OUTLINE static MAYBE_UNUSED /* so that the passes join their callers here */
#include TARGET_FILE /* NOLINT(bugprone-suspicious-include): its kernels are static */

#ifdef FEATURES
BEGIN_FEATURES(FEATURES)
#endif
#define HOT_LOOPS(name, kernel, dy)                                                                \
    __attribute__((flatten)) void name(elem *y, const elem *x, const elem *z MAYBE_UNUSED) {       \
        LOCAL(kernel)(1 << 16, y, x, dy, NULL, 0, 1, 1);                                           \
    }
#define BOTH_WAYS(name, ...)                                                                       \
    HOT_LOOPS(model_##name##_f, unit_##name##_values, NULL)                                               \
    HOT_LOOPS(model_##name##_d, name##_gradients, z)
ACTIVATIONS(BOTH_WAYS)
#ifdef FEATURES
END_FEATURES
#endif
