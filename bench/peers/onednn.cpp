// oneDNN, with its primitives and their arguments made beforehand.
#include "../problem.h"

#include <dnnl.hpp>
#include <map>

namespace {

using dnnl::algorithm;
using dnnl::memory;
using dnnl::prop_kind;

struct Eltwise {
    algorithm plain, from_output;
    float alpha, beta;
};

Eltwise eltwise_for(simdact_act act) {
    const auto a = static_cast<float>(act.alpha), b = static_cast<float>(act.beta);
    const algorithm none = algorithm::undef;
    const std::map<simdact_kind, Eltwise> known = {
        {SIMDACT_IDENTITY, {algorithm::eltwise_linear, none, 1, 0}},
        {SIMDACT_RELU, {algorithm::eltwise_relu, algorithm::eltwise_relu_use_dst_for_bwd, 0, 0}},
        {SIMDACT_LEAKY_RELU,
         {algorithm::eltwise_relu, algorithm::eltwise_relu_use_dst_for_bwd, a, 0}},
        {SIMDACT_CLIP,
         {algorithm::eltwise_clip_v2, algorithm::eltwise_clip_v2_use_dst_for_bwd, a, b}},
        {SIMDACT_HARDSIGMOID, {algorithm::eltwise_hardsigmoid, none, a, b}},
        {SIMDACT_HARDSWISH, {algorithm::eltwise_hardswish, none, 1.0F / 6, 0.5F}},
        {SIMDACT_SIGMOID,
         {algorithm::eltwise_logistic, algorithm::eltwise_logistic_use_dst_for_bwd, 0, 0}},
        {SIMDACT_LOG_SIGMOID, {algorithm::eltwise_soft_relu, none, -1, 0}},
        {SIMDACT_SOFTPLUS, {algorithm::eltwise_soft_relu, none, a, 0}},
        {SIMDACT_TANH, {algorithm::eltwise_tanh, algorithm::eltwise_tanh_use_dst_for_bwd, 0, 0}},
        {SIMDACT_EXP, {algorithm::eltwise_exp, algorithm::eltwise_exp_use_dst_for_bwd, 0, 0}},
        {SIMDACT_ELU, {algorithm::eltwise_elu, algorithm::eltwise_elu_use_dst_for_bwd, a, 0}},
        {SIMDACT_SILU, {algorithm::eltwise_swish, none, 1, 0}},
        {SIMDACT_SWISH, {algorithm::eltwise_swish, none, a, 0}},
        {SIMDACT_GELU_ERF, {algorithm::eltwise_gelu_erf, none, 0, 0}},
        {SIMDACT_GELU_TANH, {algorithm::eltwise_gelu_tanh, none, 0, 0}},
        {SIMDACT_MISH, {algorithm::eltwise_mish, none, 0, 0}}};
    auto found = known.find(act.kind);
    return found == known.end() ? Eltwise{none, none, 0, 0} : found->second;
}

const dnnl::engine &cpu() {
    static const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
    return engine;
}

memory::desc describe(simdact_type type, simdact_shape shape) {
    const memory::data_type types[] = {memory::data_type::f32, memory::data_type::f64,
                                       memory::data_type::bf16, memory::data_type::f16};
    memory::dims sizes = {static_cast<memory::dim>(shape.outer),
                          static_cast<memory::dim>(shape.axis)};
    if (shape.inner > 1)
        sizes.push_back(static_cast<memory::dim>(shape.inner));
    return {sizes, types[type - SIMDACT_F32],
            shape.inner > 1 ? memory::format_tag::abc : memory::format_tag::ab};
}

// Through the C call, which skips the C++ wrapper's allocation.
Run launch(const dnnl::primitive_desc &description, const std::map<int, void *> &pointers) {
    static const dnnl::stream stream(cpu());
    std::vector<memory> held;
    std::vector<dnnl_exec_arg_t> arguments;
    for (auto [role, pointer] : pointers) {
        held.emplace_back(description.query_md(dnnl::query::exec_arg_md, role), cpu(), pointer);
        arguments.push_back({role, held.back().get()});
    }
    return [held, arguments, primitive = dnnl::primitive(description)] {
        dnnl_primitive_execute(primitive.get(), stream.get(), static_cast<int>(arguments.size()),
                               arguments.data());
    };
}

Run norm(const Problem &p, const Buffers &b, void *x) {
    using dnnl::normalization_flags;
    const auto epsilon = static_cast<float>(NORM_EPSILON);
    const prop_kind kind = prop_kind::forward_inference;
    memory::desc data = describe(p.type, p.shape);
    std::map<int, void *> pointers = {
        {DNNL_ARG_SRC, x}, {DNNL_ARG_DST, b.y}, {DNNL_ARG_SCALE, b.wide_z}};
    const bool centered = p.is_layer_norm() || p.is_group_norm();
    if (centered)
        pointers[DNNL_ARG_SHIFT] = b.wide_z2;
    const normalization_flags flags =
        normalization_flags::use_scale |
        (centered ? normalization_flags::use_shift : normalization_flags::rms_norm);
    if (p.is_row_norm())
        return launch(dnnl::layer_normalization_forward::primitive_desc(cpu(), kind, data, data,
                                                                        epsilon, flags),
                      pointers);
    if (p.op == Op::group_norm_last)
        data = {data.get_dims(), data.get_data_type(), memory::format_tag::acb};
    dnnl::post_ops then;
    if (p.act.kind == SIMDACT_SILU)
        then.append_eltwise(algorithm::eltwise_swish, 1, 0);
    dnnl::primitive_attr attributes;
    attributes.set_post_ops(then);
    return launch(dnnl::group_normalization_forward::primitive_desc(
                      cpu(), kind, data, data, static_cast<memory::dim>(p.groups()), epsilon, flags,
                      attributes),
                  pointers);
}

Run choose(const Problem &p, const Buffers &b) {
    const memory::desc data = describe(p.type, p.shape),
                       channels =
                           describe(p.type, {1, p.shape.axis, 1})
                               .reshape(p.shape.inner > 1 ? memory::dims{1, data.get_dims()[1], 1}
                                                          : memory::dims{1, data.get_dims()[1]});
    const Eltwise e = eltwise_for(p.act);
    const bool logarithm = p.op == Op::log_softmax || p.op == Op::log_softmax_backward;
    const algorithm softmax = logarithm ? algorithm::softmax_log : algorithm::softmax_accurate;
    auto activate = [&](void *y, void *x) {
        return launch(dnnl::eltwise_forward::primitive_desc(cpu(), prop_kind::forward_inference,
                                                            e.plain, data, data, e.alpha, e.beta),
                      {{DNNL_ARG_SRC, x}, {DNNL_ARG_DST, y}});
    };
    auto gradient = [&](algorithm kind, int saved, void *dy) {
        dnnl::eltwise_forward::primitive_desc hint(cpu(), prop_kind::forward_training, kind, data,
                                                   data, e.alpha, e.beta);
        return launch(dnnl::eltwise_backward::primitive_desc(cpu(), kind, data, data, data, e.alpha,
                                                             e.beta, hint),
                      {{saved, b.x}, {DNNL_ARG_DIFF_DST, dy}, {DNNL_ARG_DIFF_SRC, b.y}});
    };
    auto combine = [&](algorithm kind, void *y, void *x, const memory::desc &layout, void *other) {
        return launch(dnnl::binary::primitive_desc(cpu(), kind, data, layout, data),
                      {{DNNL_ARG_SRC_0, x}, {DNNL_ARG_SRC_1, other}, {DNNL_ARG_DST, y}});
    };
    auto multiply = [&](void *y, void *x, void *other) {
        return combine(algorithm::binary_mul, y, x, data, other);
    };
    auto softmax_of = [&](prop_kind kind) {
        return dnnl::softmax_forward::primitive_desc(cpu(), kind, softmax, data, data, 1);
    };
    auto prelu_of = [&](prop_kind kind) {
        return dnnl::prelu_forward::primitive_desc(cpu(), kind, data, channels, data);
    };
    if (p.adds_residual())
        return in_turn({combine(algorithm::binary_add, b.y2, b.x, data, b.w), norm(p, b, b.y2)});
    if (p.is_row_norm() || p.is_group_norm())
        return norm(p, b, b.x);
    switch (p.op) {
    case Op::forward:
        return activate(b.y, b.x);
    case Op::backward:
        return gradient(e.plain, DNNL_ARG_SRC, b.z);
    case Op::from_output:
        return gradient(e.from_output, DNNL_ARG_DST, b.z);
    case Op::gated: // A binary post-op is far slower than two passes.
        return in_turn({activate(b.y, b.x), multiply(b.y, b.y, b.z)});
    case Op::gated_backward:
        return in_turn({activate(b.y2, b.x), multiply(b.y2, b.y2, b.w), multiply(b.y, b.w, b.z),
                        gradient(e.plain, DNNL_ARG_SRC, b.y)});
    case Op::bias:
        return in_turn(
            {combine(algorithm::binary_add, b.y, b.x, channels, b.z), activate(b.y, b.y)});
    case Op::prelu:
        return launch(prelu_of(prop_kind::forward_inference),
                      {{DNNL_ARG_SRC, b.x}, {DNNL_ARG_WEIGHTS, b.z}, {DNNL_ARG_DST, b.y}});
    case Op::prelu_backward:
        return launch(dnnl::prelu_backward::primitive_desc(cpu(), data, channels, data, channels,
                                                           data,
                                                           prelu_of(prop_kind::forward_training)),
                      {{DNNL_ARG_SRC, b.x},
                       {DNNL_ARG_WEIGHTS, b.z},
                       {DNNL_ARG_DIFF_DST, b.w},
                       {DNNL_ARG_DIFF_SRC, b.y},
                       {DNNL_ARG_DIFF_WEIGHTS, b.y2}});
    case Op::softmax:
    case Op::log_softmax:
        return launch(softmax_of(prop_kind::forward_inference),
                      {{DNNL_ARG_SRC, b.x}, {DNNL_ARG_DST, b.y}});
    case Op::softmax_backward:
    case Op::log_softmax_backward:
        return launch(
            dnnl::softmax_backward::primitive_desc(cpu(), softmax, data, data, data, 1,
                                                   softmax_of(prop_kind::forward_training)),
            {{DNNL_ARG_DST, b.x}, {DNNL_ARG_DIFF_DST, b.z}, {DNNL_ARG_DIFF_SRC, b.y}});
    default:
        return nullptr;
    }
}

} // namespace

Entry enter_onednn(const Problem &p, const Buffers &b) {
    try {
        return {choose(p, b)};
    } catch (const dnnl::error &) {
        return {}; // That is how it says that it lacks a function or a type.
    }
}
