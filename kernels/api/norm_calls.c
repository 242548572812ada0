/* RMSNorm and LayerNorm over rows: the checks, and the way through a batch of rows. */
#include "norm_rows.h"
#include "rounding.h"

INLINE simdact_status check_norm_options(const simdact_norm *t) {
    if (RARELY(!t) || RARELY(t->size != sizeof *t))
        TRY(simdact_check_struct(t, sizeof *t));
    if (t->flags & ~(uint32_t)SIMDACT_NORM_CENTERED)
        return SIMDACT_UNKNOWN_FLAG;
    TRY(check_mixable(t->y_type, t->x_type));
    TRY(check_mixable(t->x_type, t->y_type));
    if (t->residual || t->sum)
        TRY(check_mixable(t->residual_type, t->y_type));
    if (t->weight || t->bias)
        TRY(check_mixable(t->weight_type, t->y_type));
    TRY(check_epsilon(t->y_type, t->epsilon));
    if (check_parameter(RULE_FINITE, t->y_type, t->weight_offset))
        return SIMDACT_BAD_WEIGHT_OFFSET;
    return SIMDACT_OK;
}

/* outputs[1] is the sum, if there is one. */
static simdact_status check_norm_input(const simdact_norm *t, const region *outputs,
                                       const void *start, size_t rows, size_t stride,
                                       simdact_type type) {
    region input;
    TRY(strided(&input, start, rows, t->cols, stride, size_of(type)));
    for (size_t i = 0; i < (t->sum ? 2U : 1U); i++)
        TRY(check_input(outputs[i], input));
    return SIMDACT_OK;
}

INLINE simdact_status check_norm_buffers(const simdact_norm *t) {
    region outputs[2];
    TRY(strided(&outputs[0], t->y, t->rows, t->cols, t->y_stride, size_of(t->y_type)));
    if (t->sum) {
        TRY(strided(&outputs[1], t->sum, t->rows, t->cols, t->sum_stride,
                    size_of(t->residual_type)));
        TRY(check_outputs(outputs[0], outputs[1]));
    }
    TRY(check_norm_input(t, outputs, t->x, t->rows, t->x_stride, t->x_type));
    if (t->residual)
        TRY(check_norm_input(t, outputs, t->residual, t->rows, t->residual_stride,
                             t->residual_type));
    if (t->gate)
        TRY(check_norm_input(t, outputs, t->gate, t->rows, t->gate_stride, t->x_type));
    if (t->bias)
        TRY(check_norm_input(t, outputs, t->bias, 1, 0, t->weight_type));
    if (t->weight)
        return check_norm_input(t, outputs, t->weight, 1, 0, t->weight_type);
    return t->weight_offset != 0 ? SIMDACT_NEEDS_WEIGHT : SIMDACT_OK;
}

/* A block that holds columns from `from` on, so that a short row is staged only once. */
typedef struct {
    piece_block block;
    size_t from;
} held_piece;

#define NOT_HELD SIZE_MAX

typedef struct {
    const simdact_norm *norm;
    isa_level isa;
    size_t row;
    held_piece v, weight, bias;
    piece_block u;
} norm_stage;

/* A piece of v, in the residual's type. */
static const void *make_piece_of_v(void *context, size_t from, size_t n) {
    norm_stage *stage = context;
    const simdact_norm *t = stage->norm;
    if (stage->v.from == from)
        return &stage->v.block;
    stage->v.from = from;
    const fused_table *residual = fused_table_for(stage->isa, t->residual_type);
    fused_table_for(stage->isa, t->x_type)
        ->widen(n, &stage->u, advanced(t->x, t->x_type, stage->row * t->x_stride + from), NULL);
    if (t->residual) {
        size_t at = stage->row * t->residual_stride + from;
        residual->widen(n, &stage->u, advanced(t->residual, t->residual_type, at),
                        &(staging){1, &stage->u, -HUGE_VAL, HUGE_VAL, -0.0});
    }
    residual->narrow(n, &stage->v.block, &stage->u);
    return &stage->v.block;
}

/* A piece of the weight or the bias in the compute type, or NULL. */
static const void *wide_parameter(const norm_stage *stage, held_piece *held, const void *values,
                                  size_t from, size_t n) {
    simdact_type type = stage->norm->weight_type;
    if (!values || type == compute_type(type))
        return advanced(values, type, from);
    if (held->from != from)
        fused_table_for(stage->isa, type)->widen(n, held, advanced(values, type, from), NULL);
    held->from = from;
    return held;
}

