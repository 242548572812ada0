// Every call in each type, on seeded random shapes that no kernel was tuned to.
#include "problem.h"

#include "../tests/support/random.h"

#include <algorithm>
#include <cmath>

namespace {

constexpr size_t FEWEST = 8, MOST_BYTES = 10 << 20; // ten times a core's own cache
constexpr int SHAPES_FOR_EACH = 12;

// Each doubling is as likely as the next.
size_t size_between(double low, double high) {
    return static_cast<size_t>(low * std::pow(high / low, random_between(0, 1)));
}

// About n elements, in as many dimensions as the call has.
simdact_shape shape_of(size_t n, int dimensions) {
    size_t sizes[] = {1, 1, 1};
    for (int i = 1; i < dimensions; i++) {
        sizes[i] = size_between(1, static_cast<double>(n) + 1);
        n /= sizes[i];
    }
    sizes[0] = n;
    std::swap(sizes[0], sizes[random_below(dimensions)]);
    if (dimensions == 3 && random_below(2))
        std::swap(sizes[1], sizes[2]);
    return {sizes[1], sizes[0], sizes[2]};
}

struct Call {
    Op op;
    int dimensions;
    std::vector<simdact_act> activations = {simdact_act{}};
};

std::vector<Call> all_calls() {
    const std::vector<simdact_act> both = {simdact_relu(), simdact_silu()};
    return {{Op::forward, 1, both},
            {Op::backward, 1, both},
            {Op::from_output, 1, {simdact_relu(), simdact_sigmoid()}},
            {Op::gated, 1, both},
            {Op::gated_backward, 1, both},
            {Op::clamped_swiglu, 1},
            {Op::bias, 3, both},
            {Op::prelu, 3},
            {Op::prelu_backward, 3},
            {Op::tile_strided, 2, both},
            {Op::tile_from_f32, 2, both},
            {Op::tile_pairs, 2, {simdact_swish(SWIGLU_ALPHA)}},
            {Op::softmax, 3},
            {Op::log_softmax, 3},
            {Op::softmax_backward, 3},
            {Op::log_softmax_backward, 3},
            {Op::attention, 2},
            {Op::attention_masked, 2},
            {Op::flash_step, 2},
            {Op::flash_masked, 2},
            {Op::row_max, 1},
            {Op::exp_sum, 1},
            {Op::lookup, 1, {simdact_sigmoid()}}};
}

// One shape from each band of sizes, so that no range is missed.
void add_shapes(std::vector<Problem> &list, const Call &call, simdact_act act, simdact_type type) {
    size_t most = MOST_BYTES / (call.op == Op::lookup ? 1 : format_of(type)->size);
    double band = std::pow(static_cast<double>(most) / FEWEST, 1.0 / SHAPES_FOR_EACH);
    for (int i = 0; i < SHAPES_FOR_EACH; i++) {
        size_t n = size_between(FEWEST * std::pow(band, i), FEWEST * std::pow(band, i + 1));
        int dimensions = call.dimensions == 3 && random_below(3) == 0 ? 2 : call.dimensions;
        list.push_back({"shapes", call.op, act, type, shape_of(n, dimensions)});
    }
}

} // namespace

std::vector<Problem> random_shapes(unsigned seed) {
    seed_random(seed);
    std::vector<Problem> list;
    for (const Call &call : all_calls()) {
        for (simdact_type type : {SIMDACT_F32, SIMDACT_BF16, SIMDACT_F16, SIMDACT_F64}) {
            if ((call.op == Op::lookup && type != SIMDACT_F32) ||
                (call.op == Op::tile_from_f32 && format_of(type)->size != 2))
                continue;
            for (simdact_act act : call.activations)
                add_shapes(list, call, act, type);
        }
    }
    return list;
}
