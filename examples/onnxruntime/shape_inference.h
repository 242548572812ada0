// Tells the engine the operators' output shapes, which are those to which their inputs broadcast.
#pragma once
#include "tensors.h"

#include <atomic>

using Dimension = Ort::ShapeInferContext::SymbolicInteger;
constexpr int64_t UNKNOWN = -1;

inline Dimension broadcast_dimension(const Dimension &a, const Dimension &b) {
    auto is_fixed = [](const Dimension &d) { return d.IsInt() && d.AsInt() != UNKNOWN; };
    if (a == b || b == Dimension(1))
        return a;
    if (a == Dimension(1) || is_fixed(b))
        return b;
    return is_fixed(a) ? a : Dimension(UNKNOWN);
}

// The engine takes a length of -1 literally unless it has a name, so an unknown one gets a new
// name.
inline std::string name_of(const Dimension &dimension) {
    static std::atomic<uint64_t> names_given{0};
    if (!dimension.IsInt())
        return dimension.AsSym();
    return dimension.AsInt() == UNKNOWN ? "simdact_" + std::to_string(names_given++) : "";
}

inline void infer_shapes(OrtShapeInferContext *context, size_t outputs) {
    Ort::ShapeInferContext inputs(&Ort::GetApi(), context);
    std::vector<Dimension> whole;
    for (size_t input = 0; input < inputs.GetInputCount(); input++) {
        const std::vector<Dimension> &shape = inputs.GetInputShape(input);
        // The engine presents an unknown rank as a scalar's, so neither can be passed on.
        if (shape.empty())
            return;
        if (shape.size() > whole.size())
            whole.insert(whole.begin(), shape.size() - whole.size(), Dimension(1));
        std::transform(shape.rbegin(), shape.rend(), whole.rbegin(), whole.rbegin(),
                       broadcast_dimension);
    }
    // Version 1.24 refuses the named lengths that its own SetOutputShape passes, so this calls C.
    Shape lengths;
    std::vector<std::string> names;
    for (const Dimension &dimension : whole) {
        lengths.push_back(dimension.IsInt() ? dimension.AsInt() : UNKNOWN);
        names.push_back(name_of(dimension));
    }
    Ort::TensorTypeAndShapeInfo info(ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT, lengths, &names);
    for (size_t output = 0; output < outputs; output++)
        Ort::ThrowOnError(
            Ort::GetApi().ShapeInferContext_SetOutputTypeShape(context, output, info));
}
