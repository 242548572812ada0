/* Which parts of the library this build holds. The build systems and scripts/amalgamate set:
 *
 *   SIMDACT_ONLY          the parts to keep, as KEEP(silu) KEEP(softmax)
 *   SIMDACT_NO_F64        and likewise for F32, BF16 and F16
 *   SIMDACT_NO_GRADIENTS
 *
 * The calls refuse what is left out, and the tables do not name its kernels, so those are never
 * compiled. */
#ifndef SIMDACT_PARTS_H
#define SIMDACT_PARTS_H

#include "simdact.h"

#include "../lanes/activation_list.h"
#include "compiler.h"

/* The parts other than activations. An activation's part covers each call that takes it. */
#define OTHER_PARTS(X) X(softmax) X(attention) X(prelu) X(clamped_swiglu) X(table) X(norm) X(snake)

/* An activation's number is its kind. Kinds count from 1, so that a zeroed one is refused. */
#define ACTIVATION_PART(name, ...) PART_##name,
#define OTHER_PART(name) PART_##name,
enum { NO_KIND, ACTIVATIONS(ACTIVATION_PART) KIND_LIMIT, OTHER_PARTS(OTHER_PART) };

#ifdef SIMDACT_ONLY
#define KEEP(name) | 1ULL << PART_##name
#define PART_IS_BUILT(part) ((0 SIMDACT_ONLY) >> (part) & 1)
#else
#define PART_IS_BUILT(part) 1
#endif

#ifdef SIMDACT_NO_GRADIENTS
#define GRADIENTS_ARE_BUILT 0
#else
#define GRADIENTS_ARE_BUILT 1
#endif

#ifdef SIMDACT_NO_F32
#define F32_IS_BUILT 0
#else
#define F32_IS_BUILT 1
#endif
#ifdef SIMDACT_NO_F64
#define F64_IS_BUILT 0
#else
#define F64_IS_BUILT 1
#endif
#ifdef SIMDACT_NO_BF16
#define BF16_IS_BUILT 0
#else
#define BF16_IS_BUILT 1
#endif
#ifdef SIMDACT_NO_F16
#define F16_IS_BUILT 0
#else
#define F16_IS_BUILT 1
#endif

/* The 16-bit types stage some of their work through f32's kernels. */
#define F32_HAS_KERNELS (F32_IS_BUILT || BF16_IS_BUILT || F16_IS_BUILT)

#if F64_IS_BUILT && defined(SIMDACT_SLEEF)
#define F64_HAS_VECTORS 1
#else
#define F64_HAS_VECTORS 0
#endif

INLINE bool type_is_built(simdact_type type) {
    const unsigned built = F32_IS_BUILT << SIMDACT_F32 | F64_IS_BUILT << SIMDACT_F64 |
                           BF16_IS_BUILT << SIMDACT_BF16 | F16_IS_BUILT << SIMDACT_F16;
    return built >> type & 1;
}

#endif
