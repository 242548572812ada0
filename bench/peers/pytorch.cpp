// PyTorch's ATen, through the calls that write into a given tensor.
#include "../problem.h"

#include <ATen/Functions.h>
#include <c10/core/InferenceMode.h>

namespace {

using at::Tensor;
#define RUN(...) [=]() mutable { at::__VA_ARGS__; }

Run activate(simdact_act act, Tensor y, const Tensor &x, Tensor scratch) {
    const double a = act.alpha, b = act.beta;
    switch (act.kind) {
    case SIMDACT_RELU:
        return RUN(clamp_min_out(y, x, 0));
    case SIMDACT_LEAKY_RELU:
        return RUN(leaky_relu_out(y, x, a));
    case SIMDACT_CLIP:
        return RUN(clamp_out(y, x, a, b));
    case SIMDACT_THRESHOLDED_RELU:
        return RUN(threshold_out(y, x, a, 0));
    case SIMDACT_HARDSIGMOID:
        return RUN(hardsigmoid_out(y, x));
    case SIMDACT_HARDSWISH:
        return RUN(hardswish_out(y, x));
    case SIMDACT_HARDSHRINK:
        return RUN(hardshrink_out(y, x, a));
    case SIMDACT_SOFTSHRINK:
        return RUN(softshrink_out(y, x, a));
    case SIMDACT_SIGMOID:
        return RUN(sigmoid_out(y, x));
    case SIMDACT_LOG_SIGMOID:
        return RUN(log_sigmoid_forward_out(y, scratch, x));
    case SIMDACT_SOFTPLUS:
        return RUN(softplus_out(y, x, a, 20));
    case SIMDACT_TANH:
        return RUN(tanh_out(y, x));
    case SIMDACT_EXP:
        return RUN(exp_out(y, x));
    case SIMDACT_ELU:
        return RUN(elu_out(y, x, a));
    case SIMDACT_CELU:
        return RUN(elu_out(y, x, a, 1, 1 / a));
    case SIMDACT_SELU:
        return RUN(elu_out(y, x, a, b));
    case SIMDACT_SILU:
        return RUN(silu_out(y, x));
    case SIMDACT_GELU_ERF:
        return RUN(gelu_out(y, x));
    case SIMDACT_GELU_TANH:
        return RUN(gelu_out(y, x, "tanh"));
    case SIMDACT_MISH:
        return RUN(mish_out(y, x));
    default:
        return nullptr;
    }
}

Run gradient_from_output(simdact_act act, Tensor dx, const Tensor &y, const Tensor &dy) {
    const double a = act.alpha, b = act.beta;
    switch (act.kind) {
    case SIMDACT_RELU:
        return RUN(threshold_backward_out(dx, dy, y, 0));
    case SIMDACT_LEAKY_RELU:
        return RUN(leaky_relu_backward_out(dx, dy, y, a, true));
    case SIMDACT_CLIP:
        return RUN(hardtanh_backward_out(dx, dy, y, a, b));
    case SIMDACT_SIGMOID:
        return RUN(sigmoid_backward_out(dx, dy, y));
    case SIMDACT_TANH:
        return RUN(tanh_backward_out(dx, dy, y));
    case SIMDACT_EXP:
        return RUN(mul_out(dx, dy, y));
    case SIMDACT_ELU:
        return RUN(elu_backward_out(dx, dy, a, 1, 1, true, y));
    case SIMDACT_CELU:
        return RUN(elu_backward_out(dx, dy, a, 1, 1 / a, true, y));
    case SIMDACT_SELU:
        return RUN(elu_backward_out(dx, dy, a, b, 1, true, y));
    default:
        return nullptr;
    }
}

// For the calls that have no form with an output. The copy is only for the check, so it is made
// once.
Run allocating(const Tensor &y, const std::function<Tensor()> &call) {
    return [=, first = true]() mutable {
        Tensor result = call();
        if (std::exchange(first, false))
            y.copy_(result);
    };
}

Run gradient(simdact_act act, Tensor dx, const Tensor &x, const Tensor &dy, const Tensor &scratch) {
    const double a = act.alpha, b = act.beta;
    switch (act.kind) {
    case SIMDACT_RELU:
    case SIMDACT_LEAKY_RELU:
    case SIMDACT_CLIP:
        return gradient_from_output(act, dx, x, dy);
    case SIMDACT_SIGMOID:
    case SIMDACT_TANH:
    case SIMDACT_EXP: // It has these from the output only.
        return in_turn({activate(act, dx, x, scratch), gradient_from_output(act, dx, dx, dy)});
    case SIMDACT_THRESHOLDED_RELU:
        return RUN(threshold_backward_out(dx, dy, x, a));
    case SIMDACT_HARDSIGMOID:
        return RUN(hardsigmoid_backward_out(dx, dy, x));
    case SIMDACT_HARDSWISH:
        return allocating(dx, [=] { return at::hardswish_backward(dy, x); });
    case SIMDACT_HARDSHRINK:
    case SIMDACT_SOFTSHRINK:
        return RUN(softshrink_backward_out(dx, dy, x, a));
    case SIMDACT_SOFTPLUS:
        return RUN(softplus_backward_out(dx, dy, x, a, 20));
    case SIMDACT_ELU:
        return RUN(elu_backward_out(dx, dy, a, 1, 1, false, x));
    case SIMDACT_CELU:
        return RUN(elu_backward_out(dx, dy, a, 1, 1 / a, false, x));
    case SIMDACT_SELU:
        return RUN(elu_backward_out(dx, dy, a, b, 1, false, x));
    case SIMDACT_SILU:
        return RUN(silu_backward_out(dx, dy, x));
    case SIMDACT_GELU_ERF:
        return RUN(gelu_backward_out(dx, dy, x));
    case SIMDACT_GELU_TANH:
        return RUN(gelu_backward_out(dx, dy, x, "tanh"));
    case SIMDACT_MISH:
        return allocating(dx, [=] { return at::mish_backward(dy, x); });
    default:
        return nullptr;
    }
}

// Snake has no kernel, so these are its fewest passes, into tensors made beforehand.
Run snake(const Problem &p, const Buffers &b, const Tensor &x, Tensor y, Tensor t, Tensor u) {
    const Tensor frequency = at::from_blob(b.z, {x.size(1), 1}, x.options());
    const Tensor scale = at::from_blob(b.z2, {x.size(1), 1}, x.options());
    if (p.op == Op::snake)
        return in_turn({RUN(mul_out(t, x, frequency)), RUN(sin_out(t, t)), RUN(mul_out(t, t, t)),
                        RUN(addcmul_out(y, x, t, scale))});
    const Tensor dy = at::from_blob(b.w, x.sizes(), x.options()), twice = frequency.mul(2);
    const Tensor both = scale.mul(frequency);
    Tensor sums = at::empty({x.size(1)}, x.options());
    return in_turn({RUN(mul_out(t, x, twice)), RUN(sin_out(u, t)), RUN(mul_out(u, u, dy)),
                    RUN(addcmul_out(y, dy, u, both)), RUN(mul_out(u, u, x)),
                    RUN(sum_out(sums, u, at::IntArrayRef({0, 2}))), RUN(cos_out(t, t)),
                    RUN(addcmul_out(t, dy, dy, t, -1)),
                    RUN(sum_out(sums, t, at::IntArrayRef({0, 2})))});
}

Run norm(const Problem &p, const Buffers &b, const Tensor &x, const Tensor &y) {
    const int64_t axis = x.size(1), inner = x.size(2);
    const Tensor weight = at::from_blob(b.z, {axis}, x.options());
    const Tensor bias = at::from_blob(b.z2, {axis}, x.options());
    if (p.is_row_norm())
        return allocating(y.squeeze(2), [=, centered = p.is_layer_norm(), rows = x.squeeze(2)] {
            return centered ? at::layer_norm(rows, {axis}, weight, bias, NORM_EPSILON)
                            : at::rms_norm(rows, {axis}, weight, NORM_EPSILON);
        });
    auto image = [&](const Tensor &t) {
        return p.op == Op::group_norm_last
                   ? t.view({t.size(0), inner / 2, 2, axis}).permute({0, 3, 1, 2})
                   : t;
    };
    return allocating(image(y), [=, images = image(x), groups = static_cast<int64_t>(p.groups()),
                                 with_silu = p.act.kind == SIMDACT_SILU] {
        Tensor u = at::group_norm(images, groups, weight, bias, NORM_EPSILON);
        return with_silu ? at::silu_(u) : u;
    });
}

} // namespace

