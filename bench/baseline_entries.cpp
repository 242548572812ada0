// A libm loop, the same on SLEEF, and a plain copy.
#include "problem.h"

#include <algorithm>
#include <cstring>

using Formula = void(simdact_act act, direction way, size_t n, void *y, const void *x);
extern "C" Formula baseline_libm_f32, baseline_libm_f64, baseline_sleef_f32, baseline_sleef_f64;

namespace {

void convert(size_t n, simdact_type y_type, void *y, simdact_type x_type, const void *x) {
    simdact_tile tile = {sizeof tile, 1,       n, y, n,      x,      n,      nullptr, 0,
                         nullptr,     nullptr, 0, 0, y_type, x_type, x_type, 0};
    simdact_apply_tile(simdact_identity(), &tile);
}

// Conversions and the product with dy are simdact's, on blocks in cache, so only the formula
// differs.
Entry enter_formula(const Problem &p, const Buffers &b, Formula *formula) {
    if (p.suite != "core" || (p.op != Op::forward && p.op != Op::backward && p.op != Op::gated))
        return {};
    return {[=, x = static_cast<char *>(b.x), y = static_cast<char *>(b.y),
             z = static_cast<char *>(b.z)] {
        constexpr size_t BLOCK = 2048;
        alignas(64) float wide[BLOCK];
        size_t size = format_of(p.type)->size;
        for (size_t i = 0; i < p.count(); i += BLOCK) {
            size_t n = std::min(BLOCK, p.count() - i), at = i * size;
            direction way = p.op == Op::backward ? SLOPE : VALUE;
            if (size == 2) {
                convert(n, SIMDACT_F32, wide, p.type, x + at);
                formula(p.act, way, n, wide, wide);
                convert(n, p.type, y + at, SIMDACT_F32, wide);
            } else {
                formula(p.act, way, n, y + at, x + at);
            }
            if (p.op != Op::forward)
                CALL(p.type, gated, simdact_identity(), n, ANY(y + at), ANY(y + at), ANY(z + at));
        }
    }};
}

Entry enter_copy(const Problem &p, const Buffers &b) {
    size_t bytes = p.op == Op::lookup ? p.count() : p.bytes();
    return {b.x == b.y ? Run() : [=, y = b.y, x = b.x] { std::memcpy(y, x, bytes); }, nullptr,
            false};
}

} // namespace

std::vector<Contestant> baseline_contestants(const char *cap) {
    auto either = [](Formula *f32, Formula *f64) {
        return [=](const Problem &p, const Buffers &b) {
            return enter_formula(p, b, p.type == SIMDACT_F64 ? f64 : f32);
        };
    };
    return {{"libm", either(baseline_libm_f32, baseline_libm_f64), cap},
            {"SLEEF", either(baseline_sleef_f32, baseline_sleef_f64), cap},
            {"plain loop", enter_plain_loop, cap},
            {"copy", enter_copy, cap}};
}
