// The list of problems. It walks the library's activations, so a new one appears by itself.
#include "problem.h"

#include "../tests/support/control.h"
#include "../tests/support/random.h"

#include <algorithm>

namespace {

constexpr size_t USUAL = 32768;
constexpr simdact_act NONE = {};
const simdact_type TYPES[] = {SIMDACT_F32, SIMDACT_BF16, SIMDACT_F16, SIMDACT_F64};

simdact_shape flat(size_t n) { return {1, n, 1}; }
simdact_shape rows_of(size_t n) { return {n < USUAL ? USUAL / n : 1, n, 1}; }

std::vector<simdact_act> smooth() {
    return {simdact_sigmoid(), simdact_tanh(), simdact_gelu_erf(),  simdact_gelu_tanh(),
            simdact_silu(),    simdact_elu(1), simdact_softplus(1), simdact_mish()};
}

void add_elementwise(std::vector<Problem> &list, simdact_type type) {
    for (size_t index = 0; index < simdact_count(); index++) {
        simdact_act act = activation_at(index);
        list.push_back({"core", Op::forward, act, type, flat(USUAL)});
        list.push_back({"core", Op::backward, act, type, flat(USUAL)});
        if (has_formula(act, SLOPE_FROM_OUTPUT))
            list.push_back({"core", Op::from_output, act, type, flat(USUAL)});
    }
    for (simdact_act act : smooth()) {
        for (Op op : {Op::forward, Op::backward}) {
            if (type == SIMDACT_F32)
                list.push_back({"core", op, simdact_fast(act), type, flat(USUAL)});
        }
        list.push_back({"core", Op::gated, act, type, flat(USUAL)});
    }
}

void add_fused(std::vector<Problem> &list, simdact_type type) {
    const simdact_shape channels[] = {rows_of(768), rows_of(3), {1, 668, 49}, {1, 10, 3136}};
    list.push_back({"core", Op::gated, simdact_relu(), type, flat(USUAL)});
    for (simdact_act act : {simdact_silu(), simdact_gelu_tanh()})
        list.push_back({"core", Op::gated_backward, act, type, flat(USUAL)});
    list.push_back({"core", Op::clamped_swiglu, NONE, type, flat(USUAL)});
    list.push_back({"core", Op::tile_pairs, simdact_swish(SWIGLU_ALPHA), type, rows_of(1024)});
    for (simdact_shape shape : channels) {
        list.push_back({"core", Op::bias, shape.axis == 768 ? simdact_gelu_erf() : simdact_relu(),
                        type, shape});
        list.push_back({"core", Op::prelu, NONE, type, shape});
        list.push_back({"core", Op::prelu_backward, NONE, type, shape});
    }
    if (format_of(type)->size == 2)
        list.push_back({"core", Op::tile_from_f32, simdact_gelu_tanh(), type, rows_of(256)});
}

void add_softmax(std::vector<Problem> &list, simdact_type type) {
    for (size_t n : {2, 10, 64, 197, 1500, 50257, 1000000})
        list.push_back({"core", Op::softmax, NONE, type, rows_of(n)});
    for (Op op : {Op::softmax, Op::log_softmax, Op::softmax_backward, Op::log_softmax_backward}) {
        if (op != Op::softmax) {
            list.push_back({"core", op, NONE, type, rows_of(10)});
            list.push_back({"core", op, NONE, type, rows_of(1500)});
        }
        list.push_back({"core", op, NONE, type, {1, 21, 1560}});
        list.push_back({"core", op, NONE, type, {1, 64, 512}});
    }
}

void add_attention(std::vector<Problem> &list, simdact_type type) {
    for (size_t n : {4, 7, 16, 24, 64, 128, 197, 333, 512})
        list.push_back({"core", Op::attention, NONE, type, rows_of(n)});
    for (size_t n : {32, 64, 128, 256, 512})
        list.push_back({"core", Op::flash_step, NONE, type, rows_of(n)});
    for (Op op : {Op::attention_masked, Op::attention_capped})
        list.push_back({"core", op, NONE, type, rows_of(197)});
    for (Op op : {Op::flash_masked, Op::flash_capped})
        list.push_back({"core", op, NONE, type, rows_of(128)});
    list.push_back({"core", Op::row_max, NONE, type, flat(512)});
    list.push_back({"core", Op::exp_sum, NONE, type, flat(512)});
}

void add_norms_and_snake(std::vector<Problem> &list, simdact_type type) {
    for (Op op : {Op::rms_norm, Op::layer_norm, Op::add_rms_norm, Op::add_layer_norm}) {
        for (size_t n : {64, 384, 2560, 8192})
            list.push_back({"core", op, simdact_identity(), type, rows_of(n)});
    }
    for (Op op : {Op::group_norm, Op::group_norm_last})
        list.push_back({"core", op, simdact_silu(), type, {1, 320, 256}});
    list.push_back({"core", Op::instance_norm, simdact_identity(), type, {1, 64, 1000}});
    for (Op op : {Op::snake, Op::snake_backward}) {
        list.push_back({"core", op, NONE, type, {1, 32, 1000}});
        list.push_back({"core", op, NONE, type, rows_of(128)});
    }
}

// Shapes that leave a register mostly empty. They race only the plain loop.
void add_small(std::vector<Problem> &list) {
    const size_t axis_and_inner[][2] = {{2, 1},  {3, 1},  {4, 1},    {5, 1},   {7, 1},
                                        {2, 2},  {2, 3},  {3, 5},    {7, 7},   {6, 2},
                                        {3, 20}, {2, 49}, {5, 1000}, {10, 3},  {21, 4},
                                        {64, 2}, {80, 7}, {1000, 2}, {1000, 5}};
    for (Op op : {Op::softmax, Op::softmax_backward, Op::prelu_backward}) {
        for (const auto &[axis, inner] : axis_and_inner)
            list.push_back({"small", op, NONE, SIMDACT_F32, {USUAL / (axis * inner), axis, inner}});
    }
    for (simdact_shape shape : {simdact_shape{6, 40, 1},
                                {14, 16, 1},
                                {8, 48, 1},
                                {14, 32, 1},
                                {25, 24, 1},
                                {6, 128, 1},
                                {15, 64, 1}})
        list.push_back({"small", Op::tile_strided, simdact_relu(), SIMDACT_F32, shape});
}

void add_sizes(std::vector<Problem> &list) {
    for (simdact_act act : smooth()) {
        for (size_t n : {4, 7, 16, 33, 64, 1 << 24})
            list.push_back({"sizes", Op::forward, act, SIMDACT_F32, flat(n)});
    }
    list.push_back({"sizes", Op::forward, simdact_relu(), SIMDACT_F32, flat(1 << 24)});
    list.push_back({"sizes", Op::backward, simdact_silu(), SIMDACT_F32, flat(1 << 24)});
    list.push_back({"sizes", Op::gated, simdact_silu(), SIMDACT_F32, flat(1 << 24)});
    for (simdact_act act : {simdact_sigmoid(), simdact_gelu_erf(), simdact_silu()}) {
        for (size_t n : {256, 768, 3072, 14336, 100003, 512 * 3072, 1 << 22, 1 << 26})
            list.push_back({"sizes", Op::forward, act, SIMDACT_F32, flat(n)});
    }
}

void add_stress(std::vector<Problem> &list, bool with_real_data) {
    for (Op op : {Op::forward, Op::backward}) {
        for (simdact_act act : smooth()) {
            for (std::string data : {"wide", "shifted", "tails", "subnormal", "real"}) {
                if (with_real_data || data != "real")
                    list.push_back({"stress", op, act, SIMDACT_F32, flat(USUAL), data});
            }
            if (FLUSH_BITS)
                list.push_back(
                    {"stress", op, act, SIMDACT_F32, flat(USUAL), "subnormal", "flushing"});
        }
    }
    for (simdact_act act : {simdact_sigmoid(), simdact_silu(), simdact_relu()}) {
        for (const char *layout : {"misaligned", "in_place", "4k_apart"})
            list.push_back(
                {"stress", Op::forward, act, SIMDACT_F32, flat(USUAL + 3), "normal", layout});
        for (size_t n : {1 << 20, 1 << 22, 1 << 24})
            list.push_back(
                {"stress", Op::forward, act, SIMDACT_F32, flat(n), "normal", "read_back"});
    }
    for (const char *data : {"wide", "tails"})
        list.push_back({"stress", Op::softmax, NONE, SIMDACT_F32, rows_of(197), data});
}

} // namespace

