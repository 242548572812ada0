/* Checks of arguments. They are inline, so that each call pays only for the ones it needs. */
#ifndef SIMDACT_CHECKS_H
#define SIMDACT_CHECKS_H

#include "simdact.h"

#include "../base/parts.h"

#define TRY(check)                                                                                 \
    do {                                                                                           \
        simdact_status failure = (check);                                                          \
        if (RARELY(failure))                                                                       \
            return failure;                                                                        \
    } while (0)

/* suffix, stored type, compute type, enumerator */
#define ELEMENT_TYPES(X)                                                                           \
    X(f32, float, float, SIMDACT_F32)                                                              \
    X(f64, double, double, SIMDACT_F64)                                                            \
    X(bf16, uint16_t, float, SIMDACT_BF16)                                                         \
    X(f16, uint16_t, float, SIMDACT_F16)

/* Of a type that is built, or of its compute type. */
INLINE size_t size_of(simdact_type type) {
    if (F64_IS_BUILT && type == SIMDACT_F64)
        return 8;
    return type == SIMDACT_F32 || !(BF16_IS_BUILT || F16_IS_BUILT) ? 4 : 2;
}

INLINE simdact_type compute_type(simdact_type type) {
    return type == SIMDACT_F64 ? SIMDACT_F64 : SIMDACT_F32;
}

INLINE simdact_status check_mixable(simdact_type type, simdact_type with) {
    bool known = type >= SIMDACT_F32 && type <= SIMDACT_F16;
    if (!known || compute_type(type) != compute_type(with))
        return SIMDACT_BAD_TYPE;
    return type_is_built(type) ? SIMDACT_OK : SIMDACT_NOT_BUILT;
}

INLINE simdact_status check_built(int part MAYBE_UNUSED, simdact_type type) {
    return PART_IS_BUILT(part) && type_is_built(type) ? SIMDACT_OK : SIMDACT_NOT_BUILT;
}

INLINE simdact_status check_gradients_built(void) {
    return GRADIENTS_ARE_BUILT ? SIMDACT_OK : SIMDACT_NOT_BUILT;
}

/* ---- Parameters ---- */

INLINE double as_computed(simdact_type type, double a) {
    return type == SIMDACT_F64 ? a : (double)(float)a;
}

typedef enum {
    RULE_UNUSED,
    RULE_FINITE,
    RULE_NOT_NEGATIVE,
    RULE_POSITIVE,
    RULE_NOT_ZERO,
    RULE_SCALE,
    RULE_SIGNED_SCALE,
    RULE_LOWER_LIMIT,
    RULE_UPPER_LIMIT
} parameter_rule;

/* `before` is the parameter before this one. */
INLINE bool obeys(parameter_rule rule, double a, double before) {
    switch (rule) {
    case RULE_UNUSED:
        return true;
    case RULE_FINITE:
        return isfinite(a);
    case RULE_NOT_NEGATIVE:
        return a >= 0 && isfinite(a);
    case RULE_POSITIVE:
        return a > 0 && isfinite(a);
    case RULE_NOT_ZERO:
        return a != 0 && isfinite(a);
    case RULE_SCALE:
        return a >= 0x1p-10 && a <= 0x1p10;
    case RULE_SIGNED_SCALE:
        return a == 0 || (fabs(a) >= 0x1p-10 && fabs(a) <= 0x1p10);
    case RULE_LOWER_LIMIT:
        return !isnan(a);
    case RULE_UPPER_LIMIT:
        return a >= before;
    }
    return false;
}

INLINE simdact_status check_parameter(parameter_rule rule, simdact_type type, double a) {
    return obeys(rule, as_computed(type, a), 0) ? SIMDACT_OK : SIMDACT_BAD_PARAMETER;
}

INLINE const uint8_t *rules_of(simdact_kind kind) {
#define BOTH_RULES(count, a_rule, a, b_rule, b) {a_rule, b_rule}
#define RULES(name, kind, takes, ...) [kind] = APPLY(BOTH_RULES, takes),
    static const uint8_t rules[KIND_LIMIT][2] = { ACTIVATIONS(RULES) };
    return rules[kind];
}

INLINE simdact_status check_kind_and_flags(simdact_act act) {
    if (RARELY((unsigned)act.kind - 1 >= KIND_LIMIT - 1))
        return SIMDACT_UNKNOWN_ACTIVATION;
    const uint32_t known = SIMDACT_FAST | SIMDACT_FAST_F16;
    return RARELY(act.flags & ~known) ? SIMDACT_UNKNOWN_FLAG : SIMDACT_OK;
}

/* Whether it has no parameters, or only an alpha of 1, which every rule allows. */
INLINE bool is_unit(simdact_act act) {
    const uint8_t *rule = rules_of(act.kind);
    if (USUALLY(rule[0] == RULE_UNUSED))
        return true;
    return act.alpha == 1 && rule[1] == RULE_UNUSED;
}

simdact_status simdact_check_rules(const uint8_t rule[2], double alpha, double beta);

