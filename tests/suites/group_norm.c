/* Group and instance norm. */
#include "../support/norm_reference.h"

typedef struct {
    simdact_act act;
    simdact_type type;
    simdact_shape shape;
    size_t groups;
    double epsilon;
    uint32_t flags;
    void *x, *weight, *bias;
} group_case;

/* The shape, then the groups. Between them, these take every path. */
static const size_t SIZES[][4] = {{1, 1, 1, 1},     {2, 6, 5, 3},    {3, 40, 1, 4},
                                  {2, 35, 49, 35},  {1, 4, 1100, 2}, {2, 3, 131, 1},
                                  {1, 300, 3, 300}, {1, 1300, 2, 2}, {1, 130, 70, 13}};

static size_t count_of(simdact_shape s) { return s.outer * s.axis * s.inner; }
static size_t group_length(const group_case *c) {
    return c->shape.axis / c->groups * c->shape.inner;
}

/* Where the element lies that would be at i with channels first. */
static size_t place_of(const group_case *c, size_t i) {
    size_t inner = c->shape.inner, axis = c->shape.axis;
    if (!(c->flags & SIMDACT_NORM_CHANNELS_LAST))
        return i;
    return (i / inner / axis * inner + i % inner) * axis + i / inner % axis;
}

static simdact_status run(const group_case *c, void *y) {
    return CALL(c->type, group_norm, c->act, c->shape, c->groups, c->epsilon, c->flags, y, c->x,
                c->weight, c->bias);
}

/* Returns y. It checks every `skip`th element. */
static void *expect_group_norm(const group_case *c, size_t skip) {
    size_t n = count_of(c->shape), length = group_length(c);
    void *y = new_buffer(c->type, n);
    double *v = new_buffer(SIMDACT_F64, length);
    EXPECT_OK(run(c, y));
    for (size_t first = 0; first < n; first += length) {
        for (size_t i = 0; i < length; i++)
            v[i] = value_at(c->type, c->x, place_of(c, first + i));
        true_statistics s = statistics_of(length, v, c->epsilon, true);
        for (size_t i = 0; i < length; i += skip) {
            size_t channel = (first + i) / c->shape.inner % c->shape.axis;
            norm_steps then = {c->act, c->type,
                               c->weight ? value_at(c->type, c->weight, channel) : 1,
                               c->bias ? value_at(c->type, c->bias, channel) : 0, NAN};
            expect_normalized(c->flags ? "channels last" : "channels first", first + i,
                              value_at(c->type, y, place_of(c, first + i)), &s, v[i], then);
        }
    }
    return y;
}

static group_case case_of(simdact_type type, const size_t sizes[4], bool channels_last) {
    return (group_case){.act = simdact_identity(),
                        .type = type,
                        .shape = {sizes[0], sizes[1], sizes[2]},
                        .groups = sizes[3],
                        .flags = channels_last ? SIMDACT_NORM_CHANNELS_LAST : 0};
}

START_TEST(every_layout_holds_the_bound_and_raises_no_flag) {
    const simdact_act acts[] = {simdact_identity(), simdact_silu(), simdact_softplus(1)};
    for (size_t k = 0; k < 2 * COUNT(acts) * COUNT(SIZES); k += emulated ? 5 : 1) {
        group_case c = case_of(TYPE, SIZES[k / 2 / COUNT(acts)], k % 2);
        size_t n = count_of(c.shape);
        double mean = random_below(2) ? 0 : 50;
        c.act = acts[k / 2 % COUNT(acts)];
        c.epsilon = random_below(2) ? 1e-5 : 0;
        c.x = random_buffer(TYPE, n, mean - 2, mean + 2);
        c.weight = random_below(4) ? random_buffer(TYPE, c.shape.axis, -2, 2) : NULL;
        c.bias = random_below(4) ? random_buffer(TYPE, c.shape.axis, -1, 1) : NULL;
        void *y = expect_group_norm(&c, emulated ? 7 : 1);

        group_case last = c;
        size_t each = n / c.shape.outer;
        last.shape.outer = 1;
        last.x = copy_of(TYPE, each, element(TYPE, c.x, n - each));
        feclearexcept(FE_ALL_EXCEPT);
        EXPECT_OK(run(&last, last.x));
        EXPECT(!fetestexcept(TRAPPED_FLAGS), "case %d", (int)k);
        expect_same("the last image, in place", TYPE, each, last.x, element(TYPE, y, n - each));
        release_buffers();
    }
}
END_TEST

