/* write-answers OUTPUT WORST_INPUTS: see support/answers.h. */
#include "../reference/bounds.h"
#include "../support/answers.h"
#include "../support/random.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_INPUTS = 1 << 17, RANDOM_VARIANTS = 12 };
static double inputs[MOST_INPUTS];
static size_t input_count;

static void add_input(simdact_type type, double x) { inputs[input_count++] = rounded(type, x); }

static void add_neighbours(simdact_type type, double x, int reach) {
    for (int step = -reach; step <= reach; step++) {
        add_input(type, x + step * ulp_of(type, x) / 2);
        add_input(type, -x + step * ulp_of(type, x) / 2);
    }
}

/* Kinks, the ends of the type, and where exponentials change regime. */
static void add_breakpoints(kernel_id k, double rate, int reach) {
    const number_format *format = format_of(k.type);
    double fixed[] = {0,
                      1,
                      3,
                      1e-6,
                      k.act.alpha,
                      k.act.beta,
                      k.act.beta / k.act.alpha,
                      (1 - k.act.beta) / k.act.alpha,
                      k.act.alpha * k.act.beta,
                      ldexp(1, format->min_exponent),
                      decode(k.type, encode(k.type, INFINITY) - 1),
                      INFINITY};
    for (size_t i = 0; i < sizeof fixed / sizeof *fixed; i++)
        add_neighbours(k.type, fixed[i], reach);
    int overflow = format_of(compute_type_of(k.type))->max_exponent;
    for (int halves = 2 * overflow - 6; halves <= 2 * overflow + 2; halves++)
        add_neighbours(k.type, halves * log(2) / 2 / rate, reach / 4);
    add_neighbours(k.type, log(2) / 2 / rate, reach);
    add_input(k.type, NAN);
    add_input(k.type, -NAN);
}

static void add_worst_inputs(kernel_id k, const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        exit(1);
    }
    char name[64], way[64], x[64];
    while (fscanf(file, "%63s %63s %63s", name, way, x) == 3) {
        if (!strcmp(name, simdact_name(k.act)) && !strcmp(way, direction_name(k.way)))
            add_input(k.type, strtod(x, NULL));
    }
    fclose(file);
}

static void choose_inputs(kernel_id k, size_t effort) {
    double rate = k.act.kind == SIMDACT_SCALED_TANH                               ? k.act.beta
                  : k.act.kind == SIMDACT_CELU                                    ? 1 / k.act.alpha
                  : k.act.kind == SIMDACT_SWISH || k.act.kind == SIMDACT_SOFTPLUS ? k.act.alpha
                                                                                  : 1;
    add_breakpoints(k, rate, effort > 1000 ? 16 : 2);
    uint64_t stride = (UINT64_MAX >> (64 - 8 * format_of(k.type)->size)) / effort;
    for (uint64_t i = 0; i < effort; i++)
        add_input(k.type, decode(k.type, i * stride + random_bits() % stride));
    double spans[] = {1, 4, 14, 40, k.type == SIMDACT_F64 ? 760 : 100};
    for (size_t i = 0; i < 2 * effort; i++)
        add_input(k.type, random_between(-1, 1) * spans[i % 5] / rate);
}

/* An output must be one that the activation can give. */
static void keep_possible_outputs(kernel_id k) {
    kernel_id forward = {k.act, VALUE, k.type};
    for (size_t i = 0; i < input_count; i++)
        inputs[i] = rounded(k.type, true_value(forward, inputs[i]));
}

static void write_record(FILE *file, kernel_id k, bool with_inputs) {
    static uint64_t x[MOST_INPUTS], low[MOST_INPUTS], high[MOST_INPUTS];
    error_bound bound = bound_of(k);
    for (size_t i = 0; i < input_count; i++) {
        long double truth = (k.type == SIMDACT_F64 ? mpfr_true_value : true_value)(k, inputs[i]);
        interval range = acceptable(k, &bound, inputs[i], truth);
        set_value_at(k.type, x, i, inputs[i]);
        set_value_at(k.type, low, i, range.low);
        set_value_at(k.type, high, i, range.high);
    }
    answer_header header = {k.act.alpha, k.act.beta, k.act.kind, k.act.flags,
                            k.way,       k.type,     input_count};
    size_t bytes = answer_array_bytes(k.type, input_count);
    fwrite(&header, sizeof header, 1, file);
    fwrite(x, 1, with_inputs ? bytes : 0, file);
    fwrite(low, 1, bytes, file);
    fwrite(high, 1, bytes, file);
}

static void write_kernel(FILE *file, kernel_id k, bool usual, const char *worst_inputs) {
    bool every = usual && format_of(k.type)->size == 2;
    input_count = 0;
    if (every) {
        for (uint64_t bits = 0; bits < EVERY_16_BIT; bits++)
            inputs[input_count++] = decode(k.type, bits);
    } else {
        choose_inputs(k, !usual ? 150 : k.type == SIMDACT_F64 ? 1500 : 4000);
        if (usual && k.type == SIMDACT_F32)
            add_worst_inputs(k, worst_inputs);
        if (k.way == SLOPE_FROM_OUTPUT)
            keep_possible_outputs(k);
    }
    write_record(file, k, !every);
    k.act.flags = k.type == SIMDACT_F16 ? SIMDACT_FAST_F16 : SIMDACT_FAST;
    if ((k.type == SIMDACT_F32 && k.way != SLOPE_FROM_OUTPUT) ||
        (k.type == SIMDACT_F16 && k.way == VALUE))
        write_record(file, k, !every);
}

int main(int argc, char **argv) {
    FILE *file = argc == 3 ? fopen(argv[1], "wb") : NULL;
    if (!file) {
        fprintf(stderr, "usage: write-answers OUTPUT WORST_INPUTS, where OUTPUT can be written\n");
        return 2;
    }
    for (size_t index = 0; index < simdact_count(); index++) {
        simdact_act usual = activation_at(index);
        int variants = usual.alpha != 0 ? RANDOM_VARIANTS : 0;
        for (int type = SIMDACT_F32; type <= SIMDACT_F16; type++) {
            seed_random(index * 4 + (size_t)type);
            for (int variant = 0; variant <= variants; variant++) {
                kernel_id k = {variant_of(usual, (simdact_type)type, variant), VALUE,
                               (simdact_type)type};
                for (; k.way <= SLOPE_FROM_OUTPUT && has_formula(k.act, k.way); k.way++)
                    write_kernel(file, k, !variant, argv[2]);
            }
        }
    }
    return ferror(file) | fclose(file) ? 1 : 0;
}
