/* The call for a matrix product's output tile: the choice of a way through it. */
#include "../base/narrow_rows.h"
#include "../dispatch/kernels.h"
#include "reals.h"
#include "rounding.h"
#include "tile_checks.h"

INLINE const void *element_at(const void *start, simdact_type type, size_t index) {
    return start ? (const char *)start + index * size_of(type) : NULL;
}

INLINE void *output_at(const simdact_tile *t, size_t row, size_t column) {
    return (char *)t->y + (row * t->y_stride + column) * size_of(t->y_type);
}

/* n columns of `rows` rows, with the given bias. */
INLINE rows_job job_at(simdact_act act, const simdact_tile *t, size_t row, size_t rows,
                       size_t column, size_t n, const void *bias) {
    size_t size = size_of(t->x_type);
    column *= column_step(t);
    return (rows_job){{n, output_at(t, row, column / column_step(t)),
                       element_at(t->x, t->x_type, row * t->x_stride + column),
                       element_at(t->up, t->x_type, row * t->up_stride + column), bias, 0,
                       act.alpha, act.beta},
                      rows,
                      t->y_stride * size_of(t->y_type),
                      t->x_stride * size,
                      t->up_stride * size};
}

/* Whether each row starts where the one before ends. */
INLINE bool is_gapless(const simdact_tile *t) {
    size_t span = t->cols * column_step(t);
    return t->y_stride == t->cols && t->x_stride == span && (!t->up || t->up_stride == span);
}

INLINE void run_rows(rows_kernel kernel, simdact_act act, const simdact_tile *t, size_t column,
                     size_t n, const void *bias, unsigned options) {
    for (size_t row = 0; row < t->rows; row += ROWS_AT_ONCE) {
        rows_job job = job_at(act, t, row, smaller(ROWS_AT_ONCE, t->rows - row), column, n, bias);
        job.first.options = options;
        kernel(&job);
    }
}

/* The same out of line, for the tiles that are not in a hurry. */
OUTLINE void run_narrowing_rows(rows_kernel kernel, simdact_act act, const simdact_tile *t,
                                size_t column, size_t n, const void *bias) {
    run_rows(kernel, act, t, column, n, bias, 0);
}

/* For an activation with no kernel for rows. */
OUTLINE void run_strided_rows(map_kernel kernel, simdact_act act, const simdact_tile *t) {
    const size_t size = size_of(t->y_type);
    const size_t most = t->cols * size < NARROW_ROW_BYTES ? ROWS_AT_ONCE : 1;
    narrow_pack packed;
    for (size_t row = 0; row < t->rows; row += most) {
        const rows_job job = job_at(act, t, row, smaller(most, t->rows - row), 0, t->cols, t->bias);
        if (job.rows > 1)
            simdact_pack_rows(&packed, &job, size, 1);
        run_job(kernel, *(job.rows > 1 ? &packed.job.first : &job.first));
        if (job.rows > 1)
            unpack_rows(&packed, &job, size);
    }
}

/* A tile whose operands all have y's type, and need nothing done to them. */
INLINE void run_direct_tile(isa_level isa, simdact_act act, const simdact_tile *t) {
    enum { WIDE_ROW = 256 };
    static const _Alignas(64) char no_bias[256] = {0}; /* one step of the widest loop */
    bool gapless = is_gapless(t);
    bool flat = gapless && (!t->bias || (t->rows > FEW_ROWS && t->cols < WIDE_ROW));
    rows_kernel by_rows = rows_table_for(isa, t->y_type)->same_type[act.kind];
    if (by_rows && !flat && !faster_values(isa, t->y_type, act) &&
        (t->bias || t->cols < WIDE_ROW)) {
        run_rows(by_rows, act, t, 0, t->cols, t->bias ? t->bias : no_bias,
                 t->bias ? 0 : MAP_REPEATS_EXTRA);
        return;
    }
    const value_kernels *values = values_of(isa, t->y_type, act);
    map_kernel kernel = t->bias ? values->biased : values->plain;
    map_job job = job_at(act, t, 0, 1, 0, t->rows * t->cols, t->bias).first;
    if (gapless && t->bias) {
        fused_table_for(isa, t->y_type)
            ->by_channel(kernel, &job, (simdact_shape){t->rows, t->cols, 1});
    } else if (gapless) {
        run_job(kernel, job);
    } else {
        run_strided_rows(kernel, act, t);
    }
}

