// XNNPACK, as libtorch_cpu exports it. There is no header, and the numbers below change between
// versions, so a mismatch shows up as a wrong output, which is never timed.
#include "../problem.h"

#include <cmath>
#include <map>
#include <memory>

struct Quantization {
    int32_t zero_point;
    float scale;
};

extern "C" {
int xnn_initialize(const void *allocator);
int xnn_create_unary_elementwise_nc(int op, int x_type, int y_type, const float *parameters,
                                    const Quantization *x, const Quantization *y, uint32_t flags,
                                    void **out);
int xnn_reshape_unary_elementwise_nc(void *op, size_t rows, size_t cols, size_t x_stride,
                                     size_t y_stride, void *pool);
int xnn_setup_unary_elementwise_nc(void *op, const void *x, void *y);
int xnn_create_binary_elementwise_nd(int op, int type, const Quantization *a, const Quantization *b,
                                     const Quantization *y, uint32_t flags, void **out);
int xnn_reshape_binary_elementwise_nd(void *op, size_t a_rank, const size_t *a, size_t b_rank,
                                      const size_t *b, void *pool);
int xnn_setup_binary_elementwise_nd(void *op, const void *a, const void *b, void *y);
int xnn_run_operator(void *op, void *pool);
int xnn_delete_operator(void *op);
}

namespace {

enum { ADD = 0, MULTIPLY = 2, PRELU = 8 };
enum { F32 = 1, F16 = 2, UNSIGNED_BYTES = 4, BF16 = 14 };

int type_of(const Problem &p) {
    return p.op == Op::lookup      ? UNSIGNED_BYTES
           : p.type == SIMDACT_F32 ? F32
           : p.type == SIMDACT_F16 ? F16
                                   : BF16;
}

Run launch(void *op, bool failed) {
    std::shared_ptr<void> owner(op, xnn_delete_operator);
    return failed ? Run() : [owner, op] { xnn_run_operator(op, nullptr); };
}

Run unary(const Problem &p, simdact_act act, void *y, const void *x) {
    const std::map<simdact_kind, int> numbers = {{SIMDACT_RELU, 1},      {SIMDACT_CLIP, 1},
                                                 {SIMDACT_ELU, 5},       {SIMDACT_EXP, 6},
                                                 {SIMDACT_GELU_ERF, 8},  {SIMDACT_GELU_TANH, 8},
                                                 {SIMDACT_HARDSWISH, 9}, {SIMDACT_LEAKY_RELU, 10},
                                                 {SIMDACT_SIGMOID, 13},  {SIMDACT_TANH, 17}};
    if (!numbers.count(act.kind))
        return nullptr;
    const float parameters[] = {static_cast<float>(act.alpha),
                                act.kind == SIMDACT_RELU ? INFINITY : static_cast<float>(act.beta)};
    const Quantization in = {BYTES_IN.zero_point, BYTES_IN.scale},
                       out = {BYTES_OUT.zero_point, BYTES_OUT.scale};
    void *op = nullptr;
    size_t n = p.count();
    bool failed = xnn_create_unary_elementwise_nc(numbers.at(act.kind), type_of(p), type_of(p),
                                                  parameters, &in, &out, 0, &op) ||
                  xnn_reshape_unary_elementwise_nc(op, 1, n, n, n, nullptr) ||
                  xnn_setup_unary_elementwise_nc(op, x, y);
    return launch(op, failed);
}

// `other` has a value for each element of the axis, which for a flat problem is all of them.
Run binary(const Problem &p, int number, void *y, const void *x, const void *other) {
    const size_t shape[] = {p.shape.outer, p.shape.axis, p.shape.inner},
                 channels[] = {1, p.shape.axis, 1};
    void *op = nullptr;
    bool failed =
        xnn_create_binary_elementwise_nd(number, type_of(p), nullptr, nullptr, nullptr, 0, &op) ||
        xnn_reshape_binary_elementwise_nd(op, 3, shape, 3, channels, nullptr) ||
        xnn_setup_binary_elementwise_nd(op, x, other, y);
    return launch(op, failed);
}

Run activate(const Problem &p, const Buffers &b, const void *x) {
    if (p.act.kind != SIMDACT_SILU)
        return unary(p, p.act, b.y, x);
    void *gate = x == b.y ? b.y2 : b.y;
    return in_turn({unary(p, simdact_sigmoid(), gate, x), binary(p, MULTIPLY, b.y, gate, x)});
}

} // namespace

Entry enter_xnnpack(const Problem &p, const Buffers &b) {
    if (p.type == SIMDACT_F64 || xnn_initialize(nullptr) != 0)
        return {};
    // This version has no tanh form of GELU. Upstream's is as fast as the erf form, which stands
    // in.
    bool checked = p.act.kind != SIMDACT_GELU_TANH;
    switch (p.op) {
    case Op::lookup:
    case Op::forward:
        return {activate(p, b, b.x), nullptr, checked};
    case Op::gated:
        return {in_turn({activate(p, b, b.x), binary(p, MULTIPLY, b.y, b.y, b.z)}), nullptr,
                checked};
    case Op::bias:
        return {in_turn({binary(p, ADD, b.y, b.x, b.z), activate(p, b, b.y)})};
    case Op::prelu:
        return {binary(p, PRELU, b.y, b.x, b.z)};
    default:
        return {};
    }
}
