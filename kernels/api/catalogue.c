/* Activations as values: their constructors and names. */
#include "simdact.h"

#include "../base/names.h"
#include "../base/parts.h"

#define CONSTRUCTOR_0(name, kind, a, b)                                                            \
    simdact_act simdact_##name(void) { return (simdact_act){kind, 0, a, b}; }
#define CONSTRUCTOR_1(name, kind, a, b)                                                            \
    simdact_act simdact_##name(double alpha) { return (simdact_act){kind, 0, alpha, b}; }
#define CONSTRUCTOR_2(name, kind, a, b)                                                            \
    simdact_act simdact_##name(double alpha, double beta) {                                        \
        return (simdact_act){kind, 0, alpha, beta};                                                \
    }
#define CONSTRUCTOR(name, kind, count, a_rule, a, b_rule, b) CONSTRUCTOR_##count(name, kind, a, b)
#define CONSTRUCTOR_OF(name, kind, takes, ...) APPLY(CONSTRUCTOR, name, kind, takes)
ACTIVATIONS(CONSTRUCTOR_OF)

simdact_act simdact_fast(simdact_act act) {
    act.flags |= SIMDACT_FAST;
    return act;
}

typedef struct {
    const char *name;
    simdact_act act;
} named_activation;

#define DEFAULTS(count, a_rule, a, b_rule, b) a, b
#define NAMED(name, kind, takes, ...) [(kind) - 1] = {#name, {kind, 0, APPLY(DEFAULTS, takes)}},
static const named_activation CATALOGUE[KIND_LIMIT - 1] = {ACTIVATIONS(NAMED)};

/* The spellings in model configs. */
static const named_activation ALIASES[] = {
    {"linear", {SIMDACT_IDENTITY, 0, 0, 0}},
    {"relu_squared", {SIMDACT_RELU2, 0, 0, 0}},
    {"squared_relu", {SIMDACT_RELU2, 0, 0, 0}},
    {"relu6", {SIMDACT_CLIP, 0, 0, 6}},
    {"hardtanh", {SIMDACT_CLIP, 0, -1, 1}},
    {"hard_silu", {SIMDACT_HARDSWISH, 0, 0, 0}},
    {"exponential", {SIMDACT_EXP, 0, 0, 0}},
    {"quick_gelu", {SIMDACT_SWISH, 0, 1.702, 0}},
    {"gelu_quick", {SIMDACT_SWISH, 0, 1.702, 0}},
    {"gelu", {SIMDACT_GELU_ERF, 0, 0, 0}},
    {"gelu_python", {SIMDACT_GELU_ERF, 0, 0, 0}},
    {"gelu_new", {SIMDACT_GELU_TANH, 0, 0, 0}},
    {"new_gelu", {SIMDACT_GELU_TANH, 0, 0, 0}},
    {"gelu_fast", {SIMDACT_GELU_TANH, 0, 0, 0}},
    {"fast_gelu", {SIMDACT_GELU_TANH, 0, 0, 0}},
    {"gelu_accurate", {SIMDACT_GELU_TANH, 0, 0, 0}},
    {"accurate_gelu", {SIMDACT_GELU_TANH, 0, 0, 0}},
    {"gelu_approximate", {SIMDACT_GELU_TANH, 0, 0, 0}},
    {"gelu_pytorch_tanh", {SIMDACT_GELU_TANH, 0, 0, 0}},
    {"pytorch_gelu_tanh", {SIMDACT_GELU_TANH, 0, 0, 0}},
    {"gelu_python_tanh", {SIMDACT_GELU_TANH, 0, 0, 0}},
    /* A gated unit's name gives the activation of its gate. */
    {"glu", {SIMDACT_SIGMOID, 0, 0, 0}},
    {"reglu", {SIMDACT_RELU, 0, 0, 0}},
    {"geglu", {SIMDACT_GELU_ERF, 0, 0, 0}},
    {"swiglu", {SIMDACT_SILU, 0, 0, 0}},
    /* These do not mean what their parts suggest. The first is T5's, the next two diffusers'. */
    {"gated-gelu", {SIMDACT_GELU_TANH, 0, 0, 0}},
    {"geglu-approximate", {SIMDACT_SWISH, 0, 1.702, 0}},
    {"linear-silu", {SIMDACT_SILU, 0, 0, 0}},
    {"jax.nn.gelu", {SIMDACT_GELU_TANH, 0, 0, 0}},
    {"flax.linen.gelu", {SIMDACT_GELU_TANH, 0, 0, 0}},
    {"flax.nnx.gelu", {SIMDACT_GELU_TANH, 0, 0, 0}},
    {"keras.activations.leaky_relu", {SIMDACT_LEAKY_RELU, 0, 0.2, 0}},
};

/* These work along an axis, so no simdact_act can stand for them. */
static const char *const OWN_CALLS[] = {"prelu", "softmax", "softmax2d", "log_softmax",
                                        "snake", "snake1d", "snake_beta"};

static bool find_name(const named_activation *list, size_t count, const char *name,
                      simdact_act *act) {
    for (size_t i = 0; i < count; i++) {
        /* The classes of transformers are named like NewGELUActivation. */
        const char *rest = after_name(name, list[i].name);
        if (rest && (!*rest || same_name(rest, "activation"))) {
            *act = list[i].act;
            return true;
        }
    }
    return false;
}

static bool find_activation(const char *name, simdact_act *act) {
    return find_name(CATALOGUE, COUNT_OF(CATALOGUE), name, act) ||
           find_name(ALIASES, COUNT_OF(ALIASES), name, act);
}

simdact_status simdact_from_name(const char *name, simdact_act *act) {
    if (!name || !act)
        return SIMDACT_NULL_BUFFER;
    /* The whole name comes first, for the aliases that hold a path or "gated". */
    if (find_activation(name, act))
        return SIMDACT_OK;
    const char *last_dot = strrchr(name, '.');
    const char *after_gated = after_name(name, "gated");
    name = last_dot ? last_dot + 1 : after_gated ? after_gated : name;
    if (find_activation(name, act))
        return SIMDACT_OK;
    for (size_t i = 0; i < COUNT_OF(OWN_CALLS); i++) {
        if (same_name(name, OWN_CALLS[i]))
            return SIMDACT_HAS_OWN_CALL;
    }
    return SIMDACT_UNKNOWN_NAME;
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
