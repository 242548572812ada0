// What each operator computes. docs/onnxruntime.md lists their inputs and attributes.
#pragma once
#include "tensors.h"

#include <atomic>
#include <optional>
#include <simdact.h>

inline void require_ok(simdact_status status) {
    require(status == SIMDACT_OK, simdact_status_message(status));
}

// A task is some microseconds of work, which is worth waking a thread for, and fits the L2 cache.
constexpr size_t TASK_ELEMENTS = 32768;

// Shares `rows` rows of `cols` elements among the engine's threads, as calls of work(first, count).
template <typename Work>
void share_rows(const Ort::KernelContext &context, size_t rows, size_t cols, const Work &work) {
    size_t step = std::max<size_t>(1, TASK_ELEMENTS / cols);
    std::atomic<simdact_status> failure{SIMDACT_OK};
    auto task = [&](size_t index) {
        simdact_status status = work(index * step, std::min(step, rows - index * step));
        if (status != SIMDACT_OK)
            failure = status;
    };
    context.ParallelFor([](void *f, size_t index) { (*static_cast<decltype(task) *>(f))(index); },
                        (rows + step - 1) / step, 0, &task);
    require_ok(failure);
}

inline float *output(const Ort::KernelContext &context, size_t index, const Shape &shape) {
    return context.GetOutput(index, shape).GetTensorMutableData<float>();
}

template <typename T>
std::optional<T> optional_attribute(const Ort::ConstKernelInfo &info, const char *name) {
    try {
        return info.GetAttribute<T>(name);
    } catch (const Ort::Exception &) {
        return std::nullopt;
    }
}

// y = f(x + bias)
struct Activation {
    static constexpr const char *NAME = "Activation";
    static constexpr size_t REQUIRED_INPUTS = 1, INPUTS = 2, OUTPUTS = 1;
    simdact_act act{};

    explicit Activation(const Ort::ConstKernelInfo &info) {
        require_ok(simdact_from_name(info.GetAttribute<std::string>("function").c_str(), &act));
        if (auto alpha = optional_attribute<float>(info, "alpha"))
            act.alpha = *alpha;
        Ort::KeyValuePairs entries = info.GetConfigEntries();
        const char *entry = entries.GetValue("simdact.fast");
        std::string fast = entry ? entry : "0";
        require(fast == "0" || fast == "1", "simdact.fast must be 0 or 1");
        if (fast == "1")
            act = simdact_fast(act);
        // An empty call checks the parameters, so a bad one fails the load and not the first run.
        require_ok(simdact_forward_f32(act, 0, nullptr, nullptr));
    }

    void run(const Ort::KernelContext &context) const {
        Input x(context, 0), bias(context, 1);
        Shape shape = broadcast_inputs(x, bias);
        float *y = output(context, 0, shape);
        if (span(shape) == 0)
            return;
        x.expand(shape);
        bias.expand({from_end(shape, 1)});
        size_t cols = span(bias.shape);
        share_rows(context, span(shape) / cols, cols, [&](size_t first, size_t rows) {
            size_t at = first * cols;
            return bias.data ? simdact_bias_f32(act, {rows, cols, 1}, y + at, x.from(at), bias.data)
                             : simdact_forward_f32(act, rows, y + at, x.from(at));
        });
    }
};

// y = softmax(x) along an axis
struct Softmax {
    static constexpr const char *NAME = "Softmax";
    static constexpr size_t REQUIRED_INPUTS = 1, INPUTS = 1, OUTPUTS = 1;
    int64_t axis;

    explicit Softmax(const Ort::ConstKernelInfo &info) : axis(info.GetAttribute<int64_t>("axis")) {}

    void run(const Ort::KernelContext &context) const {
        Input x(context, 0);
        auto rank = static_cast<int64_t>(x.shape.size());
        require(-rank <= axis && axis < rank, "the axis is out of range");
        float *y = output(context, 0, x.shape);
        if (span(x.shape) == 0)
            return;
        auto along = static_cast<size_t>(axis < 0 ? axis + rank : axis);
        size_t slice = span(x.shape, along), inner = span(x.shape, along + 1);
        share_rows(context, span(x.shape, 0, along), slice, [&](size_t first, size_t outer) {
            size_t at = first * slice;
            return simdact_softmax_f32({outer, slice / inner, inner}, y + at, x.from(at));
        });
    }
};

// y = softmax(a + b) along the last axis
struct MaskedSoftmax {
    static constexpr const char *NAME = "MaskedSoftmax";
    static constexpr size_t REQUIRED_INPUTS = 2, INPUTS = 2, OUTPUTS = 1;

    explicit MaskedSoftmax(const Ort::ConstKernelInfo &) {}

    void run(const Ort::KernelContext &context) const {
        Input a(context, 0), b(context, 1);
        Shape shape = broadcast_inputs(a, b);
        float *y = output(context, 0, shape);
        if (span(shape) == 0)
            return;
        // Only now are the shapes certain. The smaller input is the mask, and is read in place.
        bool mask_first = span(a.shape) < span(b.shape);
        Input &x = mask_first ? b : a, &mask = mask_first ? a : b;
        x.expand(shape);
        mask.expand(broadcast(mask.shape, {from_end(shape, 1)}));

        simdact_attention all = {};
        all.size = sizeof all;
        all.cols = all.y_stride = all.x_stride = static_cast<size_t>(from_end(shape, 1));
        all.scale = 1;
        all.mask_type = SIMDACT_F32;
        bool one_row_serves = from_end(mask.shape, 2) == 1;
        all.mask_stride = one_row_serves ? 0 : all.cols;
        // One call covers as many rows as the mask's stride holds for.
        size_t even_rows = 1;
        for (size_t back = 2; back <= shape.size(); back++) {
            if (from_end(mask.shape, back) != (one_row_serves ? 1 : from_end(shape, back)))
                break;
            even_rows *= static_cast<size_t>(from_end(shape, back));
        }
        share_rows(context, span(shape) / all.cols, all.cols, [&](size_t first, size_t rows) {
            simdact_attention part = all;
            simdact_status status = SIMDACT_OK;
            for (size_t end = first + rows; first < end && status == SIMDACT_OK;
                 first += part.rows) {
                size_t at = first * all.cols;
                part.rows = std::min(end - first, even_rows - first % even_rows);
                part.mask = mask.at(shape, at);
                status = simdact_attention_softmax_f32(&part, y + at, x.from(at));
            }
            return status;
        });
    }
};

