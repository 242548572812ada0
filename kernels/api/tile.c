/* The call for a matrix product's output tile. */
#include "../dispatch/kernels.h"
#include "checks.h"
#include "rounding.h"

static size_t column_step(const simdact_tile *tile) {
    return tile->flags & SIMDACT_TILE_INTERLEAVED ? 2 : 1;
}

static simdact_status check_tile_options(const simdact_tile *tile) {
    TRY(simdact_check_struct(tile, sizeof *tile));
    if (tile->flags & ~(uint32_t)SIMDACT_TILE_INTERLEAVED)
        return SIMDACT_UNKNOWN_FLAG;
    TRY(check_mixable(tile->y_type, tile->x_type));
    TRY(check_mixable(tile->x_type, tile->y_type));
    if (tile->bias || tile->up_bias)
        TRY(check_mixable(tile->bias_type, tile->y_type));
    if (tile->limit != 0)
        TRY(check_parameter(RULE_POSITIVE, tile->y_type, tile->limit));
    return check_parameter(RULE_FINITE, tile->y_type, tile->up_offset);
}

static simdact_status check_tile_input(const simdact_tile *tile, region output, const void *start,
                                       size_t rows, size_t stride, simdact_type type) {
    region input;
    size_t span = (tile->cols - 1) * column_step(tile) + 1;
    TRY(simdact_strided(&input, start, rows, span, stride, size_of(type)));
    return check_input(output, input);
}

static simdact_status check_tile_buffers(const simdact_tile *t) {
    region output;
    TRY(simdact_strided(&output, t->y, t->rows, t->cols, t->y_stride, size_of(t->y_type)));
    TRY(check_tile_input(t, output, t->x, t->rows, t->x_stride, t->x_type));
    if (t->up || t->up_bias || t->limit != 0 || t->up_offset != 0)
        TRY(check_tile_input(t, output, t->up, t->rows, t->up_stride, t->x_type));
    if (t->bias)
        TRY(check_tile_input(t, output, t->bias, 1, 0, t->bias_type));
    if (t->up_bias)
        TRY(check_tile_input(t, output, t->up_bias, 1, 0, t->bias_type));
    return SIMDACT_OK;
}

static const void *element_at(const void *start, simdact_type type, size_t index) {
    return start ? (const char *)start + index * size_of(type) : NULL;
}

static void *output_at(const simdact_tile *tile, size_t row, size_t column) {
    return (char *)tile->y + (row * tile->y_stride + column) * size_of(tile->y_type);
}

/* Whether y's own kernel can read every operand where it lies. */
static bool is_direct(const simdact_tile *t) {
    return t->x_type == t->y_type && (!t->bias || t->bias_type == t->y_type) && !t->up_bias &&
           column_step(t) == 1 && t->limit == 0 && t->up_offset == 0;
}

static void run_direct_tile(isa_level isa, simdact_act act, const simdact_tile *t) {
    const value_kernels *values = values_of(isa, t->y_type, act);
    map_kernel kernel = t->bias ? values->biased : values->plain;
    map_job job = {t->cols, t->y, t->x, t->up, t->bias, 0, act.alpha, act.beta};
    bool gapless =
        t->y_stride == t->cols && t->x_stride == t->cols && (!t->up || t->up_stride == t->cols);
    if (gapless && t->bias) {
        fused_table_for(isa, t->y_type)
            ->by_channel(kernel, &job, (simdact_shape){t->rows, t->cols, 1});
        return;
    }
    job.n *= gapless ? t->rows : 1;
    for (size_t row = 0; row < (gapless ? 1 : t->rows); row++) {
        job.y = output_at(t, row, 0);
        job.x = element_at(t->x, t->x_type, row * t->x_stride);
        job.factor = element_at(t->up, t->x_type, row * t->up_stride);
        run_job(kernel, job);
    }
}

typedef struct {
    _Alignas(64) char bytes[4096];
} tile_block;

/* A block of a bias in the compute type, or NULL. */
static const void *stage_bias(isa_level isa, const simdact_tile *t, const void *bias,
                              tile_block *block, size_t column, size_t n) {
    staging how = {column_step(t), NULL, -HUGE_VAL, HUGE_VAL, 0};
    if (bias)
        fused_table_for(isa, t->bias_type)
            ->widen(n, block, element_at(bias, t->bias_type, column * how.spacing), &how);
    return bias ? block : NULL;
}

/* Blocks of columns go through the compute type, skipping each stage that has nothing to do. */
static void run_staged_tile(isa_level isa, simdact_act act, const simdact_tile *t) {
    simdact_type wide = compute_type(t->y_type);
    if (t->y_type != wide)
        act.flags = 0; /* The fast tier's absolute error is too much for a narrow type's bound. */
    const value_kernels *values = values_of(isa, wide, act);
    widen_kernel widen = fused_table_for(isa, t->x_type)->widen;
    size_t step = column_step(t), block = sizeof(tile_block) / size_of(wide);
    double limit = t->limit != 0 ? t->limit : HUGE_VAL;
    bool stage_gate = t->x_type != wide || step == 2 || t->limit != 0;
    bool stage_up = t->up && (stage_gate || t->up_bias || t->up_offset != 0);
    tile_block gate, up, bias, up_bias;
    for (size_t column = 0; column < t->cols; column += block) {
        size_t n = smaller(block, t->cols - column);
        staging gate_stage = {step, stage_bias(isa, t, t->bias, &bias, column, n), -HUGE_VAL, limit,
                              0};
        staging up_stage = {step, stage_bias(isa, t, t->up_bias, &up_bias, column, n), -limit,
                            limit, t->up_offset};
        const void *kernel_bias = stage_gate ? NULL : gate_stage.bias;
        map_job job = {n, NULL, NULL, NULL, kernel_bias, 0, act.alpha, act.beta};
        for (size_t row = 0; row < t->rows; row++) {
            job.x = element_at(t->x, t->x_type, row * t->x_stride + column * step);
            job.factor = element_at(t->up, t->x_type, row * t->up_stride + column * step);
            if (stage_gate) {
                widen(n, &gate, job.x, &gate_stage);
                job.x = &gate;
            }
            if (stage_up) {
                widen(n, &up, job.factor, &up_stage);
                job.factor = &up;
            }
            job.y = t->y_type == wide ? output_at(t, row, column) : &gate;
            run_job(kernel_bias ? values->biased : values->plain, job);
            if (t->y_type != wide)
                fused_table_for(isa, t->y_type)->narrow(n, output_at(t, row, column), &gate);
        }
    }
}

simdact_status simdact_apply_tile(simdact_act act, const simdact_tile *tile) {
    ROUND_TO_NEAREST(simdact_apply_tile(act, tile));
    TRY(check_tile_options(tile));
    TRY(check_activation(&act, tile->y_type));
    if (tile->rows == 0 || tile->cols == 0)
        return SIMDACT_OK;
    TRY(check_tile_buffers(tile));
    if (is_direct(tile))
        run_direct_tile(active_isa(), act, tile);
    else
        run_staged_tile(active_isa(), act, tile);
    return SIMDACT_OK;
}
