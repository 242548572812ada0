// simdact-bench [--shapes=SEED] [FILTER [ROUNDS [REAL_DATA]]]: races the problems whose
// "suite/label" matches the regular expression, and prints CSV. --shapes replaces the usual
// problems with random ones. REAL_DATA is a file of f32 values. scripts/bench drives it.
#include "race.h"

#include <benchmark/benchmark.h>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <regex>

namespace {

std::vector<float> read_floats(const char *path) {
    std::vector<float> values(std::filesystem::file_size(path) / sizeof(float));
    std::ifstream(path, std::ios::binary)
        .read(reinterpret_cast<char *>(values.data()),
              static_cast<std::streamsize>(values.size() * sizeof(float)));
    return values;
}

std::vector<Contestant> all_contestants() {
    const char *cap = simdact_isa_name();
    std::vector<Contestant> list = own_contestants(cap);
    for (const Contestant &baseline : baseline_contestants(cap))
        list.push_back(baseline);
#ifdef WITH_PEERS
    list.push_back({"oneDNN", enter_onednn, cap, true});
    list.push_back({"PyTorch", enter_pytorch, cap, true});
    // These two have no cap, so they would race wider vectors than everyone else's.
    simdact_set_max_isa("avx512");
    if (std::string(cap) == simdact_isa_name()) {
        list.push_back({"XNNPACK", enter_xnnpack, cap, true});
        list.push_back({"ONNX Runtime", enter_onnxruntime, cap, true});
    } else {
        std::printf("# XNNPACK and ONNX Runtime are left out: they cannot be capped at %s\n", cap);
    }
#endif
    return list;
}

int run(const std::vector<Problem> &problems, const std::regex &filter, int rounds,
        const std::vector<float> &real_data) {
    std::vector<Problem> chosen;
    for (const Problem &problem : problems) {
        if (std::regex_search(problem.suite + "/" + problem.label(), filter))
            chosen.push_back(problem);
    }
    if (chosen.empty())
        throw std::invalid_argument(
            "no benchmark matches the filter; try silu, or forward/tanh/f32");
    std::printf("# simdact %s, kernels: %s\n", simdact_version(), simdact_isa_name());
    std::vector<Contestant> contestants = all_contestants();
    std::printf("%s\n", CSV_HEADER);
    bool right = true;
    for (size_t i = 0; i < chosen.size(); i++) {
        std::fprintf(stderr, "\r[%zu/%zu] %-64s", i + 1, chosen.size(), chosen[i].label().c_str());
        right &= race(chosen[i], contestants, real_data, rounds);
    }
    std::fprintf(stderr, "\r%-76s\r", "");
    return right ? 0 : 1;
}

} // namespace

int main(int argc, char **argv) {
    try {
        benchmark::Initialize(&argc, argv);
        const std::string option = "--shapes=";
        std::vector<Problem> problems = all_problems(argc > 3);
        if (argc > 1 && std::string(argv[1]).rfind(option, 0) == 0) {
            problems = random_shapes(std::stoul(argv[1] + option.size()));
            argc--, argv++;
        }
        return run(problems, std::regex(argc > 1 ? argv[1] : "^(core|shapes)", std::regex::icase),
                   argc > 2 ? std::stoi(argv[2]) : 3,
                   argc > 3 ? read_floats(argv[3]) : std::vector<float>());
    } catch (const std::exception &error) {
        std::fprintf(stderr, "simdact-bench: %s\n", error.what());
        return 2;
    }
}
