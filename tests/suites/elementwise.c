/* Lengths, positions, aliasing and dy in the element-wise calls. */
#include "../../kernels/api/checks.h"
#include "../../kernels/dispatch/kernels.h"
#include "../support/harness.h"

enum { LONGEST = 150 }; /* two of the widest loop steps, and a tail */

static void check_every_length(kernel_id k) {
    static uint64_t x[LONGEST], dy[LONGEST], whole[LONGEST];
    double special[] = {NAN, INFINITY, -INFINITY, 0, -100, 1e-40};
    for (size_t i = 0; i < LONGEST; i++) {
        set_value_at(k.type, x, i,
                     i % 11 ? random_between(-9, 9) : special[i / 11 % COUNT(special)]);
        set_value_at(k.type, dy, i, random_between(-2, 2));
    }
    EXPECT_OK(run_kernel(k, LONGEST, whole, x, dy));
    for (size_t n = 0; n <= LONGEST; n += emulated && n > 34 ? 1 + random_below(12) : 1) {
        size_t from = random_below(LONGEST - n + 1);
        void *in = copy_of(k.type, n, element(k.type, x, from));
        void *factor = copy_of(k.type, n, element(k.type, dy, from));
        void *outputs[] = {new_buffer(k.type, n), in, factor};
        void *out = outputs[random_below(2) ? 0 : random_below(3)];
        EXPECT_OK(run_kernel(k, n, out, in, factor));
        expect_same(simdact_name(k.act), k.type, n, out, element(k.type, whole, from));
        release_buffers();
    }
}

START_TEST(results_depend_on_values_alone) {
    for (size_t index = 0; index < simdact_count(); index++) {
        kernel_id k = {activation_at(index), VALUE, TYPE};
        for (; k.way <= SLOPE_FROM_OUTPUT && has_formula(k.act, k.way); k.way++) {
            check_every_length(k);
            if (TYPE == SIMDACT_F32 && k.way != SLOPE_FROM_OUTPUT)
                check_every_length((kernel_id){simdact_fast(k.act), k.way, TYPE});
        }
    }
}
END_TEST

/* A short run's last register overlaps the one before, which is when in place can go wrong. */
START_TEST(short_runs_work_in_place) {
    simdact_act acts[] = {simdact_silu(), simdact_leaky_relu(0.25), simdact_softplus(1)};
    for (size_t n = 1; n <= 66; n++) {
        simdact_act act = acts[n % COUNT(acts)];
        void *x = random_buffer(TYPE, n, -4, 4), *apart = new_buffer(TYPE, n);
        EXPECT_OK(CALL(TYPE, forward, act, n, apart, x));
        EXPECT_OK(CALL(TYPE, forward, act, n, x, x));
        expect_same(simdact_name(act), TYPE, n, x, apart);
        release_buffers();
    }
}
END_TEST

START_TEST(gradients_are_dy_times_the_slope) {
    enum { N = 70 };
    for (size_t index = 0; index < simdact_count(); index++) {
        kernel_id k = {activation_at(index), SLOPE, TYPE};
        for (; k.way <= SLOPE_FROM_OUTPUT && has_formula(k.act, k.way); k.way++) {
            void *x = random_buffer(TYPE, N, -4, 4), *dy = random_buffer(TYPE, N, -30, 30);
            void *dx = new_buffer(TYPE, N);
            EXPECT_OK(run_kernel(k, N, dx, x, dy));
            for (size_t i = 0; i < N; i++)
                expect_product("dx", k, value_at(TYPE, x, i), value_at(TYPE, dy, i),
                               value_at(TYPE, dx, i));
            release_buffers();
        }
    }
}
END_TEST