enum { BLOCK_BYTES = 4096 };
typedef REALS(BLOCK_BYTES) tile_block;

/* A block of a bias in the compute type, or NULL. */
static const void *stage_bias(isa_level isa, const simdact_tile *t, const void *bias,
                              tile_block *block, size_t column, size_t n) {
    if (!bias)
        return NULL;
    staging how = {column_step(t), NULL, -HUGE_VAL, HUGE_VAL, 0};
    fused_table_for(isa, t->bias_type)
        ->widen(n, block, element_at(bias, t->bias_type, column * how.spacing), &how);
    return block;
}

static rows_kernel narrowing_kernel(isa_level isa, simdact_act act, const simdact_tile *t) {
    return narrowing_of(isa, t->y_type, act, t->up);
}

/* The kernel for a SwiGLU on (gate, up) pairs, or NULL. */
static pairs_kernel pairs_kernel_for(isa_level isa, simdact_act act, const simdact_tile *t) {
    bool is_swiglu =
        PART_IS_BUILT(PART_swish) && (act.kind == SIMDACT_SWISH || act.kind == SIMDACT_SILU);
    if (!is_swiglu || column_step(t) != 2 || t->up != element_at(t->x, t->x_type, 1) ||
        (t->rows > 1 && t->up_stride != t->x_stride))
        return NULL;
    const fused_table *table = fused_table_for(isa, t->y_type);
    return t->x_type == t->y_type     ? table->swiglu_of_pairs
           : t->x_type == SIMDACT_F32 ? table->swiglu_of_wide_pairs
                                      : NULL;
}

/* n columns of every row, whose biases are staged already. Each row goes through the compute type,
 * skipping each stage that has nothing to do. */
static void run_staged_columns(isa_level isa, simdact_act act, const simdact_tile *t, size_t column,
                               size_t n, const staging *gate_stage, const staging *up_stage) {
    simdact_type wide = compute_type(t->y_type);
    bool stage_gate = t->x_type != wide || gate_stage->spacing == 2 || t->limit != 0;
    bool stage_up = t->up && (stage_gate || has_gate_options(t));
    const void *bias = stage_gate ? NULL : gate_stage->bias;
    rows_kernel narrowing = narrowing_kernel(isa, act, t);
    if (narrowing && !stage_gate && !stage_up) {
        run_narrowing_rows(narrowing, act, t, column, n, bias);
        return;
    }
    if (t->y_type != wide)
        act.flags = 0; /* The fast tier's absolute error is too much for a narrow type's bound. */
    const value_kernels *values = values_of(isa, wide, act);
    widen_kernel widen = fused_table_for(isa, t->x_type)->widen;
    tile_block gate, up;
    if (t->y_type != wide)
        pad_reals(wide, &gate, n); /* Narrowing reads whole registers. */
    for (size_t row = 0; row < t->rows; row++) {
        rows_job job = job_at(act, t, row, 1, column, n, bias);
        if (stage_gate) {
            widen(n, &gate, job.first.x, gate_stage);
            job.first.x = &gate;
        }
        if (stage_up) {
            widen(n, &up, job.first.factor, up_stage);
            job.first.factor = &up;
        }
        if (narrowing) {
            narrowing(&job);
            continue;
        }
        if (t->y_type != wide)
            job.first.y = &gate;
        run_job(bias ? values->biased : values->plain, job.first);
        if (t->y_type != wide)
            fused_table_for(isa, t->y_type)->narrow(n, output_at(t, row, column), &gate);
    }
}