// y is the LayerNorm of x + residual along the last axis
struct LayerNorm {
    static constexpr const char *NAME = "LayerNorm";
    static constexpr size_t REQUIRED_INPUTS = 3, INPUTS = 4, OUTPUTS = 1;
    float epsilon;

    explicit LayerNorm(const Ort::ConstKernelInfo &info)
        : epsilon(info.GetAttribute<float>("epsilon")) {}

    void run(const Ort::KernelContext &context) const {
        Input x(context, 0), weight(context, 1), bias(context, 2), residual(context, 3);
        Shape shape = broadcast_inputs(x, weight, bias, residual);
        float *y = output(context, 0, shape);
        float *sum = context.GetOutputCount() > 1 ? output(context, 1, shape) : nullptr;
        if (span(shape) == 0)
            return;
        x.expand(shape);
        residual.expand(shape);
        weight.expand({from_end(shape, 1)});
        bias.expand(weight.shape);
        size_t cols = span(weight.shape);
        share_rows(context, span(shape) / cols, cols, [&](size_t first, size_t rows) {
            size_t at = first * cols;
            simdact_norm norm = {};
            norm.size = sizeof norm;
            norm.rows = rows;
            norm.cols = cols;
            norm.y_stride = norm.x_stride = norm.residual_stride = norm.sum_stride = cols;
            norm.y_type = norm.x_type = norm.residual_type = norm.weight_type = SIMDACT_F32;
            norm.y = y + at;
            norm.x = x.from(at);
            norm.residual = residual.from(at);
            norm.sum = sum ? sum + at : nullptr;
            norm.weight = weight.data;
            norm.bias = bias.data;
            norm.epsilon = epsilon;
            norm.flags = SIMDACT_NORM_CENTERED;
            return simdact_apply_norm(simdact_identity(), &norm);
        });
    }
};

// The same with x + residual as a second output. It is not an optional output of LayerNorm, because
// shape inference cannot ask how many outputs a node has.
struct LayerNormAndSum : LayerNorm {
    static constexpr const char *NAME = "LayerNormAndSum";
    static constexpr size_t REQUIRED_INPUTS = 4, OUTPUTS = 2;
    using LayerNorm::LayerNorm;
};

// Treats each channel of each sample in x, which is [N, C, ...], as a row with its own parameters.
// Calls work(shape, first, y, x) on runs of rows, where `first` indexes the parameters.
template <typename Work, typename... Parameters>
void share_channels(const Ort::KernelContext &context, const Work &work, Input &x,
                    Parameters &...parameters) {
    Shape shape = broadcast_inputs(x, parameters...);
    require(shape.size() >= 2, "the input needs an axis for the batch and one for the channels");
    float *y = output(context, 0, shape);
    if (span(shape) == 0)
        return;
    Shape channels = shape;
    std::fill(channels.begin() + 2, channels.end(), 1);
    x.expand(shape);
    (parameters.expand(channels), ...);
    size_t inner = span(shape, 2);
    share_rows(context, span(channels), inner, [&](size_t first, size_t rows) {
        return work(simdact_shape{1, rows, inner}, first, y + first * inner, x.from(first * inner));
    });
}

// y = x + scale sin^2(frequency x)
struct Snake {
    static constexpr const char *NAME = "Snake";
    static constexpr size_t REQUIRED_INPUTS = 3, INPUTS = 3, OUTPUTS = 1;

    explicit Snake(const Ort::ConstKernelInfo &) {}

    void run(const Ort::KernelContext &context) const {
        Input input(context, 0), frequency(context, 1), scale(context, 2);
        auto work = [&](simdact_shape shape, size_t first, float *y, const float *x) {
            return simdact_snake_f32(shape, y, x, frequency.from(first), scale.from(first));
        };
        share_channels(context, work, input, frequency, scale);
    }
};

// y is the instance norm of x, and then its Snake if there are parameters for one
struct InstanceNorm {
    static constexpr const char *NAME = "InstanceNorm";
    static constexpr size_t REQUIRED_INPUTS = 3, INPUTS = 5, OUTPUTS = 1;
    float epsilon;

    explicit InstanceNorm(const Ort::ConstKernelInfo &info)
        : epsilon(info.GetAttribute<float>("epsilon")) {}

    void run(const Ort::KernelContext &context) const {
        Input input(context, 0), weight(context, 1), bias(context, 2);
        Input frequency(context, 3), scale(context, 4);
        require(!frequency.data == !scale.data, "Snake needs both a frequency and a scale");
        auto work = [&](simdact_shape shape, size_t first, float *y, const float *x) {
            simdact_status status =
                simdact_group_norm_f32(simdact_identity(), shape, shape.axis, epsilon, 0, y, x,
                                       weight.from(first), bias.from(first));
            if (status != SIMDACT_OK || !frequency.data)
                return status;
            return simdact_snake_f32(shape, y, y, frequency.from(first), scale.from(first));
        };
        share_channels(context, work, input, weight, bias, frequency, scale);
    }
};
