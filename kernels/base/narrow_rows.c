#include "narrow_rows.h"

typedef struct {
    char *to;
    const char *from;
    size_t to_pitch, from_pitch, rows, bytes;
} row_copy;

/* A row is a piece from each end. They may overlap. Rows of one piece go in pairs, since a loop
 * of one copy would spend most of its time on itself. */
INLINE void copy_ends(row_copy c, size_t piece) {
    const size_t last = c.bytes - piece;
    size_t i = 0;
    for (; !last && i + 1 < c.rows; i += 2) {
        memcpy(c.to + i * c.to_pitch, c.from + i * c.from_pitch, piece);
        memcpy(c.to + (i + 1) * c.to_pitch, c.from + (i + 1) * c.from_pitch, piece);
    }
    for (; i < c.rows; i++) {
        memcpy(c.to + i * c.to_pitch, c.from + i * c.from_pitch, piece);
        memcpy(c.to + i * c.to_pitch + last, c.from + i * c.from_pitch + last, piece);
    }
}

void simdact_copy_rows(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t rows,
                       size_t bytes) {
    const row_copy c = {to, from, to_pitch, from_pitch, rows, bytes};
    if (bytes >= 16)
        copy_ends(c, 16);
    else if (bytes >= 8)
        copy_ends(c, 8);
    else if (bytes >= 4)
        copy_ends(c, 4);
    else
        copy_ends(c, 2);
}

static const void *pack_input(char *to, const void *from, size_t pitch, size_t rows, size_t bytes) {
    if (!from)
        return NULL;
    memset(to, 0, NARROW_ROW_BYTES);
    simdact_copy_rows(to, bytes, from, pitch, rows, bytes);
    return to;
}

void simdact_pack_rows(narrow_pack *packed, const rows_job *job, size_t input_size, size_t least) {
    const map_job *top = &job->first;
    const size_t rows = job->rows, bytes = top->n * input_size, n = rows * top->n;
    const map_job row = {n < least ? least : n,
                         packed->x,
                         pack_input(packed->x, top->x, job->x_pitch, rows, bytes),
                         pack_input(packed->factor, top->factor, job->factor_pitch, rows, bytes),
                         pack_input(packed->extra, top->extra, 0, rows, bytes),
                         0,
                         top->alpha,
                         top->beta};
    packed->job = (rows_job){.first = row, .rows = 1};
}
