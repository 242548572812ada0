#include "race.h"

#include "../tests/reference/profile.h"
#include "../tests/support/control.h"

#include <algorithm>
#include <benchmark/benchmark.h>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <deque>
#include <map>
#include <sstream>

namespace {

// The least time of each benchmark: noise only ever adds.
struct BestTimes : benchmark::BenchmarkReporter {
    std::map<std::string, double> nanoseconds;
    bool ReportContext(const Context &) override { return true; }
    void ReportRuns(const std::vector<Run> &runs) override {
        for (const Run &run : runs) {
            auto best = nanoseconds.try_emplace(run.run_name.function_name, HUGE_VAL).first;
            best->second = std::min(best->second, run.GetAdjustedRealTime());
        }
    }
};

std::vector<double> sample_output(const Problem &p, const Buffers &b) {
    std::vector<double> values;
    size_t n = p.op == Op::row_max ? 1 : p.count();
    simdact_type type = p.op == Op::row_max ? compute_type_of(p.type) : p.type;
    size_t gap = p.op == Op::tile_strided ? (TILE_SPREAD - 1) * p.shape.axis : 0;
    for (size_t i = 0; i < n; i += 1 + n / 1021)
        values.push_back(p.op == Op::lookup ? static_cast<uint8_t *>(b.y)[i]
                                            : value_at(type, b.y, i + i / p.shape.axis * gap));
    return values;
}

// Loose enough for peers that round between passes, and for a byte that is off by one.
bool agrees(const Problem &p, const std::vector<double> &got, const std::vector<double> &wanted) {
    double relative = format_of(p.type)->size == 2 ? 0.04 : 1e-4;
    double scale =
        p.op == Op::softmax || p.is_attention() ? 1.0 / static_cast<double>(p.shape.axis) : 2;
    size_t wrong = 0;
    for (size_t i = 0; i < got.size(); i++)
        wrong += !(std::fabs(got[i] - wanted[i]) <=
                   (p.op == Op::lookup ? 1 : relative * (std::fabs(wanted[i]) + scale)));
    return wrong == 0;
}

// The worst error over max(1, |f|), then the worst in ULPs for each bin of x, as CSV fields.
std::string measure_error(const Problem &p, const Buffers &b, const Run &run) {
    size_t n = p.count();
    std::vector<char> usual(static_cast<char *>(b.x), static_cast<char *>(b.x) + p.bytes());
    auto *x = static_cast<uint32_t *>(b.x);
    for (size_t i = 0; i < n; i++)
        x[i] = profile_bin_start(static_cast<int>(i % PROFILE_BINS)) +
               static_cast<uint32_t>(i * 2654435761U % (1U << PROFILE_SHIFT));
    run();
    double worst = 0, ulps[PROFILE_BINS] = {};
    for (size_t i = 0; i < n; i++) {
        auto truth =
            static_cast<double>(true_value({p.act, VALUE, p.type}, value_at(p.type, x, i)));
        double error = std::fabs(value_at(p.type, b.y, i) - truth);
        worst =
            std::fmax(worst, std::fabs(truth) < 1e38 ? error / std::fmax(1, std::fabs(truth)) : 0);
        ulps[i % PROFILE_BINS] = std::fmax(
            ulps[i % PROFILE_BINS], std::fabs(truth) < 1e-35 ? 0 : error / ulp_of(p.type, truth));
    }
    std::memcpy(x, usual.data(), usual.size());
    std::ostringstream fields;
    fields.precision(3);
    fields << worst << ',';
    for (double bin : ulps)
        fields << bin << ' ';
    return fields.str();
}

// A caller that reads the result next, so that bypassing the cache has its price.
Run with_reader(const Problem &p, const Buffers &b, const Run &run) {
    return [run, n = p.bytes() / 64, y = static_cast<const uint32_t *>(b.y)] {
        run();
        uint32_t sum = 0;
        for (size_t line = 0; line < n; line++)
            sum += y[16 * line];
        benchmark::DoNotOptimize(sum);
    };
}

// XNNPACK always flushes subnormals to zero. With `flushing`, everyone does.
void register_run(const std::string &name, const Run &run, const char *isa, bool flushing) {
    auto body = [run, isa, flushing](benchmark::State &state) {
        simdact_set_max_isa(isa);
        uint64_t usual = read_control();
        write_control(flushing ? usual | FLUSH_BITS : usual);
        while (state.KeepRunning())
            run();
        write_control(usual);
    };
    benchmark::RegisterBenchmark(name.c_str(), body)->MinTime(0.001)->UseRealTime();
}

struct Entered {
    std::string name, error_fields;
    size_t passes;
};

// Registers each contestant whose output is right. Returns false if simdact's is wrong.
bool enter_all(const Problem &p, Buffers &b, const std::vector<Contestant> &contestants,
               std::vector<Entered> &entered) {
    simdact_set_max_isa("scalar");
    simdact_run(p, b)();
    const std::vector<double> wanted = sample_output(p, b);
    if (p.layout == "in_place")
        std::swap(b.scratch, b.x), b.x = b.y;

    bool own_outputs_right = true;
    for (const Contestant &contestant : contestants) {
        bool against_plain_loop = p.suite == "shapes" || p.suite == "small";
        if (against_plain_loop && contestant.name != "simdact" && contestant.name != "plain loop")
            continue;
        simdact_set_max_isa(contestant.isa);
        Entry entry = contestant.enter(p, b);
        if (!entry.run)
            continue;
        if (b.x == b.y)
            std::memcpy(b.y, b.scratch, p.bytes());
        else
            std::memset(b.y, 0xFF, p.bytes() * (p.op == Op::tile_strided ? TILE_SPREAD : 1));
        entry.run();
        if (entry.checked && !agrees(p, sample_output(p, b), wanted)) {
            std::fprintf(stderr, "\nwrong output, so not timed: %s on %s\n",
                         contestant.name.c_str(), p.label().c_str());
            own_outputs_right &= contestant.name != "simdact";
            continue;
        }
        bool plotted =
            entry.checked && p.suite == "core" && p.op == Op::forward && p.type == SIMDACT_F32;
        entered.push_back(
            {contestant.name, plotted ? measure_error(p, b, entry.run) : ",", entry.passes});
        register_run(contestant.name,
                     p.layout == "read_back" ? with_reader(p, b, entry.run) : entry.run,
                     contestant.isa, p.layout == "flushing");
        if (entry.fixed_cost)
            register_run(contestant.name + " fixed", entry.fixed_cost, contestant.isa, false);
    }
    return own_outputs_right;
}

} // namespace

