/* Activations as values: their constructors and names. */
#include "simdact.h"

#include "../lanes/activation_list.h"
#include "../base/names.h"

#define CONSTRUCTOR_0(name, kind, a, b)                                                            \
    simdact_act simdact_##name(void) { return (simdact_act){kind, 0, a, b}; }
#define CONSTRUCTOR_1(name, kind, a, b)                                                            \
    simdact_act simdact_##name(double alpha) { return (simdact_act){kind, 0, alpha, b}; }
#define CONSTRUCTOR_2(name, kind, a, b)                                                            \
    simdact_act simdact_##name(double alpha, double beta) {                                        \
        return (simdact_act){kind, 0, alpha, beta};                                                \
    }
#define CONSTRUCTOR(name, kind, parts, count, a_rule, a, b_rule, b)                                \
    CONSTRUCTOR_##count(name, kind, a, b)
ACTIVATIONS(CONSTRUCTOR)

simdact_act simdact_fast(simdact_act act) {
    act.flags |= SIMDACT_FAST;
    return act;
}

typedef struct {
    const char *name;
    simdact_act act;
} named_activation;

#define NAMED(name, kind, parts, count, a_rule, a, b_rule, b) [(kind)-1] = {#name, {kind, 0, a, b}},
static const named_activation CATALOGUE[KIND_LIMIT - 1] = {ACTIVATIONS(NAMED)};

/* The spellings in model configs. */
static const named_activation ALIASES[] = {
    {"linear", {SIMDACT_IDENTITY, 0, 0, 0}},
    {"relu6", {SIMDACT_CLIP, 0, 0, 6}},
    {"hardtanh", {SIMDACT_CLIP, 0, -1, 1}},
    {"quick_gelu", {SIMDACT_SWISH, 0, 1.702, 0}},
    {"gelu", {SIMDACT_GELU_ERF, 0, 0, 0}},
    {"gelu_python", {SIMDACT_GELU_ERF, 0, 0, 0}},
    {"gelu_new", {SIMDACT_GELU_TANH, 0, 0, 0}},
    {"gelu_fast", {SIMDACT_GELU_TANH, 0, 0, 0}},
    {"gelu_accurate", {SIMDACT_GELU_TANH, 0, 0, 0}},
    {"gelu_pytorch_tanh", {SIMDACT_GELU_TANH, 0, 0, 0}},
    {"gelu_python_tanh", {SIMDACT_GELU_TANH, 0, 0, 0}},
};

static bool find_name(const named_activation *list, size_t count, const char *name,
                      simdact_act *act) {
    for (size_t i = 0; i < count; i++) {
        if (same_name(name, list[i].name)) {
            *act = list[i].act;
            return true;
        }
    }
    return false;
}

simdact_status simdact_from_name(const char *name, simdact_act *act) {
    if (!name || !act)
        return SIMDACT_NULL_BUFFER;
    bool found = find_name(CATALOGUE, COUNT_OF(CATALOGUE), name, act) ||
                 find_name(ALIASES, COUNT_OF(ALIASES), name, act);
    return found ? SIMDACT_OK : SIMDACT_UNKNOWN_NAME;
}

size_t simdact_count(void) { return COUNT_OF(CATALOGUE); }

simdact_status simdact_from_index(size_t index, simdact_act *act) {
    if (!act)
        return SIMDACT_NULL_BUFFER;
    if (index >= COUNT_OF(CATALOGUE))
        return SIMDACT_UNKNOWN_ACTIVATION;
    *act = CATALOGUE[index].act;
    return SIMDACT_OK;
}

const char *simdact_name(simdact_act act) {
    size_t index = (size_t)act.kind - 1;
    return index < COUNT_OF(CATALOGUE) ? CATALOGUE[index].name : NULL;
}
