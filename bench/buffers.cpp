#include "problem.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>

namespace {

constexpr size_t PAGE = 4096, SAMPLE = 65536;

std::vector<float> draw(const std::string &data, unsigned seed) {
    std::mt19937 generator(seed);
    std::normal_distribution<float> normal;
    std::vector<float> values(SAMPLE);
    for (float &value : values) {
        float z = normal(generator);
        value = data == "wide"        ? 20 * z
                : data == "shifted"   ? z - 6
                : data == "tails"     ? std::copysign(100 + 100 * z * z, z)
                : data == "subnormal" ? 1e-40F * z
                                      : 2 * z;
    }
    return values;
}

// Large buffers repeat the values.
void fill(simdact_type type, void *buffer, size_t n, const std::vector<float> &values) {
    size_t size = format_of(type)->size, period = std::min(n, values.size());
    for (size_t i = 0; i < period; i++)
        set_value_at(type, buffer, i, values[i]);
    for (size_t i = period; i < n; i += period)
        std::memcpy(static_cast<char *>(buffer) + i * size, buffer, std::min(period, n - i) * size);
}

} // namespace

Buffers::Buffers(const Problem &p, const std::vector<float> &real_data) {
    static const std::vector<float> usual[] = {draw("normal", 1), draw("normal", 2),
                                               draw("normal", 3)};
    simdact_type input =
        p.op == Op::tile_from_f32 || p.is_flash() ? compute_type_of(p.type) : p.type;
    size_t n = p.count();
    size_t inputs = p.op == Op::tile_pairs ? 2 * n : p.op == Op::tile_strided ? TILE_SPREAD * n : n;
    // y2 also holds a flash step's state, or dslope.
    size_t reals = p.is_flash() ? 3 * p.shape.outer : p.op == Op::prelu_backward ? p.shape.axis : 0;
    size_t bytes = std::max(inputs * format_of(input)->size, reals * sizeof(double));
    size_t pitch = (bytes / PAGE + 3) * PAGE;
    pitch += p.layout == "4k_apart" ? 0 : 11 * 64;
    pitch += p.layout == "misaligned" ? format_of(p.type)->size : 0;
    memory.resize((p.is_norm_or_snake() ? 8 : 7) * pitch);
    char *next =
        memory.data() + (0 - reinterpret_cast<uintptr_t>(memory.data())) % PAGE + pitch % 64;
    for (void **buffer : {&x, &y, &z, &w, &y2, &scratch}) {
        *buffer = next;
        next += pitch;
    }

    fill(input, x, inputs,
         p.data == "real"     ? real_data
         : p.data == "normal" ? usual[0]
                              : draw(p.data, 1));
    fill(p.is_flash() ? p.type : input, z, n, usual[1]);
    fill(input, w, n, usual[2]);
    if (p.is_norm_or_snake()) {
        size_t axis = p.shape.axis;
        z2 = static_cast<char *>(z) + axis * format_of(p.type)->size;
        wide_z = reinterpret_cast<float *>(next);
        wide_z2 = wide_z + axis;
        // Near 1, as learned ones are.
        for (size_t i = 0; i < 2 * axis; i++) {
            set_value_at(p.type, z, i, 1 + usual[1][i] / 16);
            wide_z[i] = static_cast<float>(value_at(p.type, z, i));
        }
    }
    // These take a saved output.
    if (p.op == Op::from_output)
        CALL(p.type, forward, p.act, n, ANY(x), ANY(x));
    if (p.op == Op::softmax_backward)
        CALL(p.type, softmax, p.shape, ANY(x), ANY(x));
    if (p.op == Op::log_softmax_backward)
        CALL(p.type, log_softmax, p.shape, ANY(x), ANY(x));
}
