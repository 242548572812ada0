#include "simdact.h"

const char *simdact_version(void) { return SIMDACT_VERSION; }

const char *simdact_status_message(simdact_status status) {
    switch (status) {
    case SIMDACT_OK:
        return "The call succeeded.";
    case SIMDACT_UNKNOWN_ACTIVATION:
        return "There is no activation of that kind or index.";
    case SIMDACT_UNKNOWN_FLAG:
        return "The flags hold a bit that this version does not know.";
    case SIMDACT_UNKNOWN_NAME:
        return "No activation has that name.";
    case SIMDACT_BAD_PARAMETER:
        return "A parameter is NaN or outside its range.";
    case SIMDACT_NULL_BUFFER:
        return "A pointer that the call needs is NULL.";
    case SIMDACT_OUTPUT_OVERLAPS_INPUT:
        return "An output overlaps an input without being exactly that input.";
    case SIMDACT_OUTPUTS_OVERLAP:
        return "Two outputs overlap.";
    case SIMDACT_SHAPE_OVERFLOW:
        return "The shape holds more bytes than a pointer can span.";
    case SIMDACT_NEEDS_INPUT:
        return "This activation's slope does not follow from its output: use simdact_backward.";
    case SIMDACT_UNKNOWN_ISA:
        return "The instruction set is not one of scalar, neon, avx2 and avx512.";
    case SIMDACT_BAD_TYPE:
        return "An element type is unknown, or f64 is mixed with another type.";
    case SIMDACT_BAD_STRIDE:
        return "A row stride is shorter than its row.";
    case SIMDACT_BAD_STRUCT_SIZE:
        return "The struct's size field is not its sizeof, or it sets fields of a later version.";
    case SIMDACT_HAS_OWN_CALL:
        return "That function takes more than a simdact_act can hold, so it needs a call of its "
               "own.";
    case SIMDACT_NOT_BUILT:
        return "This build of simdact leaves out that activation, call, type or gradient.";
    case SIMDACT_NEEDS_UP:
        return "The tile sets limit, up_offset or up_bias, but its up is NULL.";
    case SIMDACT_BAD_LIMIT:
        return "The tile's limit must be finite and above 0, or 0 for none.";
    case SIMDACT_BAD_UP_OFFSET:
        return "The tile's up_offset must be finite.";
    case SIMDACT_BAD_SCALE:
        return "The attention's scale must be finite and not 0.";
    case SIMDACT_BAD_SOFTCAP:
        return "The attention's softcap must lie between 2^-10 and 2^10, or be 0 for none.";
    case SIMDACT_BAD_SINK:
        return "The attention's sink must be finite or -inf. A flash step takes none: start with "
               "max at its logit and sum at 1.";
    case SIMDACT_BAD_MASK_TYPE:
        return "The attention's mask_type is unknown, or mixes f64 with another type.";
    case SIMDACT_BAD_MASK_SCALE:
        return "The attention's mask_scale must be finite and not negative.";
    case SIMDACT_BAD_EPSILON:
        return "The norm's epsilon must be finite and not negative.";
    case SIMDACT_BAD_WEIGHT_OFFSET:
        return "The norm's weight_offset must be finite.";
    case SIMDACT_NEEDS_WEIGHT:
        return "The norm sets weight_offset, but its weight is NULL.";
    case SIMDACT_BAD_GROUPS:
        return "The norm's groups must divide the shape's axis.";
    }
    return "The value is not a simdact status.";
}
