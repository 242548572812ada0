// simdact itself: on each instruction set, as separate passes, and on two threads.
#include "problem.h"

#include <cmath>
#include <cstring>
#include <thread>

namespace {

simdact_tile tile_of(const Problem &p, void *y, simdact_type x_type, const void *x) {
    simdact_tile tile = {};
    tile.size = sizeof tile;
    tile.rows = p.shape.outer;
    tile.cols = tile.y_stride = tile.x_stride = p.shape.axis;
    tile.y = y;
    tile.y_type = p.type;
    tile.x = x;
    tile.x_type = tile.bias_type = x_type;
    return tile;
}

// The gates (0) or the ups (1) of interleaved pairs.
simdact_tile half_of_pairs(const Problem &p, void *y, const void *pairs, size_t which) {
    simdact_tile tile =
        tile_of(p, y, p.type, static_cast<const char *>(pairs) + which * format_of(p.type)->size);
    tile.x_stride *= 2;
    tile.flags = SIMDACT_TILE_INTERLEAVED;
    return tile;
}

Run run_tile(simdact_act act, simdact_tile tile) {
    return [=] { simdact_apply_tile(act, &tile); };
}

Run fused_tile(const Problem &p, const Buffers &b) {
    if (p.op != Op::tile_pairs) {
        simdact_tile tile = tile_of(p, b.y, p.op == Op::tile_from_f32 ? SIMDACT_F32 : p.type, b.x);
        tile.x_stride = tile.y_stride *= p.op == Op::tile_strided ? TILE_SPREAD : 1;
        tile.bias = b.z;
        return run_tile(p.act, tile);
    }
    simdact_tile tile = half_of_pairs(p, b.y, b.x, 0);
    tile.up = half_of_pairs(p, b.y, b.x, 1).x;
    tile.up_stride = tile.x_stride;
    tile.limit = SWIGLU_LIMIT;
    tile.up_offset = 1;
    return run_tile(p.act, tile);
}

simdact_attention attention_of(const Problem &p, const Buffers &b) {
    simdact_attention a = {};
    a.size = sizeof a;
    a.rows = p.shape.outer;
    a.cols = a.y_stride = a.x_stride = a.mask_stride = p.shape.axis;
    a.scale = SCORE_SCALE;
    a.softcap = p.op == Op::attention_capped || p.op == Op::flash_capped ? SOFT_CAP : 0;
    a.mask = p.op == Op::attention_masked || p.op == Op::flash_masked ? b.z : nullptr;
    a.mask_type = p.type;
    return a;
}

// The names that the runs below capture.
#define UNPACK(p, b)                                                                               \
    const simdact_type type = (p).type;                                                            \
    const simdact_act act = (p).act;                                                               \
    const simdact_shape shape = (p).shape;                                                         \
    const size_t n = (p).count();                                                                  \
    const AnyPointer x{(b).x}, z{(b).z}, w{(b).w}, y{(b).y}, y2 { (b).y2 }
#define RUN(...) [=] { CALL(type, __VA_ARGS__); }

// What a caller without the fused form would write. Scalars are one-channel biases and slopes.
Run separate_passes(const Problem &p, const Buffers &b) {
    UNPACK(p, b);
    const simdact_act same = simdact_identity();
    const simdact_shape one_channel = {1, 1, n};
    const AnyPointer constant{b.scratch};
    auto clamped_swiglu = [=](AnyPointer gate, AnyPointer up) {
        set_value_at(type, constant, 0, 1);
        return in_turn({RUN(forward, simdact_clip(-HUGE_VAL, SWIGLU_LIMIT), n, y, gate),
                        RUN(forward, simdact_clip(-SWIGLU_LIMIT, SWIGLU_LIMIT), n, y2, up),
                        RUN(bias, same, one_channel, y2, y2, constant),
                        RUN(gated, simdact_swish(SWIGLU_ALPHA), n, y, y, y2)});
    };
    auto scale = [=] {
        for (size_t i = 0; i < n; i++)
            set_value_at(type, w, i, SCORE_SCALE);
        return RUN(gated, same, n, y, x, w);
    };
    switch (p.op) {
    case Op::gated:
        return in_turn({RUN(forward, act, n, y, x), RUN(gated, same, n, y, y, z)});
    case Op::gated_backward:
        return in_turn({RUN(gated, act, n, y2, x, w), RUN(gated, same, n, y, w, z),
                        RUN(backward, act, n, y, x, y)});
    case Op::clamped_swiglu:
        return clamped_swiglu(x, z);
    case Op::bias:
        return in_turn({RUN(bias, same, shape, y, x, z), RUN(forward, act, n, y, y)});
    case Op::tile_from_f32:
        return in_turn({[=] { simdact_bias_f32(act, shape, y2, x, z); },
                        run_tile(same, tile_of(p, y, SIMDACT_F32, y2))});
    case Op::tile_pairs:
        return in_turn({run_tile(same, half_of_pairs(p, y, x, 0)),
                        run_tile(same, half_of_pairs(p, y2, x, 1)), clamped_swiglu(y, y2)});
    case Op::attention_masked:
        return in_turn(
            {scale(), RUN(bias, same, simdact_shape{1, n, 1}, y, y, z), RUN(softmax, shape, y, y)});
    case Op::exp_sum: // without the sum, for which there is no call
        set_value_at(type, constant, 0, -ROW_MAX);
        return in_turn({scale(), RUN(bias, same, one_channel, y, y, constant),
                        RUN(forward, simdact_exp(), n, y, y)});
    default:
        return nullptr;
    }
}

// Each thread goes over its half many times, so that starting it costs as little as in a pool.
Entry two_threads(const Problem &p, const Buffers &b) {
    if (p.suite != "sizes" || p.op != Op::forward || p.count() < 10000)
        return {};
    size_t passes = 1 + (size_t{1} << 25) / p.count(), first = p.count() / 32 * 16;
    auto part = [=, x = static_cast<float *>(b.x), y = static_cast<float *>(b.y)](size_t at,
                                                                                  size_t n) {
        for (size_t pass = 0; pass < passes; pass++)
            simdact_forward_f32(p.act, n, y + at, x + at);
    };
    auto run = [=] {
        std::thread other(part, first, p.count() - first);
        part(0, first);
        other.join();
    };
    return {run, nullptr, true, passes};
}

} // namespace

