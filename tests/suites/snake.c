/* Snake and its gradients. */
#include "../support/harness.h"

/* Between them, these take every path through the channels. */
static const simdact_shape SHAPES[] = {{1, 1, 1},    {1, 37, 1},  {150, 3, 1},
                                       {3, 300, 1},  {2, 19, 49}, {9, 40, 7},
                                       {1, 2, 2300}, {2, 5, 3},   {2, 3, 64}};

typedef struct {
    simdact_type type;
    simdact_shape shape;
    void *x, *frequency, *scale, *dy, *y, *dx, *dfrequency, *dscale;
} snake_case;

static size_t count_of(simdact_shape s) { return s.outer * s.axis * s.inner; }

static snake_case random_case(simdact_type type, simdact_shape shape, double x_limit,
                              double parameter_limit) {
    size_t n = count_of(shape);
    simdact_type wide = compute_type_of(type);
    snake_case c = {.type = type, .shape = shape};
    c.x = random_buffer(type, n, -x_limit, x_limit);
    c.frequency = random_buffer(wide, shape.axis, -parameter_limit, parameter_limit);
    c.scale = random_buffer(wide, shape.axis, -parameter_limit, parameter_limit);
    c.dy = random_buffer(type, n, -2, 2);
    c.y = new_buffer(type, n);
    c.dx = new_buffer(type, n);
    c.dfrequency = new_buffer(wide, shape.axis);
    c.dscale = new_buffer(wide, shape.axis);
    return c;
}

static simdact_status forward(snake_case c) {
    return CALL(c.type, snake, c.shape, c.y, c.x, c.frequency, c.scale);
}

static simdact_status backward(snake_case c) {
    return CALL(c.type, snake_backward, c.shape, c.dx, c.dfrequency, c.dscale, c.x, c.frequency,
                c.scale, c.dy);
}

static void expect_channel(snake_case c, size_t channel) {
    simdact_type wide = compute_type_of(c.type);
    double ulps = wide == c.type ? 8 : 1;
    double frequency = value_at(wide, c.frequency, channel),
           scale = value_at(wide, c.scale, channel);
    long double sums[2] = {0}, sizes[2] = {0}, drifts[2] = {0};
    for (size_t j = 0; j < c.shape.outer * c.shape.inner; j++) {
        size_t i = (j / c.shape.inner * c.shape.axis + channel) * c.shape.inner + j % c.shape.inner;
        double x = value_at(c.type, c.x, i), dy = value_at(c.type, c.dy, i);
        long double z = (long double)frequency * x, sine = sinl(z), twice = sinl(2 * z);
        /* What z's own error can do to sin^2 z, and to sin 2z. */
        double off = 4 * ulp_of(wide, z), square_off = (fabs((double)twice) + off) * off;
        double twice_off = 2 * (fabs(cos(2 * (double)z)) + off) * off;
        expect_near("y", i, value_at(c.type, c.y, i), x + scale * sine * sine,
                    fabs(scale) * square_off +
                        ulps * ulp_of(c.type, fabs(x) + fabs(scale) * sine * sine));
        expect_near("dx", i, value_at(c.type, c.dx, i), dy * (1 + twice * scale * frequency),
                    fabs(dy * scale * frequency) * twice_off +
                        ulps * ulp_of(c.type, fabs(dy) * (1 + fabs(scale * frequency))));
        sums[0] += twice * dy * scale * x;
        sizes[0] += fabs(dy * scale * x);
        drifts[0] += fabs(dy * scale * x) * twice_off;
        sums[1] += sine * sine * dy;
        sizes[1] += fabs(dy);
        drifts[1] += fabs(dy) * square_off;
    }
    for (size_t k = 0; k < 2; k++)
        expect_near(k ? "dscale" : "dfrequency", channel,
                    value_at(wide, k ? c.dscale : c.dfrequency, channel), sums[k],
                    (double)drifts[k] + 24 * ulp_of(wide, sizes[k]));
}

