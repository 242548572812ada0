/* The operations on one register, for the instruction set that the includer chose. Without a
 * choice, as when an editor opens a header alone, that is plain C. */
#ifndef LANES_SIMD_REGISTERS_H
#define LANES_SIMD_REGISTERS_H

#if defined(ON_AVX512)
#include "avx512.h"
#elif defined(ON_AVX2)
#include "avx2.h"
#elif defined(ON_NEON)
#include "neon.h"
#elif defined(ON_PORTABLE)
#include "portable.h"
#elif !defined(LANES)
#include "scalar.h"
#endif

#endif