START_TEST(constant_pieces_give_no_gradient_whatever_dy_is) {
    struct {
        simdact_act act;
        double x;
    } flats[] = {{simdact_relu(), -1},
                 {simdact_relu(), 0},
                 {simdact_relu2(), -1},
                 {simdact_clip(-1, 1), 1},
                 {simdact_clip(-1, 1), -2},
                 {simdact_thresholded_relu(1), 1},
                 {simdact_hardsigmoid(1.0 / 6, 0.5), 3},
                 {simdact_hardsigmoid(1.0 / 6, 0.5), -3},
                 {simdact_hardsigmoid(0, 0.5), 1},
                 {simdact_hardswish(), -3},
                 {simdact_hardshrink(0.5), 0.5},
                 {simdact_softshrink(0.5), -0.5}};
    for (size_t i = 0; i < COUNT(flats); i++) {
        double x = flats[i].x;
        void *dx = buffer_of(TYPE, 3, (double[]){INFINITY, -INFINITY, NAN});
        void *in = buffer_of(TYPE, 3, (double[]){x, x, x});
        EXPECT_OK(CALL(TYPE, backward, flats[i].act, 3, dx, in, dx));
        for (size_t j = 0; j < 3; j++)
            expect_near(simdact_name(flats[i].act), j, value_at(TYPE, dx, j), 0, 0);
    }
}
END_TEST

/* Larger than any cache that this runs on, so that the stores bypass it. */
START_TEST(a_huge_output_equals_its_pieces) {
    size_t size = format_of(TYPE)->size, piece = 4099;
    size_t pieces = ((size_t)(emulated ? 9 : 160) << 20) / size / piece, n = pieces * piece;
    void *sample = random_buffer(TYPE, piece, -6, 6), *wanted = new_buffer(TYPE, piece);
    void *x = new_buffer(TYPE, n), *y = element(TYPE, new_buffer(TYPE, n + 1), guard_before);
    for (size_t i = 0; i < pieces; i++)
        memcpy(element(TYPE, x, i * piece), sample, piece * size);
    /* The second runs in two passes, which is too slow for plain C or an emulator at this size. */
    simdact_act acts[] = {simdact_relu(), simdact_softplus(1)};
    for (size_t k = 0; k < (emulated || !strcmp(isa_under_test, "scalar") ? 1 : 2); k++) {
        EXPECT_OK(CALL(TYPE, gated, acts[k], piece, wanted, sample, sample));
        EXPECT_OK(CALL(TYPE, gated, acts[k], n, y, x, x));
        for (size_t i = 0; i < pieces; i++)
            expect_same("a piece", TYPE, piece, element(TYPE, y, i * piece), wanted);
    }
}
END_TEST

/* The same stores for every kernel, whatever the size of the cache. */
START_TEST(streaming_stores_give_the_same_results) {
    enum { N = 1100 };
    static _Alignas(64) uint64_t streamed[N];
    for (size_t index = 0; index < simdact_count(); index++) {
        simdact_act act = activation_at(index);
        void *x = random_buffer(TYPE, N, -6, 6), *wanted = new_buffer(TYPE, N);
        EXPECT_OK(CALL(TYPE, gated, act, N, wanted, x, x));
        EXPECT_OK(check_parameters(&act, TYPE));
        map_job job = {N, streamed, x, x, NULL, MAP_BYPASSES_CACHE, act.alpha, act.beta};
        EXPECT_OK(run_job(values_of(active_isa(), TYPE, act)->plain, job));
        expect_same(simdact_name(act), TYPE, N, streamed, wanted);
        release_buffers();
    }
}
END_TEST

static bool fast_results_differ(kernel_id k) {
    enum { N = 500 };
    release_buffers();
    float *x = random_buffer(SIMDACT_F32, N, -9, 9), *dy = random_buffer(SIMDACT_F32, N, 1, 2);
    void *usual = new_buffer(SIMDACT_F32, N), *fast = new_buffer(SIMDACT_F32, N);
    EXPECT_OK(run_kernel(k, N, usual, x, dy));
    k.act = simdact_fast(k.act);
    EXPECT_OK(run_kernel(k, N, fast, x, dy));
    return memcmp(usual, fast, N * sizeof(float)) != 0;
}

