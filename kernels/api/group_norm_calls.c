/* Group and instance norm, with channels first or last. */
#include "norm_rows.h"
#include "rounding.h"

typedef struct {
    isa_level isa;
    simdact_type type;
    simdact_act act;
    simdact_shape shape;
    size_t channels; /* in a group */
    double epsilon;
    void *y;
    const void *x, *weight, *bias;
} group_norm;

/* ---- Channels first: a group is a row, and its channels are planes. ---- */

/* The job's planes, through a block: several at a time, or a piece of one. */
static void activate_planes(const group_norm *g, normalize_job planes) {
    piece_block u;
    size_t piece = piece_length(g->type), inner = planes.cols;
    size_t together = inner < piece ? piece / inner : 1;
    normalize_job job = planes;
    job.y = &u;
    for (size_t first = 0; first < planes.rows; first += together) {
        job.rows = smaller(together, planes.rows - first);
        job.weight = advanced(planes.weight, g->type, first);
        job.bias = advanced(planes.bias, g->type, first);
        for (size_t from = 0; from < inner; from += piece) {
            job.cols = smaller(piece, inner - from);
            job.v = advanced(planes.v, g->type, first * inner + from);
            norm_table_for(g->isa, g->type)->normalize_to_reals(&job);
            simdact_finish_norm(g->isa, g->act, g->type, job.rows * job.cols,
                                advanced(planes.y, g->type, first * inner + from), &u, NULL);
        }
    }
}

OUTLINE void run_channels_first(const group_norm *g, size_t groups) {
    size_t inner = g->shape.inner, length = g->channels * inner, total = g->shape.outer * groups;
    norm_source source = {g->isa, g->type, true, g->epsilon, {.cols = length, .x_stride = length},
                          NULL,   NULL};
    normalize_job job = {.rows = g->channels,
                         .cols = inner,
                         .y_stride = inner,
                         .v_stride = inner,
                         .are_planes = true};
    batch_statistics batch;
    for (size_t top = 0, channel = 0, most = rows_in_batch(&source); top < total; top += most) {
        source.rows.rows = smaller(most, total - top);
        source.rows.x = advanced(g->x, g->type, top * length);
        simdact_measure_rows(&batch, &source);
        for (size_t i = 0; i < source.rows.rows; i++) {
            job.y = advanced(g->y, g->type, (top + i) * length);
            job.v = advanced(g->x, g->type, (top + i) * length);
            job.weight = advanced(g->weight, g->type, channel);
            job.bias = advanced(g->bias, g->type, channel);
            use_statistics(&job, &batch, &source, i);
            if (g->act.kind == SIMDACT_IDENTITY)
                norm_table_for(g->isa, g->type)->normalize(&job);
            else
                activate_planes(g, job);
            channel = channel + g->channels < g->shape.axis ? channel + g->channels : 0;
        }
    }
}

/* ---- Channels last: neighbouring groups are a band of columns, taken a strip at a time. ---- */

enum { BAND_GROUPS = 64, STRIP_BYTES = PIECE_BYTES / 2 };

typedef REALS(STRIP_BYTES) strip_reals;

typedef struct {
    size_t image, first, width; /* The first two count elements and channels. */
    norm_statistics groups[BAND_GROUPS];
    strip_reals prescale, shift, scale, offset, weight, bias;
} group_band;

/* Gives the strip from column `from` its groups' statistics so far, and returns its job. */
static columns_job lay_out_strip(const group_norm *g, group_band *band, size_t from) {
    size_t cols = smaller(STRIP_BYTES / real_size(g->type), band->width - from);
    bool has_frames = false;
    const norm_statistics *s = &band->groups[from / g->channels];
    for (size_t i = 0, end = g->channels - from % g->channels; i < cols; end += g->channels, s++) {
        has_frames |= frame_if_any(s) != NULL;
        for (; i < smaller(end, cols); i++) {
            set_real(g->type, &band->prescale, i, s->frame.prescale);
            set_real(g->type, &band->shift, i, s->frame.shift);
            set_real(g->type, &band->scale, i, s->scale);
            set_real(g->type, &band->offset, i, s->offset);
        }
    }
    pad_reals(g->type, &band->prescale, cols);
    pad_reals(g->type, &band->shift, cols);
    pad_reals(g->type, &band->scale, cols);
    pad_reals(g->type, &band->offset, cols);
    return (columns_job){.cols = cols,
                         .stride = g->shape.axis,
                         .prescale = has_frames ? &band->prescale : NULL,
                         .shift = has_frames ? &band->shift : NULL,
                         .scale = &band->scale,
                         .offset = &band->offset,
                         .weight = &band->weight,
                         .bias = &band->bias};
}

/* Adds a strip to its groups' sums, and returns its width. */
static size_t sum_strip(const group_norm *g, group_band *band, size_t from) {
    columns_job job = lay_out_strip(g, band, from);
    strip_reals *sums = &band->weight, *squares = &band->bias; /* which are free until the end */
    for (size_t top = 0; top < g->shape.inner; top += job.rows) {
        job.rows = smaller(MOST_ROWS_SUMMED, g->shape.inner - top);
        job.x = advanced(g->x, g->type, band->image + top * job.stride + band->first + from);
        norm_table_for(g->isa, g->type)->column_moments(&job, sums, squares);
        norm_statistics *s = &band->groups[from / g->channels];
        for (size_t i = 0, end = g->channels - from % g->channels; i < job.cols; s++) {
            long_sum sum = s->sum, square = s->squares;
            for (; i < smaller(end, job.cols); i++) {
                add_real(&sum, g->type, sums, i);
                add_real(&square, g->type, squares, i);
            }
            s->sum = sum;
            s->squares = square;
            end += g->channels;
        }
    }
    return job.cols;
}