Entry enter_pytorch(const Problem &p, const Buffers &b) {
    static const c10::InferenceMode no_autograd;
    const at::ScalarType types[] = {at::kFloat, at::kDouble, at::kBFloat16, at::kHalf};
    const at::ScalarType type = types[p.type - SIMDACT_F32];
    const auto axis = static_cast<int64_t>(p.shape.axis);
    auto wrap = [&](void *data) {
        return at::from_blob(
            data, {static_cast<int64_t>(p.shape.outer), axis, static_cast<int64_t>(p.shape.inner)},
            type);
    };
    Tensor x = wrap(b.x), z = wrap(b.z), w = wrap(b.w), y = wrap(b.y), y2 = wrap(b.y2),
           scratch = wrap(b.scratch);
    Tensor channels = at::from_blob(b.z, {axis, 1}, type);
    if (p.is_snake())
        return {snake(p, b, x, y, y2, scratch)};
    if (p.adds_residual())
        return {in_turn({RUN(add_out(y2, x, w)), norm(p, b, y2, y)})};
    if (p.is_norm_or_snake())
        return {norm(p, b, x, y)};
    if (p.shape.inner == 1 && p.act.kind == 0 && p.op != Op::prelu) {
        for (Tensor *rows : {&x, &y, &z})
            *rows = rows->squeeze(2); // The last axis has its own kernels.
    }
    switch (p.op) {
    case Op::forward:
        return {activate(p.act, y, x, scratch)};
    case Op::backward:
        return {gradient(p.act, y, x, z, scratch)};
    case Op::from_output:
        return {gradient_from_output(p.act, y, x, z)};
    case Op::gated:
        return {in_turn({activate(p.act, y, x, scratch), RUN(mul_out(y, y, z))})};
    case Op::gated_backward:
        return {in_turn({activate(p.act, y2, x, scratch), RUN(mul_out(y2, y2, w)),
                         RUN(mul_out(y, w, z)), gradient(p.act, y, x, y, scratch)})};
    case Op::bias:
        return {in_turn({RUN(add_out(y, x, channels)), activate(p.act, y, y, scratch)})};
    case Op::prelu:
        return {allocating(y, [=] { return at::_prelu_kernel(x, channels); })};
    case Op::softmax:
        return {RUN(_softmax_out(y, x, 1, false))};
    case Op::log_softmax:
        return {RUN(_log_softmax_out(y, x, 1, false))};
    case Op::softmax_backward:
        return {RUN(_softmax_backward_data_out(y, z, x, 1, type))};
    case Op::log_softmax_backward:
        return {RUN(_log_softmax_backward_data_out(y, z, x, 1, type))};
    default:
        return {};
    }
}
