// What is timed: a problem, its buffers, and the contestants that can solve it.
#pragma once

#include "../tests/support/calls.h"

#include <functional>
#include <string>
#include <vector>

// clang-format off
#define OPERATIONS(X)                                                                              \
    X(forward) X(backward) X(from_output) X(gated) X(gated_backward) X(clamped_swiglu) X(bias)     \
    X(prelu) X(prelu_backward) X(tile_from_f32) X(tile_pairs) X(softmax) X(log_softmax)            \
    X(softmax_backward) X(log_softmax_backward) X(attention) X(row_max) X(exp_sum) X(lookup) \
    X(attention_masked) X(attention_capped) X(flash_step) X(flash_masked) X(flash_capped)          \
    X(tile_strided) X(rms_norm) X(layer_norm) X(add_rms_norm) X(add_layer_norm) X(group_norm)      \
    X(group_norm_last) X(instance_norm) X(snake) X(snake_backward)
// clang-format on
#define ENUMERATOR(name) name,
enum class Op { OPERATIONS(ENUMERATOR) };

struct Problem {
    std::string suite;
    Op op;
    simdact_act act; // kind 0 where the operation has none
    simdact_type type;
    simdact_shape shape;
    std::string data = "normal";  // wide, shifted, tails, subnormal or real
    std::string layout = "apart"; // misaligned, in_place, 4k_apart, read_back or flushing

    size_t count() const { return shape.outer * shape.axis * shape.inner; }
    size_t bytes() const { return count() * format_of(type)->size; }
    bool is_attention() const {
        return op == Op::attention || op == Op::attention_masked || op == Op::attention_capped;
    }
    bool is_flash() const {
        return op == Op::flash_step || op == Op::flash_masked || op == Op::flash_capped;
    }
    bool is_layer_norm() const { return op == Op::layer_norm || op == Op::add_layer_norm; }
    bool adds_residual() const { return op == Op::add_rms_norm || op == Op::add_layer_norm; }
    bool is_row_norm() const { return op == Op::rms_norm || is_layer_norm() || adds_residual(); }
    bool is_group_norm() const {
        return op == Op::group_norm || op == Op::group_norm_last || op == Op::instance_norm;
    }
    bool is_snake() const { return op == Op::snake || op == Op::snake_backward; }
    bool is_norm_or_snake() const { return is_row_norm() || is_group_norm() || is_snake(); }
    size_t groups() const { return op == Op::instance_norm ? shape.axis : 32; }
    std::string label() const; // operation/activation/type/shape/data/layout
};

std::vector<Problem> all_problems(bool with_real_data);
std::vector<Problem> random_shapes(unsigned seed);

// Another problem that a peer may solve instead, and what its name then gains.
struct StandIn {
    Problem problem;
    std::string suffix;
};
std::vector<StandIn> stand_ins(const Problem &p);

// x, then dy, up, the bias, the slopes or the mask in z, then gated_backward's dy in w. y2 is a
// second output, and scratch holds a contestant's intermediate. All are padded: XNNPACK reads on.
struct Buffers {
    Buffers(const Problem &problem, const std::vector<float> &real_data);
    void *x, *z, *w, *y, *y2, *scratch;
    // A norm has its weight in z, its bias in z2 and its residual in w. Snake has its frequency,
    // scale and dy there. These two are z and z2 in f32.
    void *z2 = nullptr;
    float *wide_z = nullptr, *wide_z2 = nullptr;

  private:
    std::vector<char> memory;
};

constexpr double SWIGLU_ALPHA = 1.702, SWIGLU_LIMIT = 7, SCORE_SCALE = 0.125, ROW_MAX = 1,
                 SOFT_CAP = 50, NORM_EPSILON = 1e-5;
constexpr size_t TILE_SPREAD = 2; // A strided tile's rows lie this many times their length apart.
constexpr simdact_quantization BYTES_IN = {1.0 / 16, 128, 0}, BYTES_OUT = {1.0 / 256, 0, 0};

using Run = std::function<void()>;

// `run` is empty if the contestant lacks the operation.
struct Entry {
    Run run;
    Run fixed_cost = nullptr; // taken off the time
    bool checked = true;      // false for a copy, and for a stand-in that computes something else
    size_t passes = 1;        // over the problem, in one run
};

struct Contestant {
    std::string name;
    std::function<Entry(const Problem &, const Buffers &)> enter;
    const char *isa = "avx512"; // simdact's cap while it runs
    bool is_peer = false;
};

Run simdact_run(const Problem &p, const Buffers &b);
Run simdact_norm_or_snake(const Problem &p, const Buffers &b);
std::vector<Contestant> own_contestants(const char *cap);
std::vector<Contestant> baseline_contestants(const char *cap);
Entry enter_plain_loop(const Problem &p, const Buffers &b);
Entry enter_onednn(const Problem &p, const Buffers &b);
Entry enter_pytorch(const Problem &p, const Buffers &b);
Entry enter_xnnpack(const Problem &p, const Buffers &b);
Entry enter_onnxruntime(const Problem &p, const Buffers &b);

inline Run in_turn(const std::vector<Run> &passes) {
    for (const Run &pass : passes) {
        if (!pass)
            return nullptr;
    }
    return [passes] {
        for (const Run &pass : passes)
            pass();
    };
}