START_TEST(snake_and_its_gradients_hold_their_bounds) {
    simdact_type wide = compute_type_of(TYPE);
    /* The limits of x and of the parameters. A small x hides nothing of the sine's error. */
    const double limits[][2] = {{5, 2}, {0.05, 60}, {3000, 30}};
    for (size_t k = 0; k < COUNT(limits) * COUNT(SHAPES); k += emulated ? 4 : 1) {
        const double *limit = limits[k % COUNT(limits)];
        snake_case c = random_case(TYPE, SHAPES[k / COUNT(limits)], limit[0], limit[1]), other = c;
        size_t n = count_of(c.shape), axis = c.shape.axis;
        feclearexcept(FE_ALL_EXCEPT);
        EXPECT_OK(forward(c));
        EXPECT_OK(backward(c));
        EXPECT(!fetestexcept(TRAPPED_FLAGS), "case %d", (int)k);
        for (size_t channel = 0; channel < axis; channel++)
            expect_channel(c, channel);

        other.x = other.y = copy_of(TYPE, n, c.x);
        EXPECT_OK(forward(other));
        expect_same("y in place", TYPE, n, other.y, c.y);

        other = c;
        other.dx = c.y;
        other.dfrequency = other.dscale = NULL;
        EXPECT_OK(backward(other));
        expect_same("dx alone", TYPE, n, other.dx, c.dx);

        other.dx = k % 2 ? c.x : c.dy;
        other.dfrequency = c.frequency;
        other.dscale = c.scale;
        EXPECT_OK(backward(other));
        expect_same("dx in place", TYPE, n, other.dx, c.dx);
        expect_same("dfrequency in place", wide, axis, other.dfrequency, c.dfrequency);
        expect_same("dscale in place", wide, axis, other.dscale, c.dscale);
        release_buffers();
    }
}
END_TEST

START_TEST(the_sums_keep_their_accuracy_when_long) {
    size_t each = emulated ? 20000 : 1000000;
    simdact_type wide = compute_type_of(TYPE);
    snake_case c = random_case(TYPE, (simdact_shape){1, 2, 1}, 1, 1);
    c.x = c.dy = new_buffer(TYPE, 2 * each);
    c.dx = new_buffer(TYPE, 2 * each);
    uint64_t bits = encode(TYPE, 0.7);
    for (size_t i = 0; i < 2 * each; i++)
        set_bits_at(TYPE, c.x, i, bits);
    c.frequency = c.scale = buffer_of(wide, 2, (double[]){1, 1});
    long double x = decode(TYPE, bits), size = x * each;
    const simdact_shape shapes[] = {{each, 2, 1}, {1, 2, each}, {each / 40, 2, 40}};
    for (size_t s = 0; s < COUNT(shapes); s++) {
        c.shape = shapes[s];
        EXPECT_OK(backward(c));
        expect_near("dscale", s, value_at(wide, c.dscale, 1), size * sinl(x) * sinl(x),
                    24 * ulp_of(wide, size));
        expect_near("dfrequency", s, value_at(wide, c.dfrequency, 1), size * x * sinl(2 * x),
                    24 * ulp_of(wide, size * x));
    }
}
END_TEST

START_TEST(y_stays_between_x_and_x_plus_scale_at_any_size) {
    simdact_type wide = compute_type_of(TYPE);
    snake_case c = random_case(TYPE, (simdact_shape){1, emulated ? 500 : 20000, 1}, 1, 100);
    for (size_t i = 0; i < c.shape.axis; i++) {
        int x_size = (int)random_below((size_t)format_of(TYPE)->max_exponent);
        int size = (int)random_below(i % 2 ? 60 : (size_t)format_of(wide)->max_exponent);
        set_value_at(TYPE, c.x, i, ldexp(random_between(-1, 1), i % 3 ? 0 : x_size));
        set_value_at(wide, c.frequency, i, ldexp(random_between(-1, 1), size));
    }
    EXPECT_OK(forward(c));
    for (size_t i = 0; i < c.shape.axis; i++) {
        double x = value_at(TYPE, c.x, i), scale = value_at(wide, c.scale, i);
        expect_near("y", i, value_at(TYPE, c.y, i), x + scale / 2,
                    fabs(scale) / 2 + (wide == TYPE ? 8 : 1) * ulp_of(TYPE, fabs(x) + fabs(scale)));
    }
}
END_TEST

