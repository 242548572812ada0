/* Packs narrow strided rows into one row, on which a kernel can fill every lane. */
#ifndef SIMDACT_NARROW_ROWS_H
#define SIMDACT_NARROW_ROWS_H

#include "map_job.h"

enum { NARROW_ROW_BYTES = 32 };

/* For rows of 2 to NARROW_ROW_BYTES bytes. */
HIDDEN void simdact_copy_rows(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t rows, size_t bytes);

typedef struct {
    _Alignas(64) char x[ROWS_AT_ONCE * NARROW_ROW_BYTES];
    char factor[ROWS_AT_ONCE * NARROW_ROW_BYTES], extra[ROWS_AT_ONCE * NARROW_ROW_BYTES];
    rows_job job; /* one row, which is padded to `least` elements, and whose y is its x */
} narrow_pack;

/* `least` elements of the inputs' size are NARROW_ROW_BYTES at most. */
HIDDEN void simdact_pack_rows(narrow_pack *packed, const rows_job *job, size_t input_size,
                              size_t least);

INLINE void unpack_rows(const narrow_pack *packed, const rows_job *job, size_t output_size) {
    const size_t bytes = job->first.n * output_size;
    simdact_copy_rows(job->first.y, job->y_pitch, packed->x, bytes, job->rows, bytes);
}

#endif