START_TEST(hard_groups_hold_the_bound) {
    enum { GROUPS = HARD_KINDS + 2 };
    for (size_t k = 0; k < (emulated ? 4 : 8); k++) {
        const size_t sizes[] = {1, 3 * (size_t)GROUPS, k < 4 ? 11 : 700, GROUPS};
        group_case c = case_of(TYPE, sizes, k % 2);
        size_t n = count_of(c.shape), length = group_length(&c);
        c.epsilon = k / 2 % 2 ? 1e-5 : 0;
        c.x = random_buffer(TYPE, n, -1, 1);
        c.bias = random_buffer(TYPE, c.shape.axis, -1, 1);
        for (size_t i = 0; i < HARD_KINDS * length; i++)
            set_value_at(TYPE, c.x, place_of(&c, i), hard_value(TYPE, i / length, i % length));
        set_value_at(TYPE, c.x, place_of(&c, n - length - 1), NAN);
        set_value_at(TYPE, c.x, place_of(&c, n - 2), INFINITY);
        void *y = expect_group_norm(&c, 1);
        for (size_t i = length; i < 3 * length; i++)
            expect_near("a constant group", i, value_at(TYPE, y, place_of(&c, i)),
                        value_at(TYPE, c.bias, i / c.shape.inner), 0);
        release_buffers();
    }
}
END_TEST

START_TEST(a_group_of_millions_holds_the_bound) {
    const size_t sizes[] = {1, 20, emulated ? 2001 : 100001, 1};
    group_case c = case_of(TYPE, sizes, false);
    c.x = random_buffer(TYPE, count_of(c.shape), -0.5, 1);
    expect_group_norm(&c, 997);
    c.flags = SIMDACT_NORM_CHANNELS_LAST;
    expect_group_norm(&c, 997);
}
END_TEST

START_TEST(weights_go_by_channel_and_not_by_group) {
    const float x[] = {1, 2, 3, 4}, wanted[] = {-0.99998F, 1.99996F, -2.99994F, 3.99992F};
    float y[4];
    for (uint32_t flags = 0; flags < 4; flags++) {
        EXPECT_OK(simdact_group_norm_f32(simdact_identity(), (simdact_shape){1, 4, 1}, 2, 1e-5,
                                         flags, y, x, x, NULL));
        for (size_t i = 0; i < 4; i++)
            expect_near("y", i, y[i], wanted[i], 1e-6);
    }
}
END_TEST

#define EXPECT_REFUSED(status, change)                                                             \
    do {                                                                                           \
        group_case c = good;                                                                       \
        change;                                                                                    \
        EXPECT_STATUS(status, run(&c, y));                                                         \
    } while (0)

START_TEST(a_bad_group_norm_is_refused_and_writes_nothing) {
    group_case good = case_of(TYPE, SIZES[1], false);
    size_t n = count_of(good.shape);
    void *y = new_buffer(TYPE, n);
    good.x = random_buffer(TYPE, n, -1, 1);
    EXPECT_REFUSED(SIMDACT_BAD_GROUPS, c.groups = 0);
    EXPECT_REFUSED(SIMDACT_BAD_GROUPS, c.groups = 4);
    EXPECT_REFUSED(SIMDACT_BAD_GROUPS, c.groups = 12);
    EXPECT_REFUSED(SIMDACT_BAD_EPSILON, c.epsilon = -1);
    EXPECT_REFUSED(SIMDACT_UNKNOWN_FLAG, c.flags = 4);
    EXPECT_REFUSED(SIMDACT_BAD_PARAMETER, c.act = simdact_softplus(0));
    EXPECT_REFUSED(SIMDACT_NULL_BUFFER, c.x = NULL);
    EXPECT_REFUSED(SIMDACT_SHAPE_OVERFLOW, c.shape.inner = SIZE_MAX / 4);
    EXPECT_REFUSED(SIMDACT_OUTPUT_OVERLAPS_INPUT, c.weight = y);
    EXPECT_REFUSED(SIMDACT_OUTPUT_OVERLAPS_INPUT, c.bias = element(TYPE, y, n - 6));
    EXPECT_REFUSED(SIMDACT_OK, (c.shape.axis = c.groups = 0, c.x = NULL));
    expect_same("y", TYPE, n, y, new_buffer(TYPE, n));
}
END_TEST

void add_group_norm_tests(TCase *tests) {
    add_typed_test(tests, every_layout_holds_the_bound_and_raises_no_flag);
    add_typed_test(tests, hard_groups_hold_the_bound);
    add_typed_test(tests, a_group_of_millions_holds_the_bound);
    add_typed_test(tests, a_bad_group_norm_is_refused_and_writes_nothing);
    tcase_add_test(tests, weights_go_by_channel_and_not_by_group);
}