Run simdact_run(const Problem &p, const Buffers &b) {
    UNPACK(p, b);
    const simdact_attention scores = attention_of(p, b);
    auto state = [&](size_t which) {
        size_t bytes = shape.outer * format_of(compute_type_of(type))->size;
        return AnyPointer{static_cast<char *>(b.y2) + which * bytes};
    };
    simdact_table table;
    switch (p.op) {
    case Op::forward:
        return RUN(forward, act, n, y, x);
    case Op::backward:
        return RUN(backward, act, n, y, x, z);
    case Op::from_output:
        return RUN(backward_from_output, act, n, y, x, z);
    case Op::gated:
        return RUN(gated, act, n, y, x, z);
    case Op::gated_backward:
        return RUN(gated_backward, act, n, y, y2, x, z, w);
    case Op::clamped_swiglu:
        return RUN(clamped_swiglu, SWIGLU_ALPHA, SWIGLU_LIMIT, n, y, x, z);
    case Op::bias:
        return RUN(bias, act, shape, y, x, z);
    case Op::prelu:
        return RUN(prelu, shape, y, x, z);
    case Op::prelu_backward:
        return RUN(prelu_backward, shape, y, y2, x, z, w);
    case Op::tile_from_f32:
    case Op::tile_pairs:
    case Op::tile_strided:
        return fused_tile(p, b);
    case Op::softmax:
        return RUN(softmax, shape, y, x);
    case Op::log_softmax:
        return RUN(log_softmax, shape, y, x);
    case Op::softmax_backward:
        return RUN(softmax_backward, shape, y, x, z);
    case Op::log_softmax_backward:
        return RUN(log_softmax_backward, shape, y, x, z);
    case Op::attention:
    case Op::attention_masked:
    case Op::attention_capped:
        return RUN(attention_softmax, &scores, y, x);
    case Op::flash_step:
    case Op::flash_masked:
    case Op::flash_capped:
        return [=, rescale = state(0), max = state(1), sum = state(2)] {
            CALL(type, flash_step, &scores, y, rescale, max, sum, x);
        };
    case Op::row_max:
        return RUN(row_max, n, y, x);
    case Op::exp_sum:
        return [=] { run_exp_sum(type, n, y, y2, x, SCORE_SCALE, ROW_MAX); };
    case Op::rms_norm:
    case Op::layer_norm:
    case Op::add_rms_norm:
    case Op::add_layer_norm:
    case Op::group_norm:
    case Op::group_norm_last:
    case Op::instance_norm:
    case Op::snake:
    case Op::snake_backward:
        return simdact_norm_or_snake(p, b);
    case Op::lookup:
        simdact_build_table(act, &table, BYTES_OUT, BYTES_IN);
        return [=] { simdact_apply_table(&table, n, y, x); };
    }
    return nullptr;
}

// The best instruction set comes first, as plain "simdact".
std::vector<Contestant> own_contestants(const char *cap) {
    auto entering = [](Run (*make)(const Problem &, const Buffers &)) {
        return [make](const Problem &p, const Buffers &b) { return Entry{make(p, b)}; };
    };
    std::vector<Contestant> list = {{"simdact", entering(simdact_run), cap}};
    for (const char *isa : {"scalar", "neon", "avx2"}) {
        if (std::strcmp(isa, cap) == 0)
            break;
        simdact_set_max_isa(isa);
        auto enter = [](const Problem &p, const Buffers &b) {
            return Entry{p.suite == "core" ? simdact_run(p, b) : nullptr};
        };
        if (std::strcmp(isa, simdact_isa_name()) == 0)
            list.push_back({isa, enter, isa});
    }
    list.push_back({"separate", entering(separate_passes), cap});
    list.push_back({"two threads", two_threads, cap});
    return list;
}
