#include "bounds.h"

static bool is_correctly_rounded(simdact_kind kind) {
    return kind == SIMDACT_IDENTITY || kind == SIMDACT_RELU || kind == SIMDACT_LEAKY_RELU ||
           kind == SIMDACT_RELU2 || kind == SIMDACT_CLIP || kind == SIMDACT_THRESHOLDED_RELU ||
           kind == SIMDACT_HARDSHRINK || kind == SIMDACT_SOFTSHRINK;
}

static bool has_default_parameters(simdact_act act) {
    simdact_act usual = act;
    simdact_from_name(simdact_name(act), &usual);
    return act.alpha == usual.alpha && act.beta == usual.beta;
}

static void set_floor(error_bound *b, double floor, double from, double to) {
    b->floor = floor;
    b->floor_from = from;
    b->floor_to = to;
}

/* `wide` is false for the 16-bit types, which get no allowance in ULPs. */
static void add_allowances(error_bound *b, simdact_act act, bool slope, bool wide) {
    double crossing = wide ? 0.5 : 1.0 / 16, rate = 0;
    switch (act.kind) {
    case SIMDACT_GELU_ERF:
    case SIMDACT_GELU_TANH:
        b->ulps_per_square = wide ? 4 : 0;
        /* fall through */
    case SIMDACT_SILU:
    case SIMDACT_MISH:
    case SIMDACT_HARDSWISH:
        set_floor(b, slope ? crossing : 0, -3, 0);
        break;
    case SIMDACT_SWISH:
        set_floor(b, slope ? crossing : 0, -3 / act.alpha, 0);
        /* fall through */
    case SIMDACT_SOFTPLUS:
        rate = act.alpha;
        break;
    case SIMDACT_CELU:
        rate = 1 / act.alpha;
        break;
    case SIMDACT_SCALED_TANH:
        rate = act.beta;
        break;
    case SIMDACT_HARDSIGMOID:
        set_floor(b, slope ? 0 : crossing, -INFINITY, INFINITY);
        b->kinks[0] = -act.beta / act.alpha;
        b->kinks[1] = (1 - act.beta) / act.alpha;
        b->kink_jump = slope ? fabs(act.alpha) * 1.01 : 0;
        break;
    case SIMDACT_XIELU:
        set_floor(b, 2 * fmax(1, act.beta), -INFINITY, 0x1p-1074);
        b->kinks[0] = b->kinks[1] = -1e-6;
        b->kink_jump = slope ? act.beta : 0;
        break;
    default:
        break;
    }
    b->ulps_per_unit = wide && rate != 1 ? 2 * rate : 0;
}

static void add_ranges(error_bound *b, simdact_kind kind) {
    if (kind == SIMDACT_SIGMOID || kind == SIMDACT_SOFTPLUS || kind == SIMDACT_HARDSIGMOID)
        b->lowest = 0;
    if (kind == SIMDACT_TANH)
        b->lowest = -1;
    if (kind == SIMDACT_SIGMOID || kind == SIMDACT_TANH || kind == SIMDACT_HARDSIGMOID)
        b->highest = 1;
    if (kind == SIMDACT_HARDSIGMOID || kind == SIMDACT_HARDSWISH)
        b->constants[0] = 0;
    if (kind == SIMDACT_HARDSIGMOID)
        b->constants[1] = 1;
}

error_bound bound_of(kernel_id kernel) {
    const number_format *format = format_of(kernel.type);
    bool wide = format->size > 2, slope = kernel.way != VALUE;
    simdact_act act = kernel.act;
    error_bound b = {.ulps = !wide   ? 0.75
                             : slope ? 8
                                     : 5,
                     .tiny = (kernel.type == SIMDACT_F64 ? 1e-300 : 1e-35) *
                             (has_default_parameters(act) ? 1 : 1024),
                     .kinks = {NAN, NAN},
                     .constants = {NAN, NAN},
                     .lowest = -INFINITY,
                     .highest = INFINITY,
                     .epsilon = ldexp(1, 1 - format->precision),
                     .smallest_normal = ldexp(1, format->min_exponent),
                     .largest_binade = ldexp(1, format->max_exponent - 1)};
    act.alpha = rounded(compute_type_of(kernel.type), act.alpha);
    act.beta = rounded(compute_type_of(kernel.type), act.beta);
    if (kernel.way != SLOPE_FROM_OUTPUT)
        add_allowances(&b, act, slope, wide);
    else if (act.kind == SIMDACT_ELU || act.kind == SIMDACT_CELU || act.kind == SIMDACT_SELU)
        set_floor(&b, 1, -INFINITY, INFINITY);
    if (!slope)
        add_ranges(&b, act.kind);
    if (is_correctly_rounded(act.kind)) {
        b.ulps = wide ? 0.5 : b.ulps;
        b.tiny = wide ? 0 : 0x1p-149;
    } else if (kernel.type == SIMDACT_F32 && act.flags & SIMDACT_FAST) {
        b.fast = slope ? 2e-6 : 1e-6;
        b.fast_floor = 1;
    } else if (kernel.type == SIMDACT_F16 && act.flags & SIMDACT_FAST_F16 && !slope) {
        b.fast = 4e-3;
        b.fast_floor = 1.0 / 8;
    }
    return b;
}

/* The nearest number of the type on that side of the limit. Infinity stands for all beyond. */
static double inward(simdact_type type, long double limit, int side) {
    uint64_t bits = encode(type, limit);
    double near = decode(type, bits);
    if (isinf(near) || (near - limit) * side >= 0)
        return near;
    if (near == 0)
        return side * decode(type, 1);
    return decode(type, (near > 0) == (side > 0) ? bits + 1 : bits - 1);
}

interval acceptable(kernel_id kernel, const error_bound *bound, double x, long double truth) {
    if (isnan(truth))
        return (interval){NAN, NAN};
    double nearest = rounded(kernel.type, truth);
    if (isinf(nearest) && (isinf(x) || isinf(rounded(kernel.type, truth / 2))))
        return (interval){nearest, nearest};
    /* The limits at infinity are exact, but for ties. */
    long double allowed = isinf(x)
                              ? ulp_of(kernel.type, truth) * 0.5001L
                              : tolerance(bound, x, (double)fmaxl(fminl(truth, 1.7e308), -1.7e308));
    if (isinf(x) && fabsl(truth) < 1e-60)
        allowed = fabsl(truth);
    interval range = {inward(kernel.type, truth - allowed, 1),
                      inward(kernel.type, truth + allowed, -1)};
    /* Half the smallest f64 ULP is 0 in a double, and a finite value must not overflow. */
    range = (interval){fmin(range.low, nearest), fmax(range.high, nearest)};
    if (!isinf(nearest)) {
        double largest = decode(kernel.type, encode(kernel.type, INFINITY) - 1);
        range = (interval){fmax(range.low, -largest), fmin(range.high, largest)};
    }
    return (interval){fmax(range.low, bound->lowest), fmin(range.high, bound->highest)};
}

double product_tolerance(kernel_id kernel, double x, long double truth, double factor) {
    error_bound bound = bound_of(kernel);
    double error = tolerance(&bound, x, (double)truth);
    if (format_of(kernel.type)->size == 2) {
        /* Narrowed once, last: only the quarter ULP comes through, and no f16 underflow. */
        bound.smallest_normal = 0x1p-126;
        bound.ulps = 0.25;
        error = tolerance(&bound, x, (double)truth);
    }
    double spread = error * fabs(factor);
    return spread + 0.501 * ulp_of(kernel.type, fabsl(truth * factor) + spread);
}
