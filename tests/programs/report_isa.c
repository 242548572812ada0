/* report-isa ISA: succeeds if those are the kernels chosen at first use, and they all run. */
#include <simdact.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    enum { N = 100 };
    float single[N] = {0};
    double wide[N] = {0};
    uint16_t half[N] = {0};
    simdact_table table = {{0}};
    simdact_act act = simdact_softplus(1);
    int failed =
        simdact_forward_f32(act, N, single, single) || simdact_forward_f64(act, N, wide, wide) ||
        simdact_forward_f16(act, N, half, half) || simdact_apply_table(&table, N, half, half);
    printf("%s, softplus(0) = %g\n", simdact_isa_name(), single[0]);
    if (failed || argc != 2 || strcmp(simdact_isa_name(), argv[1]) != 0 || single[0] < 0.69F ||
        wide[0] < 0.69)
        return 1;
    /* A cap must never select what the CPU lacks. */
    return simdact_set_max_isa("avx512") || simdact_forward_f32(act, N, single, single);
}
