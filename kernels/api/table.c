/* 8-bit activations, by table. */
#include "../dispatch/kernels.h"
#include "checks.h"
#include "rounding.h"

static int lowest_code(simdact_quantization q) { return q.is_signed ? -128 : 0; }

static simdact_status check_quantization(simdact_quantization q) {
    if (q.zero_point < lowest_code(q) || q.zero_point > lowest_code(q) + 255)
        return SIMDACT_BAD_PARAMETER;
    return check_parameter(RULE_POSITIVE, SIMDACT_F64, q.scale);
}

static uint8_t quantize(double value, simdact_quantization q) {
    double low = lowest_code(q) - q.zero_point, high = low + 255, steps = value / q.scale;
    return (uint8_t)((int)nearbyint(steps < low    ? low
                                    : steps > high ? high
                                                   : steps) +
                     q.zero_point);
}

simdact_status simdact_build_table(simdact_act act, simdact_table *table, simdact_quantization y,
                                   simdact_quantization x) {
    ROUND_TO_NEAREST(simdact_build_table(act, table, y, x));
    TRY(check_parameters(&act, SIMDACT_F64));
    if (!PART_IS_BUILT(PART_table))
        return SIMDACT_NOT_BUILT;
    if (!PART_IS_BUILT(act.kind))
        return SIMDACT_NOT_BUILT;
    TRY(check_quantization(y));
    TRY(check_quantization(x));
    if (!table)
        return SIMDACT_NULL_BUFFER;
    double values[256];
    for (int i = 0; i < 256; i++)
        values[i] = x.scale * (lowest_code(x) + i - x.zero_point);
    /* Always the scalar kernel, so that the cap and the CPU do not change a table. */
    map_job job = {256, values, values, NULL, NULL, 0, act.alpha, act.beta};
    run_job(simdact_value_scalar_f64.any[act.kind].plain, job);
    for (int i = 0; i < 256; i++)
        table->entries[(uint8_t)(lowest_code(x) + i)] = quantize(values[i], y);
    return SIMDACT_OK;
}

simdact_status simdact_apply_table(const simdact_table *table, size_t n, void *y, const void *x) {
    if (!PART_IS_BUILT(PART_table))
        return SIMDACT_NOT_BUILT;
    if (n == 0)
        return SIMDACT_OK;
    TRY(check_pair(n, 1, y, x));
    TRY(check_input(dense(y, n, 1), dense(table, 1, sizeof *table)));
    lookup_for(active_isa())(table->entries, n, y, x);
    return SIMDACT_OK;
}