static void measure_band(const group_norm *g, group_band *band) {
    size_t count = band->width / g->channels;
    for (size_t i = 0; i < count; i++)
        band->groups[i] = no_statistics();
    for (bool all_settled = false; !all_settled;) {
        for (size_t from = 0; from < band->width;)
            from += sum_strip(g, band, from);
        all_settled = true;
        for (norm_statistics *s = band->groups; s < band->groups + count; s++) {
            if (!s->is_settled)
                end_pass(s, g->type, g->channels * g->shape.inner, g->epsilon);
            all_settled &= s->is_settled;
        }
    }
}

static void lay_out_parameter(const group_norm *g, strip_reals *out, const void *values, size_t n,
                              double otherwise) {
    if (values)
        fused_table_for(g->isa, g->type)->widen(n, out, values, NULL);
    for (size_t i = 0; !values && i < n; i++)
        set_real(g->type, out, i, otherwise);
    pad_reals(g->type, out, n);
}

/* Writes a strip, and returns its width. */
static size_t write_strip(const group_norm *g, group_band *band, size_t from) {
    columns_job job = lay_out_strip(g, band, from);
    size_t channel = band->first + from;
    lay_out_parameter(g, &band->weight, advanced(g->weight, g->type, channel), job.cols, 1);
    lay_out_parameter(g, &band->bias, advanced(g->bias, g->type, channel), job.cols, -0.0);
    job.to_reals = g->act.kind != SIMDACT_IDENTITY;
    size_t together = job.to_reals ? 1 : g->shape.inner;
    if (job.to_reals && job.cols == job.stride && job.cols > 0) /* y has no gaps */
        together = piece_length(g->type) / job.cols;
    piece_block u;
    for (size_t top = 0; top < g->shape.inner; top += together) {
        size_t at = band->image + top * job.stride + channel;
        void *y = advanced(g->y, g->type, at);
        job.rows = smaller(together, g->shape.inner - top);
        job.x = advanced(g->x, g->type, at);
        job.y = job.to_reals ? &u : y;
        norm_table_for(g->isa, g->type)->normalize_columns(&job);
        if (job.to_reals)
            simdact_finish_norm(g->isa, g->act, g->type, job.rows * job.cols, y, &u, NULL);
    }
    return job.cols;
}

OUTLINE void run_channels_last(const group_norm *g, size_t groups) {
    group_band band;
    for (size_t image = 0; image < g->shape.outer; image++) {
        band.image = image * g->shape.axis * g->shape.inner;
        for (size_t group = 0; group < groups; group += BAND_GROUPS) {
            band.first = group * g->channels;
            band.width = smaller(BAND_GROUPS, groups - group) * g->channels;
            measure_band(g, &band);
            for (size_t from = 0; from < band.width;)
                from += write_strip(g, &band, from);
        }
    }
}

static simdact_status run_group_norm(group_norm g, size_t groups, uint32_t flags) {
    TRY(check_activation(&g.act, g.type));
    if (flags & ~(uint32_t)(SIMDACT_NORM_CENTERED | SIMDACT_NORM_CHANNELS_LAST))
        return SIMDACT_UNKNOWN_FLAG;
    TRY(check_epsilon(g.type, g.epsilon));
    if (g.shape.axis && (groups == 0 || g.shape.axis % groups))
        return SIMDACT_BAD_GROUPS;
    size_t n, size = size_of(g.type);
    TRY(simdact_count_shape(&n, g.shape, size));
    if (g.shape.axis == 0 || n == 0)
        return SIMDACT_OK;
    region output = dense(g.y, n, size);
    TRY(check_input(output, dense(g.x, n, size)));
    if (g.weight)
        TRY(check_input(output, dense(g.weight, g.shape.axis, size)));
    if (g.bias)
        TRY(check_input(output, dense(g.bias, g.shape.axis, size)));
    g.isa = active_isa();
    g.channels = g.shape.axis / groups;
    (flags & SIMDACT_NORM_CHANNELS_LAST ? run_channels_last : run_channels_first)(&g, groups);
    return SIMDACT_OK;
}

#define GROUP_NORM_CALL(suffix, T, R, type)                                                        \
    simdact_status simdact_group_norm_##suffix(simdact_act act, simdact_shape shape,               \
                                               size_t groups, double epsilon, uint32_t flags,      \
                                               T *y, const T *x, const T *weight, const T *bias) { \
        TRY(check_built(PART_norm, type));                                                         \
        ROUND_TO_NEAREST(                                                                          \
            simdact_group_norm_##suffix(act, shape, groups, epsilon, flags, y, x, weight, bias));  \
        group_norm g = {ISA_NOT_CHOSEN, type, act, shape, 0, epsilon, y, x, weight, bias};         \
        return run_group_norm(g, groups, flags);                                                   \
    }
ELEMENT_TYPES(GROUP_NORM_CALL)
