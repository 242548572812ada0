/* When unsure which activation to use, try them all on a validation set.
 *
 * A network with one hidden layer learns whether a point lies inside a circle, which no line can
 * tell. simdact does every activation and gradient. */
#include <math.h>
#include <simdact.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { POINTS = 512, HIDDEN = 16, UNITS = POINTS *HIDDEN, STEPS = 1500, CHECK_EVERY = 10 };
static const float RATE = 0.5F, MOMENTUM = 0.9F, CONVERGED = 0.95F, FLAT = 0.05F;
static const simdact_shape LAYER = {POINTS, HIDDEN, 1};

typedef struct {
    float u[POINTS], v[POINTS], inside[POINTS];
} dataset;

/* Every weight in one array, so that one loop updates them. */
enum { FROM_U, FROM_V, BIAS, SLOPE, TO_OUTPUT, OUTPUT_BIAS, GROUPS };
typedef float weights[GROUPS][HIDDEN];

typedef struct {
    const char *name;
    simdact_act act;
    bool learns_slope; /* PReLU, in place of act */
    weights w;
    float accuracy, flat_share;
    int steps; /* until it converged, or 0 */
} network;

static float before[UNITS], after[UNITS], gradient[UNITS], output[POINTS];

static void must(simdact_status status) {
    if (status != SIMDACT_OK) {
        fprintf(stderr, "%s\n", simdact_status_message(status));
        exit(1);
    }
}

/* Between -1 and 1. */
static float next_random(uint32_t *state) {
    *state = *state * 1664525U + 1013904223U;
    return (float)(*state >> 8) / 0x1p23F - 1;
}

static void generate(dataset *data, uint32_t seed) {
    for (int i = 0; i < POINTS; i++) {
        float u = data->u[i] = 2 * next_random(&seed), v = data->v[i] = 2 * next_random(&seed);
        data->inside[i] = u * u + v * v < 2.5F ? 1 : 0; /* about half of them */
    }
}

/* Returns the accuracy. */
static float predict(const network *net, const dataset *data) {
    for (int i = 0; i < POINTS; i++) {
        for (int h = 0; h < HIDDEN; h++)
            before[i *HIDDEN + h] =
                net->w[FROM_U][h] * data->u[i] + net->w[FROM_V][h] * data->v[i] + net->w[BIAS][h];
    }
    must(net->learns_slope ? simdact_prelu_f32(LAYER, after, before, net->w[SLOPE])
                           : simdact_forward_f32(net->act, UNITS, after, before));
    for (int i = 0; i < POINTS; i++) {
        output[i] = net->w[OUTPUT_BIAS][0];
        for (int h = 0; h < HIDDEN; h++)
            output[i] += net->w[TO_OUTPUT][h] * after[i *HIDDEN + h];
    }
    must(simdact_forward_f32(simdact_sigmoid(), POINTS, output, output));
    int right = 0;
    for (int i = 0; i < POINTS; i++)
        right += fabsf(output[i] - data->inside[i]) < 0.5F;
    return (float)right / POINTS;
}

/* Takes `gradient` back through the hidden activation, in place. */
static void through_activation(const network *net, float *dslope) {
    must(net->learns_slope
             ? simdact_prelu_backward_f32(LAYER, gradient, dslope, before, net->w[SLOPE], gradient)
             : simdact_backward_f32(net->act, UNITS, gradient, before, gradient));
}

static void train_step(network *net, const dataset *data, weights velocity) {
    weights d = {{0}};
    predict(net, data);
    for (int i = 0; i < POINTS; i++) {
        /* With cross-entropy, the sigmoid's slope cancels. */
        float error = (output[i] - data->inside[i]) / POINTS;
        d[OUTPUT_BIAS][0] += error;
        for (int h = 0; h < HIDDEN; h++) {
            d[TO_OUTPUT][h] += error * after[i *HIDDEN + h];
            gradient[i *HIDDEN + h] = error * net->w[TO_OUTPUT][h];
        }
    }
    through_activation(net, d[SLOPE]);
    for (int i = 0; i < POINTS; i++) {
        for (int h = 0; h < HIDDEN; h++) {
            d[FROM_U][h] += gradient[i *HIDDEN + h] * data->u[i];
            d[FROM_V][h] += gradient[i *HIDDEN + h] * data->v[i];
            d[BIAS][h] += gradient[i *HIDDEN + h];
        }
    }
    for (int group = 0; group < GROUPS; group++) {
        for (int h = 0; h < HIDDEN; h++) {
            /* Clipped, or exp and relu2 would blow up at this rate. */
            float clipped = fmaxf(fminf(d[group][h], 0.05F), -0.05F);
            velocity[group][h] = MOMENTUM * velocity[group][h] - RATE * clipped;
            net->w[group][h] += velocity[group][h];
        }
    }
}

/* The share of hidden units, over the last points predicted, that pass on almost no gradient. */
static float flat_share(const network *net) {
    for (int i = 0; i < UNITS; i++)
        gradient[i] = 1;
    through_activation(net, NULL);
    int flat = 0;
    for (int i = 0; i < UNITS; i++)
        flat += fabsf(gradient[i]) < FLAT;
    return (float)flat / UNITS;
}

static void train(network *net, const dataset *training, const dataset *validation) {
    weights velocity = {{0}};
    uint32_t seed = 3;
    for (int group = 0; group < GROUPS; group++) {
        for (int h = 0; h < HIDDEN; h++)
            net->w[group][h] =
                group == SLOPE ? 0.25F : next_random(&seed) / (group >= TO_OUTPUT ? 4.0F : 1.0F);
    }
    for (int step = 1; step <= STEPS; step++) {
        train_step(net, training, velocity);
        if (!net->steps && step % CHECK_EVERY == 0 && predict(net, validation) >= CONVERGED)
            net->steps = step;
    }
    net->accuracy = predict(net, validation);
    net->flat_share = flat_share(net);
}

static int best_first(const void *left, const void *right) {
    const network *a = left, *b = right;
    if (a->accuracy != b->accuracy)
        return a->accuracy > b->accuracy ? -1 : 1;
    return a->steps - b->steps;
}

int main(void) {
    static dataset training, validation;
    generate(&training, 1);
    generate(&validation, 2);
    size_t count = simdact_count() + 1;
    network *nets = calloc(count, sizeof *nets);
    if (!nets)
        return 1;
    for (size_t i = 0; i < count; i++) {
        nets[i].learns_slope = i == simdact_count();
        if (!nets[i].learns_slope)
            must(simdact_from_index(i, &nets[i].act));
        nets[i].name = nets[i].learns_slope ? "prelu" : simdact_name(nets[i].act);
        train(&nets[i], &training, &validation);
    }
    qsort(nets, count, sizeof *nets, best_first);
    printf("%-18s %9s %13s %18s\n", "activation", "accuracy", "steps to 95%", "saturated or dead");
    for (size_t i = 0; i < count; i++) {
        char steps[16] = "never";
        if (nets[i].steps)
            snprintf(steps, sizeof steps, "%d", nets[i].steps);
        printf("%-18s %8.1f%% %13s %17.0f%%\n", nets[i].name, 100 * nets[i].accuracy, steps,
               100 * nets[i].flat_share);
    }
    free(nets);
    return 0;
}