OUTLINE void run_staged_tile(isa_level isa, simdact_act act, const simdact_tile *given) {
    simdact_tile joined = *given, *t = &joined;
    if (is_gapless(t) && !t->bias && !t->up_bias) {
        t->cols *= t->rows;
        t->rows = 1;
    }
    size_t block = BLOCK_BYTES / size_of(compute_type(t->y_type));
    double limit = t->limit != 0 ? t->limit : HUGE_VAL;
    pairs_kernel on_pairs = pairs_kernel_for(isa, act, t);
    tile_block bias, up_bias;
    for (size_t column = 0; column < t->cols; column += block) {
        size_t n = smaller(block, t->cols - column);
        staging gate = {column_step(t), stage_bias(isa, t, t->bias, &bias, column, n), -HUGE_VAL,
                        limit, 0};
        staging up = {column_step(t), stage_bias(isa, t, t->up_bias, &up_bias, column, n), -limit,
                      limit, t->up_offset};
        if (!on_pairs) {
            run_staged_columns(isa, act, t, column, n, &gate, &up);
            continue;
        }
        rows_job job = job_at(act, t, 0, t->rows, column, n, NULL);
        on_pairs(&(pairs_job){n, t->rows, job.y_pitch, job.x_pitch, job.first.y, job.first.x,
                              gate.bias, up.bias, act.alpha, limit, t->up_offset});
    }
}

OUTLINE simdact_status apply_any_tile(const simdact_act *given, const simdact_tile *tile) {
    ROUND_TO_NEAREST(apply_any_tile(given, tile));
    simdact_act act = {given->kind, given->flags, given->alpha, given->beta};
    TRY(check_tile(&act, tile));
    if (tile->rows == 0 || tile->cols == 0)
        return SIMDACT_OK;
    isa_level isa = active_isa();
    bool is_plain = column_step(tile) == 1 && !has_gate_options(tile) &&
                    (!tile->bias || tile->bias_type == tile->x_type);
    if (is_plain && tile->x_type == tile->y_type)
        run_direct_tile(isa, act, tile);
    else if (is_plain && tile->x_type == SIMDACT_F32 && (tile->bias || !is_gapless(tile)) &&
             narrowing_kernel(isa, act, tile))
        run_narrowing_rows(narrowing_kernel(isa, act, tile), act, tile, 0, tile->cols, tile->bias);
    else
        run_staged_tile(isa, act, tile);
    return SIMDACT_OK;
}

/* A few strided rows of f32 with a bias, as a matrix product's inner loop leaves them. */
INLINE bool is_small_f32_tile(const simdact_tile *t) {
    return F32_IS_BUILT && t && t->size == sizeof *t && t->rows - 1 < ROWS_AT_ONCE && t->cols &&
           t->bias && t->y_stride != t->cols && !t->up && !t->flags && t->y_type == SIMDACT_F32 &&
           t->x_type == SIMDACT_F32 && t->bias_type == SIMDACT_F32 && !has_gate_options(t);
}

/* The checks would take as long as such a tile's work. On a copy whose options are constants, the
 * compiler drops most of them. */
simdact_status simdact_apply_tile(simdact_act act, const simdact_tile *tile) {
    const isa_level isa = isa_if_chosen();
    if (USUALLY(is_small_f32_tile(tile) && isa != ISA_NOT_CHOSEN && !act.flags &&
                rounds_to_nearest())) {
        const simdact_tile t = {.size = sizeof t,
                                .rows = tile->rows,
                                .cols = tile->cols,
                                .y = tile->y,
                                .y_stride = tile->y_stride,
                                .y_type = SIMDACT_F32,
                                .x = tile->x,
                                .x_stride = tile->x_stride,
                                .x_type = SIMDACT_F32,
                                .bias = tile->bias,
                                .bias_type = SIMDACT_F32};
        simdact_act checked = act;
        TRY(check_tile(&checked, &t));
        const rows_kernel kernel = rows_table_for(isa, SIMDACT_F32)->same_type[act.kind];
        const rows_job job = job_at(checked, &t, 0, t.rows, 0, t.cols, t.bias);
        if (USUALLY(kernel))
            return kernel(&job);
    }
    return apply_any_tile(&act, tile);
}