bool race(const Problem &p, const std::vector<Contestant> &contestants,
          const std::vector<float> &real_data, int rounds) {
    std::deque<Buffers> buffers;
    std::vector<Entered> entered;
    bool own_outputs_right = enter_all(p, buffers.emplace_back(p, real_data), contestants, entered);
    for (const auto &[other, suffix] : stand_ins(p)) {
        std::vector<Contestant> peers;
        for (const Contestant &contestant : contestants) {
            if (contestant.is_peer)
                peers.push_back({contestant.name + suffix, contestant.enter, contestant.isa, true});
        }
        if (!peers.empty())
            enter_all(other, buffers.emplace_back(other, real_data), peers, entered);
    }

    // Rounds interleave the contestants, so that a slow spell of the machine hits them alike.
    BestTimes best;
    for (int round = 0; round < rounds; round++)
        benchmark::RunSpecifiedBenchmarks(&best);
    benchmark::ClearRegisteredBenchmarks();
    for (const auto &[name, errors, passes] : entered) {
        double each = (best.nanoseconds[name] - best.nanoseconds[name + " fixed"]) /
                      static_cast<double>(p.count() * passes);
        std::printf("%s,%s,%s,%.4g,%s\n", p.suite.c_str(), p.label().c_str(), name.c_str(), each,
                    errors.c_str());
    }
    return own_outputs_right;
}
