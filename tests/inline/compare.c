/* compare LANES...: every build of functions.c must have every activation at those widths, and each
 * result must be the library's own or lie within the library's bound. */
#include "../reference/bounds.h"
#include "../support/calls.h"
#include "../support/random.h"
#include "functions.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST = 8192, VARIANTS = 8 };

static const struct {
    const char *name;
    const inline_activation *list;
} BUILDS[] = {{"unoptimised C", c_unoptimised},
              {"optimised C", c_optimised},
              {"unoptimised C++", cpp_unoptimised},
              {"optimised C++", cpp_optimised}};
static const char *const FORM_NAMES[] = {"value", "slope", "fast value"};

static float x[MOST], ones[MOST], from_library[MOST], got[MOST];
static size_t n, compared, other_bits, failures;

static void choose_inputs(void) {
    const float special[] = {0,    INFINITY, NAN, FLT_MAX, FLT_MIN, 1e-45F, 1e-6F,
                             0.5F, 1,        3,   6,       88.7F,   104};
    size_t i = 0;
    for (; i < 2 * sizeof special / sizeof *special; i++)
        x[i] = i % 2 ? -special[i / 2] : special[i / 2];
    for (; i < n; i++) {
        double reach = i % 4 == 1 ? 110 : i % 4 == 2 ? 15 : 4;
        x[i] = (float)(i % 4 ? random_between(-reach, reach)
                             : decode(SIMDACT_F32, random_bits() >> 32));
    }
    for (i = 0; i < n; i++)
        ones[i] = 1;
}

/* Other suites hold the library to its bounds, so only other bits need the slow reference. */
static void check_results(kernel_id kernel, const char *build, int lanes, int form) {
    error_bound bound = bound_of(kernel);
    compared += n;
    for (size_t i = 0; i < n; i++) {
        if (got[i] == from_library[i] || (isnan(got[i]) && isnan(from_library[i])))
            continue;
        other_bits++;
        interval range = acceptable(kernel, &bound, x[i], true_value(kernel, x[i]));
        if (got[i] >= range.low && got[i] <= range.high)
            continue;
        printf("%s, x%d: the %s of %s(%g, %g) at %.9g is %.9g, outside %.9g to %.9g\n", build,
               lanes, FORM_NAMES[form], simdact_name(kernel.act), kernel.act.alpha, kernel.act.beta,
               x[i], got[i], range.low, range.high);
        failures++;
        return;
    }
}

static const inline_activation *find(const inline_activation *list, simdact_kind kind, int lanes) {
    for (; list->lanes; list++) {
        if (list->kind == kind && list->lanes == lanes)
            return list;
    }
    printf("Activation %d has no functions for %d lanes.\n", kind, lanes);
    exit(1);
}

static void check_activation(simdact_act act, int lanes) {
    for (int form = 0; form < FORMS; form++) {
        kernel_id kernel = {form == AS_FAST ? simdact_fast(act) : act,
                            form == AS_SLOPE ? SLOPE : VALUE, SIMDACT_F32};
        if (run_kernel(kernel, n, from_library, x, ones) != SIMDACT_OK)
            abort();
        for (size_t i = 0; i < sizeof BUILDS / sizeof *BUILDS; i++) {
            find(BUILDS[i].list, act.kind, lanes)
                ->forms[form](n, got, x, (float)act.alpha, (float)act.beta);
            check_results(kernel, BUILDS[i].name, lanes, form);
        }
    }
}

int main(int argc, char **argv) {
    n = getenv("SIMDACT_EMULATED") ? 128 : MOST;
    seed_random(1);
    for (int width = 1; width < argc; width++) {
        int lanes = (int)strtol(argv[width], NULL, 10);
        for (size_t index = 0; index < simdact_count(); index++) {
            simdact_act act = activation_at(index);
            bool has_parameters = find(c_optimised, act.kind, lanes)->parameters > 0;
            for (int variant = 0; variant < VARIANTS; variant++) {
                choose_inputs();
                check_activation(variant_of(act, SIMDACT_F32, has_parameters ? variant : 0), lanes);
            }
        }
    }
    printf("%zu results, of which %zu differ from the library's.\n", compared, other_bits);
    return failures > 0 || compared == 0;
}
