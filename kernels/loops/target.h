/* How a loop names and exports its kernels for the target that is being built. */
#ifndef LOOPS_TARGET_H
#define LOOPS_TARGET_H

#include "../base/kernel_table.h"

#ifndef TARGET /* An editor has opened a header alone. */
#define TARGET scalar_f32
#endif

/* A name that stays distinct where all the targets share a file. */
#define LOCAL(name) PASTE(name##_, TARGET)
#define EXPORT(family) const family##_table PASTE(simdact_##family##_, TARGET)

/* Whether the target's own type is built, and whether any type that uses its kernels is. */
#if defined(TYPE_F64)
#define TYPE_IS_BUILT F64_IS_BUILT
#define SERVES_A_TYPE F64_IS_BUILT
#elif defined(TYPE_BF16) || defined(TYPE_F16)
#define TYPE_IS_BUILT 1
#define SERVES_A_TYPE 1
#else
#define TYPE_IS_BUILT F32_IS_BUILT
#define SERVES_A_TYPE F32_HAS_KERNELS
#endif

/* Plain C and f64 do without loops of their own for the fused forms: beside their arithmetic, a
 * branch or a call for each row hardly shows. */
#define HAS_FUSED_LOOPS (!IS_PLAIN_C && sizeof(real) == sizeof(float))

#define WANTED(part) (TYPE_IS_BUILT && PART_IS_BUILT(part))
#define KERNEL_IF(built, kernel) ((built) ? (kernel) : NULL)

#endif
