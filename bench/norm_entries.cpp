// simdact's norms and Snake.
#include "problem.h"

namespace {

simdact_norm norm_of(const Problem &p, const Buffers &b) {
    simdact_norm norm = {};
    norm.size = sizeof norm;
    norm.rows = p.shape.outer;
    norm.cols = norm.y_stride = norm.x_stride = p.shape.axis;
    norm.residual_stride = norm.sum_stride = norm.cols;
    norm.y_type = norm.x_type = norm.residual_type = norm.weight_type = p.type;
    norm.y = b.y;
    norm.x = b.x;
    norm.weight = b.z;
    norm.epsilon = NORM_EPSILON;
    if (p.adds_residual()) {
        norm.residual = b.w;
        norm.sum = b.y2;
    }
    if (p.is_layer_norm()) {
        norm.bias = b.z2;
        norm.flags = SIMDACT_NORM_CENTERED;
    }
    return norm;
}

} // namespace

Run simdact_norm_or_snake(const Problem &p, const Buffers &b) {
    const simdact_type type = p.type;
    const simdact_act act = p.act;
    const simdact_shape shape = p.shape;
    const AnyPointer x{b.x}, y{b.y}, z{b.z}, z2{b.z2}, dy{b.w}, frequency{b.wide_z},
        scale{b.wide_z2}, dfrequency{b.y2}, dscale{b.scratch};
    if (p.is_row_norm())
        return [act, norm = norm_of(p, b)] { simdact_apply_norm(act, &norm); };
    if (p.op == Op::snake)
        return [=] { CALL(type, snake, shape, y, x, frequency, scale); };
    if (p.op == Op::snake_backward)
        return [=] {
            CALL(type, snake_backward, shape, y, dfrequency, dscale, x, frequency, scale, dy);
        };
    const uint32_t flags = p.op == Op::group_norm_last ? SIMDACT_NORM_CHANNELS_LAST : 0;
    return [=, groups = p.groups()] {
        CALL(type, group_norm, act, shape, groups, NORM_EPSILON, flags, y, x, z, z2);
    };
}
