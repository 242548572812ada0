// Every call as the loop that its user would otherwise write, in plain C but for the templates that
// repeat it for each type. It is built with -O3 -march=native.
#include "problem.h"

#include <cmath>
#include <cstring>

namespace {

#if defined(__clang__) || defined(__aarch64__)
using F16 = __fp16;
#else
using F16 = _Float16;
#endif

struct Bf16 {
    uint16_t bits;
    Bf16(float value) {
        uint32_t wide = 0;
        std::memcpy(&wide, &value, sizeof wide);
        bits = static_cast<uint16_t>((wide + 0x8000) >> 16);
    }
    operator float() const {
        uint32_t wide = uint32_t{bits} << 16;
        float value = 0;
        std::memcpy(&value, &wide, sizeof value);
        return value;
    }
};

template <class R>
R logistic(R x) {
    return 1 / (1 + std::exp(-x));
}

// Each has its value, and dy times its slope.
struct Relu {
    template <class R>
    static R value(R x) {
        return x > 0 ? x : 0;
    }
    template <class R>
    static R gradient(R x, R dy) {
        return x > 0 ? dy : 0;
    }
};
struct Sigmoid {
    template <class R>
    static R value(R x) {
        return logistic(x);
    }
    template <class R>
    static R gradient(R x, R dy) {
        R y = logistic(x);
        return dy * y * (1 - y);
    }
};
struct Silu {
    template <class R>
    static R value(R x) {
        return x * logistic(x);
    }
    template <class R>
    static R gradient(R x, R dy) {
        R y = logistic(x);
        return dy * y * (1 + x * (1 - y));
    }
};

#define FOR(i, n) for (size_t i = 0; i < (n); i++)

// T is the stored type, and R the compute type.
template <class T, class R>
struct Loops {
    size_t n, outer, axis, inner;
    T *y, *y2;
    const T *x, *z, *w;

    Loops(const Problem &p, const Buffers &b)
        : n(p.count()), outer(p.shape.outer), axis(p.shape.axis), inner(p.shape.inner),
          y(static_cast<T *>(b.y)), y2(static_cast<T *>(b.y2)), x(static_cast<T *>(b.x)),
          z(static_cast<T *>(b.z)), w(static_cast<T *>(b.w)) {}

    template <class Body>
    void each_element(Body body) const {
        FOR (i, n)
            body(i);
    }

    // Calls body(element, channel). A plain loop for NHWC has no loop over inner.
    template <class Body>
    void each_channel(Body body) const {
        FOR (o, outer) {
            if (inner == 1) {
                FOR (c, axis)
                    body(o * axis + c, c);
                continue;
            }
            FOR (c, axis)
                FOR (i, inner)
                    body((o * axis + c) * inner + i, c);
        }
    }

    // Calls body(first element, step) for each line along the axis.
    template <class Body>
    void each_line(Body body) const {
        FOR (o, outer) {
            if (inner == 1)
                body(o * axis, 1);
            else
                FOR (i, inner)
                    body(o * axis * inner + i, inner);
        }
    }

    template <class F>
    void activate(Op op) const {
        const float *wide_x = reinterpret_cast<const float *>(x),
                    *wide_z = reinterpret_cast<const float *>(z);
        switch (op) {
        case Op::forward:
            return each_element([&](size_t i) { y[i] = F::value(R(x[i])); });
        case Op::backward:
            return each_element([&](size_t i) { y[i] = F::gradient(R(x[i]), R(z[i])); });
        case Op::from_output:
            return each_element([&](size_t i) {
                R out = x[i], dy = z[i];
                y[i] = std::is_same_v<F, Relu> ? Relu::gradient(out, dy) : dy * out * (1 - out);
            });
        case Op::gated:
            return each_element([&](size_t i) { y[i] = F::value(R(x[i])) * R(z[i]); });
        case Op::gated_backward:
            return each_element([&](size_t i) {
                R gate = x[i], up = z[i], dy = w[i];
                y[i] = F::gradient(gate, dy * up);
                y2[i] = dy * F::value(gate);
            });
        case Op::bias:
            return each_channel([&](size_t i, size_t c) { y[i] = F::value(R(x[i]) + R(z[c])); });
        case Op::tile_from_f32:
            return each_channel(
                [&](size_t i, size_t c) { y[i] = R(F::value(wide_x[i] + wide_z[c])); });
        default:
            FOR (row, outer)
                FOR (c, axis)
                    y[row * TILE_SPREAD * axis + c] =
                        F::value(R(x[row * TILE_SPREAD * axis + c]) + R(z[c]));
        }
    }

    static R clamped_swiglu(R gate, R up) {
        const R limit = SWIGLU_LIMIT;
        gate = gate < limit ? gate : limit;
        up = up < -limit ? -limit : up < limit ? up : limit;
        return gate * logistic(R(SWIGLU_ALPHA) * gate) * (up + 1);
    }

    void prelu_backward() const {
        R *dslope = reinterpret_cast<R *>(y2);
        FOR (c, axis)
            dslope[c] = 0;
        auto step = [&](size_t i, R slope) {
            R in = x[i], dy = w[i];
            y[i] = dy * (in > 0 ? 1 : slope);
            return dy * (in > 0 ? 0 : in);
        };
        if (inner == 1)
            return each_channel([&](size_t i, size_t c) { dslope[c] += step(i, z[c]); });
        FOR (o, outer) {
            FOR (c, axis) {
                R sum = 0, slope = z[c];
                FOR (i, inner)
                    sum += step((o * axis + c) * inner + i, slope);
                dslope[c] += sum;
            }
        }
    }

    template <class Score>
    R line_max(size_t first, size_t step, R max, Score score) const {
        FOR (i, axis)
            max = score(first + i * step) > max ? score(first + i * step) : max;
        return max;
    }

