/* The element-wise tables of one target, on AVX-512's stand-in. Linked ahead of the library, they
 * take the place of plain C's. The build chooses TARGET and its type. */
#include "registers.h"

#include "../../../kernels/loops/target.h"

/* Plain C would do without the kernels that narrow a tile. */
#undef HAS_FUSED_LOOPS
#define HAS_FUSED_LOOPS true

#include "../../../kernels/loops/map/tables.h"