/* The job's one row, a piece at a time through the compute type. */
static void write_staged_row(norm_stage *stage, simdact_act act, const norm_source *source,
                             normalize_job job) {
    const simdact_norm *t = stage->norm;
    const void *v = job.v;
    void *y = job.y;
    job.y = &stage->u;
    for (size_t from = 0; from < t->cols; from += job.cols) {
        size_t n = job.cols = smaller(piece_length(t->y_type), t->cols - from);
        job.v =
            source->make_piece ? make_piece_of_v(stage, from, n) : advanced(v, source->type, from);
        job.weight = wide_parameter(stage, &stage->weight, t->weight, from, n);
        job.bias = wide_parameter(stage, &stage->bias, t->bias, from, n);
        norm_table_for(stage->isa, source->type)->normalize_to_reals(&job);
        const void *gate = advanced(t->gate, t->x_type, stage->row * t->gate_stride + from);
        if (gate && t->x_type != compute_type(t->x_type)) {
            stage->bias.from = NOT_HELD; /* A gated norm seldom has one, so its block serves. */
            fused_table_for(stage->isa, t->x_type)->widen(n, &stage->bias, gate, NULL);
            gate = &stage->bias;
        }
        simdact_finish_norm(stage->isa, act, t->y_type, n, advanced(y, t->y_type, from), &stage->u,
                            gate);
        if (source->make_piece && t->sum)
            memcpy(advanced(t->sum, source->type, stage->row * t->sum_stride + from), job.v,
                   n * size_of(source->type));
    }
}

/* Where the first pass can leave x + residual for the second, or NULL. */
INLINE void *place_for_v(const simdact_norm *t) {
    void *place = t->sum ? t->sum : t->y_type == t->residual_type ? t->y : NULL;
    bool is_read_later = place == t->gate || place == t->weight || place == t->bias;
    return t->residual && t->x_type == t->residual_type && !is_read_later ? place : NULL;
}

static void run_norm(isa_level isa, simdact_act act, const simdact_norm *t) {
    bool has_sum = t->residual || t->sum;
    void *place = has_sum ? place_for_v(t) : NULL;
    norm_stage stage;
    stage.norm = t;
    stage.isa = isa;
    stage.weight.from = stage.bias.from = NOT_HELD;
    norm_source source = {isa,
                          has_sum ? t->residual_type : t->x_type,
                          t->flags & SIMDACT_NORM_CENTERED,
                          t->epsilon,
                          {0, t->cols, NULL, NULL, NULL, NULL, NULL, 0, t->residual_stride,
                           t->sum ? t->sum_stride : t->y_stride, NULL, 0},
                          has_sum && !place ? make_piece_of_v : NULL,
                          &stage};
    bool is_direct = act.kind == SIMDACT_IDENTITY && !t->gate && !source.make_piece &&
                     source.type == t->y_type &&
                     (!(t->weight || t->bias) || t->weight_type == t->y_type);
    moments_job *rows = &source.rows;
    batch_statistics batch;
    for (size_t top = 0, most = rows_in_batch(&source); top < t->rows; top += most) {
        stage.row = top;
        stage.v.from = NOT_HELD;
        rows->rows = smaller(most, t->rows - top);
        rows->x = advanced(t->x, t->x_type, top * t->x_stride);
        rows->x_stride = t->x_stride;
        if (place) {
            rows->residual = advanced(t->residual, source.type, top * t->residual_stride);
            rows->v = advanced(place, source.type, top * rows->v_stride);
        }
        simdact_measure_rows(&batch, &source);
        size_t together = is_direct && !batch.has_frames ? rows->rows : 1;
        for (size_t i = 0; i < rows->rows; i += together, stage.row += together) {
            normalize_job job = {together,
                                 t->cols,
                                 advanced(t->y, t->y_type, stage.row * t->y_stride),
                                 advanced(rows->x, source.type, i * rows->x_stride),
                                 t->y_stride,
                                 rows->x_stride,
                                 NULL,
                                 NULL,
                                 t->weight,
                                 t->bias,
                                 NULL,
                                 t->weight_offset,
                                 false};
            use_statistics(&job, &batch, &source, i);
            if (is_direct)
                norm_table_for(isa, source.type)->normalize(&job);
            else
                write_staged_row(&stage, act, &source, job);
        }
    }
}

simdact_status simdact_apply_norm(simdact_act act, const simdact_norm *norm) {
    ROUND_TO_NEAREST(simdact_apply_norm(act, norm));
    TRY(check_norm_options(norm));
    TRY(check_built(PART_norm, norm->y_type));
    TRY(check_activation(&act, norm->y_type));
    if (norm->rows == 0 || norm->cols == 0)
        return SIMDACT_OK;
    TRY(check_norm_buffers(norm));
    run_norm(active_isa(), act, norm);
    return SIMDACT_OK;
}