    template <class Score>
    R put_weights(size_t first, size_t step, R max, Score score) const {
        R sum = 0;
        FOR (i, axis) {
            R weight = std::exp(score(first + i * step) - max);
            y[first + i * step] = weight;
            sum += weight;
        }
        return sum;
    }

    template <class Score>
    void softmax(Score score) const {
        each_line([&](size_t first, size_t step) {
            R inverse =
                1 / put_weights(first, step, line_max(first, step, -INFINITY, score), score);
            FOR (i, axis)
                y[first + i * step] = R(y[first + i * step]) * inverse;
        });
    }

    void log_softmax() const {
        each_line([&](size_t first, size_t step) {
            R max = line_max(first, step, -INFINITY, [&](size_t i) { return R(x[i]); }), sum = 0;
            FOR (i, axis)
                sum += std::exp(R(x[first + i * step]) - max);
            R shift = max + std::log(sum);
            FOR (i, axis)
                y[first + i * step] = R(x[first + i * step]) - shift;
        });
    }

    template <bool LOGARITHM>
    void softmax_backward() const {
        each_line([&](size_t first, size_t step) {
            R sum = 0;
            FOR (i, axis)
                sum += R(z[first + i * step]) * (LOGARITHM ? 1 : R(x[first + i * step]));
            FOR (i, axis) {
                R out = x[first + i * step], dy = z[first + i * step];
                y[first + i * step] = LOGARITHM ? dy - std::exp(out) * sum : out * (dy - sum);
            }
        });
    }

    template <class Score>
    void flash_step(Score score) const {
        R *rescale = reinterpret_cast<R *>(y2), *max = rescale + outer, *sum = max + outer;
        FOR (row, outer) {
            R next = line_max(row * axis, 1, max[row], score);
            rescale[row] = std::exp(max[row] - next);
            sum[row] = sum[row] * rescale[row] + put_weights(row * axis, 1, next, score);
            max[row] = next;
        }
    }

    void run(Op op) const {
        const R scale = SCORE_SCALE, *raw = reinterpret_cast<const R *>(x);
        auto plain = [&](size_t i) { return R(x[i]); };
        auto scaled = [&](size_t i) { return scale * R(x[i]); };
        switch (op) {
        case Op::clamped_swiglu:
            return each_element([&](size_t i) { y[i] = clamped_swiglu(x[i], z[i]); });
        case Op::tile_pairs:
            return each_element([&](size_t i) { y[i] = clamped_swiglu(x[2 * i], x[2 * i + 1]); });
        case Op::prelu:
            return each_channel(
                [&](size_t i, size_t c) { y[i] = R(x[i]) * (R(x[i]) > 0 ? 1 : R(z[c])); });
        case Op::prelu_backward:
            return prelu_backward();
        case Op::softmax:
            return softmax(plain);
        case Op::log_softmax:
            return log_softmax();
        case Op::softmax_backward:
            return softmax_backward<false>();
        case Op::log_softmax_backward:
            return softmax_backward<true>();
        case Op::attention:
            return softmax(scaled);
        case Op::attention_masked:
            return softmax([&](size_t i) { return scaled(i) + R(z[i]); });
        case Op::flash_step:
            return flash_step([&](size_t i) { return scale * raw[i]; });
        case Op::flash_masked:
            return flash_step([&](size_t i) { return scale * raw[i] + R(z[i]); });
        case Op::row_max:
            *reinterpret_cast<R *>(y) = line_max(0, 1, -INFINITY, plain);
            return;
        default:
            *reinterpret_cast<R *>(y2) = put_weights(0, 1, ROW_MAX, scaled);
        }
    }
};

// Each run works on a copy, so that the compiler knows that no store changes a size or a pointer.
template <class T, class R>
Run loop_for(const Problem &p, const Buffers &b) {
    const Loops<T, R> loops(p, b);
    const Op op = p.op;
    if (op == Op::attention_capped || op == Op::flash_capped)
        return nullptr;
    if (p.act.kind == 0 || op == Op::tile_pairs)
        return [=] { Loops<T, R>(loops).run(op); };
    if (p.act.kind == SIMDACT_RELU)
        return [=] { Loops<T, R>(loops).template activate<Relu>(op); };
    if (p.act.kind == SIMDACT_SIGMOID)
        return [=] { Loops<T, R>(loops).template activate<Sigmoid>(op); };
    if (p.act.kind == SIMDACT_SILU)
        return [=] { Loops<T, R>(loops).template activate<Silu>(op); };
    return nullptr;
}

Run lookup_loop(const Problem &p, const Buffers &b) {
    simdact_table table;
    simdact_build_table(p.act, &table, BYTES_OUT, BYTES_IN);
    return [table, count = p.count(), out = b.y, in = b.x] {
        const size_t n = count;
        auto *y = static_cast<uint8_t *>(out), *x = static_cast<uint8_t *>(in);
        FOR (i, n)
            y[i] = table.entries[x[i]];
    };
}

} // namespace

Entry enter_plain_loop(const Problem &p, const Buffers &b) {
    if (p.suite == "sizes" || p.suite == "stress" || p.is_norm_or_snake())
        return {};
    if (p.op == Op::lookup)
        return {lookup_loop(p, b)};
    // Over a longer axis, a plain sum in f32 is too far off to pass the check.
    bool checked = p.shape.axis <= 20000 || p.act.kind != 0;
    return {p.type == SIMDACT_F32    ? loop_for<float, float>(p, b)
            : p.type == SIMDACT_F64  ? loop_for<double, double>(p, b)
            : p.type == SIMDACT_BF16 ? loop_for<Bf16, float>(p, b)
                                     : loop_for<F16, float>(p, b),
            nullptr, checked};
}