START_TEST(the_fast_flag_picks_another_kernel_where_one_is_listed) {
#define OPTIONAL_KERNELS(name, kind, takes, passes, invertible, kernels) [kind] = (kernels),
    const int listed[] = { ACTIVATIONS(OPTIONAL_KERNELS) };
    for (size_t index = 0; index < simdact_count(); index++) {
        simdact_act act = activation_at(index);
        for (direction way = VALUE; way <= SLOPE; way++) {
            bool has_one = listed[act.kind] & (way == VALUE ? FAST_VALUE : FAST_SLOPE);
            EXPECT(fast_results_differ((kernel_id){act, way, SIMDACT_F32}) == has_one, "%s %s",
                   simdact_name(act), direction_name(way));
        }
    }
    ck_assert(fast_results_differ((kernel_id){simdact_swish(1.702), VALUE, SIMDACT_F32}));
    ck_assert(!fast_results_differ((kernel_id){simdact_swish(0.5), VALUE, SIMDACT_F32}));
    ck_assert(!fast_results_differ((kernel_id){simdact_elu(2), VALUE, SIMDACT_F32}));
}
END_TEST

/* From -1000 to 1000, closely where exponentials end: up to 130 in f32, and near 708 in f64. An
 * input whose own result is too large for the type is left out. */
static size_t ordinary_inputs(kernel_id k, void *x) {
    size_t n = 0;
    for (int eighths = -8000; eighths <= 8000;) {
        double value = rounded(k.type, eighths / 8.0), size = fabs(eighths / 8.0);
        if (isfinite(rounded(k.type, 4 * true_value(k, value))))
            set_value_at(k.type, x, n++, value);
        bool near_an_end = size < 130 || (size > 700 && size < 715);
        eighths += !near_an_end ? 31 : emulated ? 5 : 1;
    }
    return n;
}

START_TEST(ordinary_inputs_raise_no_flag) {
    enum { MOST = 3000 };
    static uint64_t x[MOST], y[MOST], dy[MOST];
    for (size_t i = 0; i < MOST; i++)
        set_value_at(TYPE, dy, i, 1);
    simdact_act others[] = {
        simdact_clip(0, INFINITY), simdact_clip(-INFINITY, 6), simdact_elu(0),
        simdact_elu(1024),         simdact_leaky_relu(0),      simdact_hardsigmoid(0, 1),
        simdact_swish(1.702),      simdact_softplus(10),       simdact_celu(0.1)};
    for (size_t index = 0; index < simdact_count() + COUNT(others); index++) {
        kernel_id k = {index < COUNT(others) ? others[index] : activation_at(index - COUNT(others)),
                       VALUE, TYPE};
        for (; k.way <= SLOPE_FROM_OUTPUT && has_formula(k.act, k.way); k.way++) {
            size_t n = ordinary_inputs(k, x);
            for (k.act.flags = 0; k.act.flags <= (TYPE == SIMDACT_F32); k.act.flags++) {
                feclearexcept(FE_ALL_EXCEPT);
                bool failed = run_kernel(k, n, y, x, dy) || run_kernel(k, 3, y, x, dy);
                int raised = fetestexcept(TRAPPED_FLAGS);
                EXPECT(!failed && !raised, "%s(%g) %s, flags %d, raised %#x", simdact_name(k.act),
                       k.act.alpha, direction_name(k.way), (int)k.act.flags, raised);
            }
            k.act.flags = 0;
        }
    }
}
END_TEST

void add_elementwise_tests(TCase *tests) {
    add_typed_test(tests, results_depend_on_values_alone);
    add_typed_test(tests, short_runs_work_in_place);
    add_typed_test(tests, gradients_are_dy_times_the_slope);
    add_typed_test(tests, constant_pieces_give_no_gradient_whatever_dy_is);
    add_typed_test(tests, streaming_stores_give_the_same_results);
    add_typed_test(tests, ordinary_inputs_raise_no_flag);
    tcase_add_test(tests, the_fast_flag_picks_another_kernel_where_one_is_listed);
    add_typed_test(tests, a_huge_output_equals_its_pieces);
}
