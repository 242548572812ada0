#include "checks.h"

simdact_status simdact_check_rules(const uint8_t rule[2], double alpha, double beta) {
    bool valid =
        obeys((parameter_rule)rule[0], alpha, 0) && obeys((parameter_rule)rule[1], beta, alpha);
    return valid ? SIMDACT_OK : SIMDACT_BAD_PARAMETER;
}

simdact_status simdact_check_struct(const void *given, size_t known_size) {
    enum { LARGEST_PLAUSIBLE = 1024 };
    if (!given)
        return SIMDACT_NULL_BUFFER;
    size_t size = *(const size_t *)given;
    if (size < known_size || size > LARGEST_PLAUSIBLE)
        return SIMDACT_BAD_STRUCT_SIZE;
    for (size_t i = known_size; i < size; i++) {
        if (((const unsigned char *)given)[i])
            return SIMDACT_BAD_STRUCT_SIZE;
    }
    return SIMDACT_OK;
}

simdact_status simdact_read_struct(void *copy, const void *given, size_t known_size,
                                   const size_t *earlier_sizes) {
    for (; given && *earlier_sizes; earlier_sizes++) {
        if (*(const size_t *)given == *earlier_sizes) {
            memset(copy, 0, known_size);
            memcpy(copy, given, *earlier_sizes);
            return SIMDACT_OK;
        }
    }
    TRY(simdact_check_struct(given, known_size));
    memcpy(copy, given, known_size);
    return SIMDACT_OK;
}

/* Whether a b <= limit. Small factors skip the division, which would show in a small call. */
static bool product_fits(size_t a, size_t b, size_t limit) {
    bool small = (a | b) >> (sizeof(size_t) * 4) == 0;
    return small ? a * b <= limit : b == 0 || a <= limit / b;
}

static size_t most_elements(size_t element_size) {
    return PTRDIFF_MAX >> (element_size == 8 ? 3 : element_size / 2);
}

simdact_status simdact_strided(region *out, const void *start, size_t rows, size_t cols,
                               size_t stride, size_t element_size) {
    size_t limit = most_elements(element_size);
    if (rows == 1)
        stride = 0;
    else if (stride < cols)
        return SIMDACT_BAD_STRIDE;
    if (cols > limit || !product_fits(rows - 1, stride, limit - cols))
        return SIMDACT_SHAPE_OVERFLOW;
    *out =
        (region){(uintptr_t)start, cols * element_size, rows, stride * element_size, element_size};
    return SIMDACT_OK;
}

simdact_status simdact_count_shape(size_t *n, simdact_shape shape, size_t element_size) {
    size_t limit = most_elements(element_size);
    *n = shape.outer * shape.axis * shape.inner;
    bool fits = !shape.outer || !shape.axis || !shape.inner ||
                (product_fits(shape.outer, shape.axis, limit) &&
                 product_fits(shape.outer * shape.axis, shape.inner, limit));
    return fits ? SIMDACT_OK : SIMDACT_SHAPE_OVERFLOW;
}

/* Rows can interleave without meeting, as the two halves of packed rows do. */
bool simdact_rows_meet(const region *a, const region *b) {
    uintptr_t at_a = a->start, at_b = b->start;
    for (size_t i = 0, j = 0; i < a->rows && j < b->rows;) {
        if (at_a < at_b && at_b - at_a >= a->width) {
            i++;
            at_a += a->stride;
        } else if (at_b < at_a && at_a - at_b >= b->width) {
            j++;
            at_b += b->stride;
        } else {
            return true;
        }
    }
    return false;
}
