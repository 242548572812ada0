/* The checks of a tile's options and buffers. */
#ifndef SIMDACT_TILE_CHECKS_H
#define SIMDACT_TILE_CHECKS_H

#include "checks.h"

INLINE size_t column_step(const simdact_tile *t) {
    return t->flags & SIMDACT_TILE_INTERLEAVED ? 2 : 1;
}

/* Whether it has any of the options that only a gate can have. */
INLINE bool has_gate_options(const simdact_tile *t) {
    return RARELY(t->up_bias) || RARELY(t->limit != 0) || RARELY(t->up_offset != 0);
}

INLINE simdact_status check_tile_options(const simdact_tile *t) {
    if (RARELY(!t) || RARELY(t->size != sizeof *t))
        TRY(simdact_check_struct(t, sizeof *t));
    if (t->flags & ~(uint32_t)SIMDACT_TILE_INTERLEAVED)
        return SIMDACT_UNKNOWN_FLAG;
    TRY(check_mixable(t->y_type, t->x_type));
    if (t->x_type != t->y_type)
        TRY(check_mixable(t->x_type, t->y_type));
    if (t->bias_type != t->y_type && (t->bias || t->up_bias))
        TRY(check_mixable(t->bias_type, t->y_type));
    if (!has_gate_options(t))
        return SIMDACT_OK;
    if (t->limit != 0 && check_parameter(RULE_POSITIVE, t->y_type, t->limit))
        return SIMDACT_BAD_LIMIT;
    return check_parameter(RULE_FINITE, t->y_type, t->up_offset) ? SIMDACT_BAD_UP_OFFSET
                                                                 : SIMDACT_OK;
}

/* y may be narrower than the x or up that it replaces, since each store then trails its load. */
INLINE simdact_status check_tile_input(const simdact_tile *t, region output, const void *start,
                                       size_t rows, size_t stride, simdact_type type) {
    region input = {0};
    TRY(strided(&input, start, rows, (t->cols - 1) * column_step(t) + 1, stride, size_of(type)));
    bool narrows_in_place = start && output.start == input.start && output.stride == input.stride &&
                            output.element_size < input.element_size &&
                            (start == t->x || start == t->up);
    return narrows_in_place ? SIMDACT_OK : check_input(output, input);
}

/* Few tiles have these, so they are kept out of the others' way. */
OUTLINE simdact_status check_up(const simdact_tile *t, region output) {
    const void *starts[] = {t->up, t->up_bias};
    for (int is_bias = 0; is_bias <= (t->up_bias != NULL); is_bias++) {
        TRY(check_tile_input(t, output, starts[is_bias], is_bias || !t->up_stride ? 1 : t->rows,
                             t->up_stride, is_bias ? t->bias_type : t->x_type));
    }
    return SIMDACT_OK;
}

INLINE simdact_status check_tile_buffers(const simdact_tile *t) {
    region output = {0};
    TRY(strided(&output, t->y, t->rows, t->cols, t->y_stride, size_of(t->y_type)));
    TRY(check_tile_input(t, output, t->x, t->rows, t->x_stride, t->x_type));
    if (t->bias)
        TRY(check_tile_input(t, output, t->bias, 1, 0, t->bias_type));
    if (!t->up)
        return has_gate_options(t) ? SIMDACT_NEEDS_UP : SIMDACT_OK;
    return check_up(t, output);
}

/* Rounds the activation's parameters in place. */
INLINE simdact_status check_tile(simdact_act *act, const simdact_tile *tile) {
    TRY(check_tile_options(tile));
    TRY(check_activation(act, tile->y_type));
    return tile->rows == 0 || tile->cols == 0 ? SIMDACT_OK : check_tile_buffers(tile);
}

#endif
