/* The stored type `elem` and the compute type `real`, from the target's TYPE_ macro. */
#ifndef LANES_SIMD_ELEMENT_H
#define LANES_SIMD_ELEMENT_H

#include "../attributes.h"

#if defined(TYPE_F64)
typedef double real;
#define REAL_MAX DBL_MAX
#define REAL_MIN DBL_MIN
#define MANTISSA_BITS 52
#define EXPONENT_BIAS 1023
#else
typedef float real;
#define REAL_MAX FLT_MAX
#define REAL_MIN FLT_MIN
#define MANTISSA_BITS 23
#define EXPONENT_BIAS 127
#endif

#define REAL_INFINITY ((real)INFINITY)
#define REAL_NAN ((real)NAN)

#if defined(TYPE_BF16) || defined(TYPE_F16)
#define TYPE_16_BIT
typedef uint16_t elem;
#else
typedef real elem;
#endif

/* bf16 is narrowed by adding this and truncating. A NaN survives if its low half is clear, which
 * holds for every NaN that arithmetic makes from bf16 inputs. */
#define BF16_HALF_ULP 0x8000

#endif
