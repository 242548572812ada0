/* Flash attention on simdact_flash_step_f32. An engine would put its own matrix products in place
 * of the two plain ones. */
#include "attention.h"

#include <math.h>
#include <string.h>

enum { TILE_ROWS = 32, TILE_COLS = 128 };

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

/* scores = q k^T */
static void multiply_by_keys(float *scores, size_t rows, size_t cols, size_t size, const float *q,
                             const float *k) {
    for (size_t i = 0; i < rows; i++) {
        for (size_t j = 0; j < cols; j++) {
            float dot = 0;
            for (size_t d = 0; d < size; d++)
                dot += q[i * size + d] * k[j * size + d];
            scores[i * TILE_COLS + j] = dot;
        }
    }
}

/* out = rescale out + p v */
static void add_values(float *out, size_t rows, size_t cols, size_t size, const float *rescale,
                       const float *p, const float *v) {
    for (size_t i = 0; i < rows; i++, out += size) {
        for (size_t d = 0; d < size; d++)
            out[d] *= rescale[i];
        for (size_t j = 0; j < cols; j++) {
            for (size_t d = 0; d < size; d++)
                out[d] += p[i * TILE_COLS + j] * v[j * size + d];
        }
    }
}

/* Whether some row of the block sees some column. A block that none does needs no products. */
static int is_seen(const simdact_attention *block) {
    int64_t last_row = block->offset + (int64_t)block->rows - 1;
    if (block->flags & SIMDACT_ATTENTION_CAUSAL && last_row < 0)
        return 0;
    int64_t gap = last_row < 0 ? -last_row : block->offset - ((int64_t)block->cols - 1);
    return block->window == 0 || gap < 0 || (size_t)gap < block->window;
}

static simdact_status attend_from(const attention_head *h, size_t first, size_t rows, float *out) {
    float scores[TILE_ROWS * TILE_COLS], rescale[TILE_ROWS], max[TILE_ROWS], sum[TILE_ROWS];
    for (size_t i = 0; i < rows; i++) {
        max[i] = (float)h->sink;
        sum[i] = isinf(h->sink) ? 0.0F : 1.0F;
    }
    memset(out, 0, rows * h->size * sizeof *out);
    simdact_attention block = {
        .size = sizeof block,
        .rows = rows,
        .x_stride = TILE_COLS,
        .y_stride = TILE_COLS,
        .scale = h->scale,
        .softcap = h->softcap,
        .window = h->window,
        .mask_stride = h->mask_stride,
        .mask_type = SIMDACT_F32,
        .mask_scale = h->slope,
        .flags = h->causal ? SIMDACT_ATTENTION_CAUSAL : 0,
    };
    for (size_t key = 0; key < h->keys; key += TILE_COLS) {
        block.cols = smaller(TILE_COLS, h->keys - key);
        block.offset = (int64_t)(h->keys + first) - (int64_t)(h->queries + key);
        block.mask = h->mask ? h->mask + first * h->mask_stride + key : NULL;
        if (!is_seen(&block))
            continue;
        multiply_by_keys(scores, rows, block.cols, h->size, h->q + first * h->size,
                         h->k + key * h->size);
        simdact_status status = simdact_flash_step_f32(&block, scores, rescale, max, sum, scores);
        if (status != SIMDACT_OK)
            return status;
        add_values(out, rows, block.cols, h->size, rescale, scores, h->v + key * h->size);
    }
    for (size_t i = 0; i < rows * h->size; i++)
        out[i] = sum[i / h->size] == 0 ? 0 : out[i] / sum[i / h->size];
    return SIMDACT_OK;
}

simdact_status tiled_attention(const attention_head *head, float *out) {
    simdact_status status = SIMDACT_OK;
    for (size_t first = 0; first < head->queries && status == SIMDACT_OK; first += TILE_ROWS)
        status = attend_from(head, first, smaller(TILE_ROWS, head->queries - first),
                             out + first * head->size);
    return status;
}
