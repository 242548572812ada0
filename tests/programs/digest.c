/* digest ISA STRIDE [FILTER]: a hash of each f32 kernel's results on every STRIDE-th input. An
 * emulated instruction set is checked by comparing its hashes with those of a twin that the proof
 * has covered: NEON with AVX2, and AVX-512 with its stand-in. */
#include "../support/calls.h"
#include "../support/choice.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 4096 };

static uint32_t digest_of(kernel_id k, uint32_t stride, uint64_t count) {
    static uint32_t x[BLOCK], y[BLOCK], ones[BLOCK];
    uint32_t hash = 0;
    for (uint32_t i = 0; i < BLOCK; i++)
        ones[i] = 0x3F800000;
    for (uint64_t done = 0; done < count; done += BLOCK) {
        for (uint32_t i = 0; i < BLOCK; i++)
            x[i] = ((uint32_t)done + i) * stride;
        if (run_kernel(k, BLOCK, y, x, ones) != SIMDACT_OK)
            abort();
        for (uint32_t i = 0; i < BLOCK; i++) {
            /* The sign of a zero and NaN payloads are unspecified. */
            uint32_t size = y[i] & 0x7FFFFFFF;
            hash = (hash ^ (size > 0x7F800000 ? 0x7FC00000 : size ? y[i] : 0)) * 0x9E3779B1U;
            hash ^= hash >> 15;
        }
    }
    return hash;
}

int main(int argc, char **argv) {
    uint32_t stride = argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : 0;
    if (!stride || simdact_set_max_isa(argv[1]) != SIMDACT_OK ||
        strcmp(simdact_isa_name(), argv[1]) != 0) {
        fprintf(stderr,
                "usage: digest ISA STRIDE [FILTER], with an instruction set that this CPU has\n");
        return 2;
    }
    uint64_t count = (((uint64_t)1 << 32) / stride / BLOCK + 1) * BLOCK;
    kernel_id kernels[MOST_KERNELS];
    size_t chosen = choose_kernels(kernels, argc > 3 ? argv[3] : "");
    for (size_t i = 0; i < chosen; i++) {
        kernel_id k = kernels[i], fast = {simdact_fast(k.act), k.way, k.type};
        printf("%s %llu %08x %08x\n", label_of(k).text, (unsigned long long)count,
               digest_of(k, stride, count), digest_of(fast, stride, count));
    }
    return 0;
}