/* Rounds the parameters in place, and sets unused ones to 1. */
INLINE simdact_status check_parameters(simdact_act *act, simdact_type type) {
    TRY(check_kind_and_flags(*act));
    if (is_unit(*act)) {
        act->alpha = act->beta = 1;
        return SIMDACT_OK;
    }
    const uint8_t *rule = rules_of(act->kind);
    act->alpha = as_computed(type, act->alpha);
    act->beta = rule[1] == RULE_UNUSED ? 1 : as_computed(type, act->beta);
    if (rule[1] == RULE_UNUSED && obeys(RULE_SCALE, act->alpha, 0)) /* Every rule allows those. */
        return SIMDACT_OK;
    return simdact_check_rules(rule, act->alpha, act->beta);
}

INLINE simdact_status check_activation(simdact_act *act, simdact_type type) {
    TRY(check_parameters(act, type));
    return check_built(act->kind, type);
}

/* A struct from a later header will do if the fields unknown here are zero. */
simdact_status simdact_check_struct(const void *given, size_t known_size);

/* The same for a struct that has grown. `earlier_sizes` lists the sizes of its earlier releases,
 * and ends with 0. The fields that the given one lacks are 0 in the copy. */
simdact_status simdact_read_struct(void *copy, const void *given, size_t known_size,
                                   const size_t *earlier_sizes);

/* ---- Buffers ---- */

/* `rows` runs of `width` bytes, `stride` bytes apart. */
typedef struct {
    uintptr_t start;
    size_t width, rows, stride, element_size;
} region;

INLINE simdact_status check_count(size_t n, size_t element_size) {
    return n > PTRDIFF_MAX / element_size ? SIMDACT_SHAPE_OVERFLOW : SIMDACT_OK;
}

/* n has passed check_count. */
INLINE region dense(const void *start, size_t n, size_t element_size) {
    return (region){(uintptr_t)start, n * element_size, 1, 0, element_size};
}

/* The same for rows, which are not empty. */
simdact_status simdact_strided(region *out, const void *start, size_t rows, size_t cols,
                               size_t stride, size_t element_size);

/* That, with no call for sizes so small that nothing can overflow. */
INLINE simdact_status strided(region *out, const void *start, size_t rows, size_t cols,
                              size_t stride, size_t element_size) {
    if (RARELY((rows | cols | stride) >> (sizeof(size_t) * 4 - 3)) ||
        RARELY(stride < cols && rows > 1)) {
        region large;
        TRY(simdact_strided(&large, start, rows, cols, stride, element_size));
        *out = large;
        return SIMDACT_OK;
    }
    *out = (region){(uintptr_t)start, cols * element_size, rows,
                    rows > 1 ? stride * element_size : 0, element_size};
    return SIMDACT_OK;
}

/* The number of elements, which may be 0. */
simdact_status simdact_count_shape(size_t *n, simdact_shape shape, size_t element_size);

/* That, with no call for sizes so small that nothing can overflow. */
INLINE simdact_status count_shape(size_t *n, simdact_shape shape, size_t element_size) {
    size_t count = 0;
    if (RARELY((shape.outer | shape.axis | shape.inner) >> ((sizeof(size_t) * 8 - 4) / 3)))
        TRY(simdact_count_shape(&count, shape, element_size));
    *n = shape.outer * shape.axis * shape.inner;
    return SIMDACT_OK;
}

bool simdact_rows_meet(const region *a, const region *b);

/* Neither region is empty. */
INLINE bool overlap(region a, region b) {
    size_t a_span = (a.rows - 1) * a.stride + a.width, b_span = (b.rows - 1) * b.stride + b.width;
    if (USUALLY(a.start - b.start + (a_span - 1) >= b_span + (a_span - 1)))
        return false;
    if (a.start == b.start || (a.rows == 1 && b.rows == 1))
        return true;
    region copies[] = {a, b}; /* so that the usual path can keep them in registers */
    return simdact_rows_meet(&copies[0], &copies[1]);
}

INLINE simdact_status check_input(region output, region input) {
    if (RARELY(!output.start) || RARELY(!input.start))
        return SIMDACT_NULL_BUFFER;
    if (USUALLY(!overlap(output, input)))
        return SIMDACT_OK;
    bool same = output.start == input.start && output.width == input.width &&
                output.rows == input.rows && output.stride == input.stride &&
                output.element_size == input.element_size;
    return same ? SIMDACT_OK : SIMDACT_OUTPUT_OVERLAPS_INPUT;
}

INLINE simdact_status check_outputs(region a, region b) {
    if (!a.start || !b.start)
        return SIMDACT_NULL_BUFFER;
    return overlap(a, b) ? SIMDACT_OUTPUTS_OVERLAP : SIMDACT_OK;
}

/* An output and an input of n elements each. */
INLINE simdact_status check_pair(size_t n, size_t element_size, const void *out, const void *in) {
    TRY(check_count(n, element_size));
    return check_input(dense(out, n, element_size), dense(in, n, element_size));
}

#endif