START_TEST(snake_handles_special_values) {
    simdact_type wide = compute_type_of(TYPE);
    snake_case c = random_case(TYPE, (simdact_shape){1, 7, 1}, 1, 1);
    c.x = buffer_of(TYPE, 7, (double[]){NAN, 1, 1, INFINITY, -INFINITY, INFINITY, 3});
    c.frequency = buffer_of(wide, 7, (double[]){1, NAN, 1, 2, 2, 0, 0});
    c.scale = buffer_of(wide, 7, (double[]){1, 1, 1, 1, 0, -1, 1});
    set_bits_at(wide, c.scale, 2, sign_bit(wide) - 1); /* a NaN that rounding could carry away */
    EXPECT_OK(forward(c));
    expect_same("y", TYPE, 7, c.y,
                buffer_of(TYPE, 7, (double[]){NAN, NAN, NAN, INFINITY, -INFINITY, INFINITY, 3}));
    EXPECT_OK(backward(c));
    expect_same("dx", TYPE, 3, c.dx, c.y);
}
END_TEST

#define EXPECT_REFUSED(status, call, change)                                                       \
    do {                                                                                           \
        snake_case c = good;                                                                       \
        change;                                                                                    \
        EXPECT_STATUS(status, call(c));                                                            \
    } while (0)

START_TEST(a_bad_snake_is_refused_and_writes_nothing) {
    simdact_type wide = compute_type_of(TYPE);
    const snake_case good = random_case(TYPE, (simdact_shape){2, 3, 4}, 1, 1);
    EXPECT_REFUSED(SIMDACT_NULL_BUFFER, forward, c.frequency = NULL);
    EXPECT_REFUSED(SIMDACT_NULL_BUFFER, forward, c.scale = NULL);
    EXPECT_REFUSED(SIMDACT_NULL_BUFFER, backward, c.dy = NULL);
    EXPECT_REFUSED(SIMDACT_NULL_BUFFER, backward, c.dx = NULL);
    EXPECT_REFUSED(SIMDACT_SHAPE_OVERFLOW, forward, c.shape.outer = SIZE_MAX / 4);
    EXPECT_REFUSED(SIMDACT_OUTPUT_OVERLAPS_INPUT, forward, c.scale = c.y);
    EXPECT_REFUSED(SIMDACT_OUTPUT_OVERLAPS_INPUT, backward, c.dscale = c.x);
    EXPECT_REFUSED(SIMDACT_OUTPUTS_OVERLAP, backward, c.dscale = c.dfrequency);
    EXPECT_REFUSED(SIMDACT_OUTPUTS_OVERLAP, backward, c.dfrequency = c.dx);
    expect_same("y", TYPE, 24, good.y, new_buffer(TYPE, 24));
    expect_same("dx", TYPE, 24, good.dx, good.y);
    expect_same("dscale", wide, 3, good.dscale, new_buffer(wide, 3));

    EXPECT_REFUSED(SIMDACT_OK, backward, (c.shape.outer = 0, c.x = c.dx = c.dy = NULL));
    expect_same("an empty dscale", wide, 3, good.dscale, buffer_of(wide, 3, (double[]){0, 0, 0}));
    expect_same("an empty dfrequency", wide, 3, good.dfrequency, good.dscale);
}
END_TEST

void add_snake_tests(TCase *tests) {
    add_typed_test(tests, snake_and_its_gradients_hold_their_bounds);
    add_typed_test(tests, the_sums_keep_their_accuracy_when_long);
    add_typed_test(tests, y_stays_between_x_and_x_plus_scale_at_any_size);
    add_typed_test(tests, snake_handles_special_values);
    add_typed_test(tests, a_bad_snake_is_refused_and_writes_nothing);
}
