/* The functions of simdact_inline.h for SIMDACT_LANES lanes. The register layer is included once
 * for each tier, under names of that tier's own. */
#ifndef SIMDACT_LANES /* An editor has opened this header alone. */
#define SIMDACT_LANES 8
#endif

#define SIMDACT_TIER 0
#include "tier.h"
#undef SIMDACT_TIER

#define SIMDACT_TIER 1
#include "tier.h"
#undef SIMDACT_TIER
