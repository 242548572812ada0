// An operator's f32 inputs, and ONNX's broadcasting of them.
#pragma once
#define ORT_API_MANUAL_INIT
#include <onnxruntime_cxx_api.h>

#include <algorithm>
#include <string>
#include <vector>

using Shape = std::vector<int64_t>;

inline void require(bool condition, const char *message) {
    if (!condition)
        throw Ort::Exception(message, ORT_INVALID_ARGUMENT);
}

// How many elements the axes from `first` up to, but not including, `last` span.
inline size_t span(const Shape &shape, size_t first = 0, size_t last = SIZE_MAX) {
    size_t count = 1;
    for (size_t axis = first; axis < std::min(last, shape.size()); axis++)
        count *= static_cast<size_t>(shape[axis]);
    return count;
}

// The length of an axis that is counted from the end, where 1 is the last. A missing axis has 1.
inline int64_t from_end(const Shape &shape, size_t back) {
    return back <= shape.size() ? shape[shape.size() - back] : 1;
}

inline Shape broadcast(const Shape &a, const Shape &b) {
    Shape both(std::max(a.size(), b.size()));
    for (size_t back = 1; back <= both.size(); back++) {
        int64_t m = from_end(a, back), n = from_end(b, back);
        require(m == n || m == 1 || n == 1, "the inputs' shapes do not broadcast");
        both[both.size() - back] = m == 1 ? n : m;
    }
    return both;
}

class Input {
  public:
    Shape shape;
    const float *data = nullptr; // null for an optional input that was left out

    Input(const Ort::KernelContext &context, size_t index) {
        if (index >= context.GetInputCount())
            return;
        if (Ort::ConstValue value = context.GetInput(index)) {
            shape = value.GetTensorTypeAndShapeInfo().GetShape();
            data = value.GetTensorData<float>();
        }
    }
    Input(const Input &) = delete;
    Input &operator=(const Input &) = delete;

    // Where element `index` of a tensor of the shape `whole` lies in this one.
    const float *at(const Shape &whole, size_t index) const {
        size_t offset = 0, stride = 1;
        for (size_t back = 1; back <= shape.size(); back++) {
            auto own = static_cast<size_t>(from_end(shape, back));
            auto full = static_cast<size_t>(from_end(whole, back));
            offset += own == 1 ? 0 : index % full * stride;
            index /= full;
            stride *= own;
        }
        return data + offset;
    }

    // Gives the input the shape `whole`. That needs a copy only if elements must be repeated.
    void expand(const Shape &whole) {
        if (!data)
            return;
        for (size_t back = 1; back <= shape.size(); back++)
            require(from_end(shape, back) == 1 || from_end(shape, back) == from_end(whole, back),
                    "a parameter varies along an axis on which it must be constant");
        if (span(shape) != span(whole)) {
            std::vector<float> repeated(span(whole));
            auto cols = static_cast<size_t>(from_end(whole, 1));
            for (size_t i = 0; i < repeated.size(); i += cols) {
                if (from_end(shape, 1) == 1)
                    std::fill_n(&repeated[i], cols, *at(whole, i));
                else
                    std::copy_n(at(whole, i), cols, &repeated[i]);
            }
            copy = std::move(repeated);
            data = copy.data();
        }
        shape = whole;
    }

    // The elements from `index` on, or null if the input was left out.
    const float *from(size_t index) const { return data ? data + index : nullptr; }

  private:
    std::vector<float> copy;
};

template <typename... Rest>
Shape broadcast_inputs(const Input &first, const Rest &...rest) {
    Shape whole = first.shape;
    ((whole = broadcast(whole, rest.shape)), ...);
    return whole;
}
