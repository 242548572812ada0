// ONNX Runtime, as small models with their buffers bound beforehand. The time of the same model on
// one element is taken off.
#include "../problem.h"

#include <map>
#include <memory>
#include <onnxruntime_cxx_api.h>

namespace {

struct Operator {
    std::string name, domain = "";
    std::map<std::string, double> attributes = {};
    std::vector<std::string> others = {}; // operands after the first; "" repeats that one
};

std::vector<Operator> activation(simdact_act act) {
    const double a = act.alpha, b = act.beta;
    const std::map<simdact_kind, Operator> known = {
        {SIMDACT_RELU, {"Relu"}},
        {SIMDACT_LEAKY_RELU, {"LeakyRelu", "", {{"alpha", a}}}},
        {SIMDACT_THRESHOLDED_RELU, {"ThresholdedRelu", "", {{"alpha", a}}}},
        {SIMDACT_HARDSIGMOID, {"HardSigmoid", "", {{"alpha", a}, {"beta", b}}}},
        {SIMDACT_HARDSWISH, {"HardSwish"}},
        {SIMDACT_HARDSHRINK, {"Shrink", "", {{"lambd", a}}}},
        {SIMDACT_SOFTSHRINK, {"Shrink", "", {{"lambd", a}, {"bias", a}}}},
        {SIMDACT_SOFTSIGN, {"Softsign"}},
        {SIMDACT_SIGMOID, {"Sigmoid"}},
        {SIMDACT_SOFTPLUS, {"Softplus"}},
        {SIMDACT_TANH, {"Tanh"}},
        {SIMDACT_EXP, {"Exp"}},
        {SIMDACT_ELU, {"Elu", "", {{"alpha", a}}}},
        {SIMDACT_CELU, {"Celu", "", {{"alpha", a}}}},
        {SIMDACT_SELU, {"Selu"}},
        {SIMDACT_MISH, {"Mish"}},
        {SIMDACT_SILU, {"QuickGelu", "com.microsoft", {{"alpha", 1}}}},
        {SIMDACT_SWISH, {"QuickGelu", "com.microsoft", {{"alpha", a}}}},
        {SIMDACT_GELU_ERF, {"Gelu", "com.microsoft"}},
        {SIMDACT_GELU_TANH, {"FastGelu", "com.microsoft"}}};
    return {known.count(act.kind) ? known.at(act.kind) : Operator{"Absent"}};
}

std::vector<Operator> operators_for(const Problem &p) {
    const std::map<std::string, double> epsilon = {{"epsilon", NORM_EPSILON}};
    switch (p.op) {
    case Op::forward:
        return activation(p.act);
    case Op::gated:
        return {activation(p.act)[0], {"Mul", "", {}, {"z"}}};
    case Op::bias:
        if (p.act.kind == SIMDACT_GELU_ERF)
            return {{"BiasGelu", "com.microsoft", {}, {"z"}}};
        return {{"Add", "", {}, {"z"}}, activation(p.act)[0]};
    case Op::prelu:
        return {{"PRelu", "", {}, {"z"}}};
    case Op::rms_norm:
        return {{"SimplifiedLayerNormalization", "", epsilon, {"z"}}};
    case Op::layer_norm:
        return {{"LayerNormalization", "", epsilon, {"z", "z2"}}};
    case Op::add_rms_norm:
        return {{"SkipSimplifiedLayerNormalization", "com.microsoft", epsilon, {"w", "z"}}};
    case Op::add_layer_norm:
        return {{"SkipLayerNormalization", "com.microsoft", epsilon, {"w", "z", "z2"}}};
    case Op::instance_norm:
        return {{"InstanceNormalization", "", epsilon, {"z", "z2"}}};
    case Op::snake:
        return {{"Mul", "", {}, {"z"}},
                {"Sin"},
                {"Mul", "", {}, {""}},
                {"Mul", "", {}, {"z2"}},
                {"Add", "", {}, {"x"}}};
    case Op::softmax:
        return {{"Softmax"}};
    case Op::log_softmax:
        return {{"LogSoftmax"}};
    default:
        return {};
    }
}

ONNXTensorElementDataType element_type(simdact_type type) {
    const ONNXTensorElementDataType types[] = {
        ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT, ONNX_TENSOR_ELEMENT_DATA_TYPE_DOUBLE,
        ONNX_TENSOR_ELEMENT_DATA_TYPE_BFLOAT16, ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT16};
    return types[type - SIMDACT_F32];
}

using Dimensions = std::vector<int64_t>;

Ort::ValueInfo declare(const char *name, simdact_type type, const Dimensions &dimensions) {
    Ort::TensorTypeAndShapeInfo tensor(element_type(type), dimensions);
    return Ort::ValueInfo(name, Ort::TypeInfo::CreateTensorInfo(tensor.GetConst()).GetConst());
}

Ort::Model chain(const Problem &p, const Dimensions &data, const Dimensions &channels) {
    const std::vector<Operator> operators = operators_for(p);
    const simdact_type type = p.type;
    Ort::Graph graph;
    std::vector<Ort::ValueInfo> inputs, outputs;
    inputs.push_back(declare("x", type, data));
    inputs.push_back(declare("z", type, channels));
    outputs.push_back(declare("y", type, data));
    if (p.is_norm_or_snake()) {
        inputs.push_back(declare("z2", type, channels));
        inputs.push_back(declare("w", type, data));
    }
    if (p.adds_residual())
        outputs.push_back(declare("sum", type, data));
    graph.SetInputs(inputs);
    graph.SetOutputs(outputs);
    std::string from = "x";
    for (const Operator &op : operators) {
        std::vector<Ort::OpAttr> attributes;
        for (const auto &[name, value] : op.attributes) {
            auto single = static_cast<float>(value);
            attributes.emplace_back(name.c_str(), &single, 1, ORT_OP_ATTR_FLOAT);
        }
        const int64_t axis = 1;
        if (op.name.find("Softmax") != std::string::npos)
            attributes.emplace_back("axis", &axis, 1, ORT_OP_ATTR_INT);
        std::string to = &op == &operators.back() ? "y" : "after_" + from;
        std::vector<std::string> operands = {from};
        for (const std::string &other : op.others)
            operands.push_back(other.empty() ? from : other);
        std::vector<std::string> results = {to};
        if (p.adds_residual())
            results = {to, "", "", "sum"};
        Ort::Node node(op.name, op.domain, to, operands, results, attributes);
        graph.AddNode(node);
        from = to;
    }
    Ort::Model model({{"", 21}, {"com.microsoft", 1}});
    model.AddGraph(graph);
    return model;
}

Run launch(const Problem &p, const Buffers &b, simdact_shape shape, void *y) {
    static const auto *environment = new Ort::Env(ORT_LOGGING_LEVEL_FATAL);
    Dimensions data = {static_cast<int64_t>(shape.outer), static_cast<int64_t>(shape.axis)},
               channels = {data[1]};
    if (p.shape.inner > 1) {
        data.push_back(static_cast<int64_t>(shape.inner));
        if (!p.is_group_norm())
            channels.push_back(1);
    }
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(1);
    auto session = std::make_shared<Ort::Session>(*environment, chain(p, data, channels), options);
    auto binding = std::make_shared<Ort::IoBinding>(*session);
    auto wrap = [&](void *buffer, const Dimensions &d) {
        return Ort::Value::CreateTensor(
            Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeCPU), buffer, p.bytes(),
            d.data(), d.size(), element_type(p.type));
    };
    binding->BindInput("x", wrap(b.x, data));
    binding->BindInput("z", wrap(b.z, channels));
    binding->BindOutput("y", wrap(y, data));
    if (p.is_norm_or_snake()) {
        binding->BindInput("z2", wrap(b.z2, channels));
        binding->BindInput("w", wrap(b.w, data));
    }
    if (p.adds_residual())
        binding->BindOutput("sum", wrap(b.y2, data));
    return [session, binding, how = std::make_shared<Ort::RunOptions>()] {
        session->Run(*how, *binding);
    };
}

} // namespace

Entry enter_onnxruntime(const Problem &p, const Buffers &b) {
    // On fewer elements, what is left after the fixed cost is noise.
    if (operators_for(p).empty() || p.count() < 10000 || b.x == b.y)
        return {};
    try {
        return {launch(p, b, p.shape, b.y), launch(p, b, {1, 1, 1}, b.scratch)};
    } catch (const Ort::Exception &) {
        return {}; // That is how it says that it lacks a function or a type.
    }
}