std::vector<Problem> all_problems(bool with_real_data) {
    std::vector<Problem> list;
    for (simdact_type type : TYPES) {
        add_elementwise(list, type);
        add_fused(list, type);
        add_softmax(list, type);
        add_attention(list, type);
        if (type != SIMDACT_F64)
            add_norms_and_snake(list, type);
    }
    list.push_back({"core", Op::lookup, simdact_sigmoid(), SIMDACT_F32, flat(USUAL)});
    add_small(list);
    add_sizes(list);
    add_stress(list, with_real_data);
    return list;
}

// An engine's author would convert 16-bit data and call the f32 kernel, so the peers may do that,
// and their conversions are free. For attention they may run their plain softmax.
std::vector<StandIn> stand_ins(const Problem &p) {
    const std::vector<simdact_act> acts = smooth();
    bool is_smooth = std::any_of(acts.begin(), acts.end(),
                                 [&](simdact_act act) { return act.kind == p.act.kind; });
    bool elementwise = p.op == Op::forward || p.op == Op::backward || p.op == Op::gated;
    std::vector<StandIn> list;
    Problem other = p;
    if (p.suite != "core")
        return list;
    if (p.is_attention() || p.is_flash()) {
        other.op = Op::softmax;
        list.push_back({other, " softmax"});
    }
    if (format_of(p.type)->size == 2 &&
        (other.op == Op::softmax || p.is_norm_or_snake() || (elementwise && is_smooth))) {
        other.type = SIMDACT_F32;
        list.push_back({other, other.op == p.op ? " f32" : " f32 softmax"});
    }
    return list;
}

std::string Problem::label() const {
#define SPELLING(name) #name,
    static const char *const operations[] = {OPERATIONS(SPELLING)};
    std::string size = std::to_string(shape.axis);
    if (shape.outer > 1 || shape.inner > 1)
        size = std::to_string(shape.outer) + "x" + size;
    if (shape.inner > 1)
        size += "x" + std::to_string(shape.inner);
    return std::string(operations[static_cast<int>(op)]) + (act.flags ? "_fast/" : "/") +
           (simdact_name(act) ? simdact_name(act) : "-") + "/" +
           (op == Op::lookup ? "u8" : format_of(type)->name) + "/" + size + "/" + data + "/" +
           layout;
}
