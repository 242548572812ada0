/* Every kernel against the answer file, and the fused forms under SIMDACT_FAST_F16. */
#include "../support/answers.h"
#include "../support/control.h"
#include "../support/harness.h"

#include <errno.h>

static void *read_array(FILE *file, simdact_type type, size_t n) {
    size_t bytes = answer_array_bytes(type, n);
    void *array = new_bytes(bytes);
    EXPECT(fread(array, 1, bytes, file) == bytes, "%s is cut short", answers_path);
    return array;
}

/* Bit patterns as integers in the order of their values, with NaNs beyond the infinities. */
static inline int64_t rank_of(uint64_t bits, uint64_t sign) {
    return bits & sign ? -(int64_t)(bits - sign) : (int64_t)bits;
}

static void check_record(FILE *file, kernel_id k, size_t n, uint64_t flush_bits) {
    static uint64_t ones[EVERY_16_BIT];
    static uint16_t every[EVERY_16_BIT];
    uint64_t one = encode(k.type, 1), sign = sign_bit(k.type);
    static simdact_type filled_for;
    if (filled_for != k.type) {
        filled_for = k.type;
        for (size_t i = 0; i < EVERY_16_BIT; i++) {
            set_bits_at(k.type, ones, i, one);
            every[i] = (uint16_t)i;
        }
    }
    const void *x = n == EVERY_16_BIT ? every : read_array(file, k.type, n);
    const void *low = read_array(file, k.type, n), *high = read_array(file, k.type, n);
    void *y = new_buffer(k.type, n);

    uint64_t usual = read_control();
    write_control(usual | flush_bits);
    uint64_t chosen = read_control(); /* A CPU ignores the bits that it lacks. */
    errno = EDOM + 1000;
    simdact_status status = run_kernel(k, n, y, x, ones);
    bool untouched = errno == EDOM + 1000 && read_control() == chosen &&
                     (chosen & FLUSH_BITS) == ((usual | flush_bits) & FLUSH_BITS);
    write_control(usual);
    EXPECT_OK(status);
    EXPECT(untouched, "%s changed errno or the control register", simdact_name(k.act));

    int64_t infinity = (int64_t)encode(k.type, INFINITY);
    int64_t normal = (int64_t)1 << (format_of(k.type)->precision - 1);
    for (size_t i = 0; i < n; i++) {
        int64_t got = rank_of(bits_at(k.type, y, i), sign);
        int64_t from = rank_of(bits_at(k.type, low, i), sign),
                to = rank_of(bits_at(k.type, high, i), sign);
        if (llabs(from) > infinity ? llabs(got) > infinity : from <= got && got <= to)
            continue;
        bool subnormal = llabs(rank_of(bits_at(k.type, x, i), sign)) < normal ||
                         llabs(from) <= normal || llabs(to) <= normal;
        EXPECT(flush_bits && subnormal,
               "%s %s %s (%a, %a, flags %d) at %a = %.9g gives %a, outside [%a, %a]",
               simdact_name(k.act), direction_name(k.way), format_of(k.type)->name, k.act.alpha,
               k.act.beta, (int)k.act.flags, value_at(k.type, x, i), value_at(k.type, x, i),
               value_at(k.type, y, i), value_at(k.type, low, i), value_at(k.type, high, i));
    }
}

static void check_answers(simdact_type type, uint64_t flush_bits) {
    FILE *file = fopen(answers_path, "rb");
    EXPECT(file, "cannot open %s", answers_path);
    answer_header h;
    size_t kinds = 0;
    while (fread(&h, sizeof h, 1, file) == 1) {
        kernel_id k = {{(simdact_kind)h.kind, h.flags, h.alpha, h.beta},
                       (direction)h.way,
                       (simdact_type)h.type};
        if (k.type == type) {
            check_record(file, k, h.count, flush_bits);
            release_buffers();
            kinds = h.kind;
        } else {
            fseek(file,
                  (long)answer_array_bytes(k.type, h.count) * (h.count == EVERY_16_BIT ? 2 : 3),
                  SEEK_CUR);
        }
    }
    fclose(file);
    EXPECT(kinds == simdact_count(), "the answers stop at activation %d", (int)kinds);
}

START_TEST(every_kernel_holds_its_bound) { check_answers(TYPE, 0); }
END_TEST

#if FLUSH_BITS
START_TEST(normal_numbers_hold_it_when_flushing_to_zero) { check_answers(TYPE, FLUSH_BITS); }
END_TEST
#endif

#ifdef __aarch64__
START_TEST(normal_numbers_hold_it_when_half_precision_flushes_too) {
    const uint64_t fz16 = 1U << 19;
    check_answers(SIMDACT_F16, FLUSH_BITS | fz16);
}
END_TEST
#endif

static kernel_id fast_f16_kernel(size_t index) {
    kernel_id k = {activation_at(index), VALUE, SIMDACT_F16};
    k.act.flags = SIMDACT_FAST_F16;
    return k;
}

/* One row of f(x + bias) up, where the bias and up are optional. */
static void run_f16_row(simdact_act act, size_t n, uint16_t *y, const uint16_t *x,
                        const uint16_t *bias, const uint16_t *up) {
    simdact_tile tile = {.size = sizeof tile,
                         .rows = 1,
                         .cols = n,
                         .y = y,
                         .y_stride = n,
                         .x = x,
                         .x_stride = n,
                         .up = up,
                         .up_stride = n,
                         .bias = bias,
                         .y_type = SIMDACT_F16,
                         .x_type = SIMDACT_F16,
                         .bias_type = SIMDACT_F16};
    EXPECT_OK(bias ? simdact_apply_tile(act, &tile)
              : up ? simdact_gated_f16(act, n, y, x, up)
                   : simdact_forward_f16(act, n, y, x));
}

static void check_f16_row(kernel_id k, size_t n, const uint16_t *x, const uint16_t *bias,
                          const uint16_t *up) {
    uint16_t *y = new_buffer(k.type, n);
    run_f16_row(k.act, n, y, x, bias, up);
    for (size_t i = 0; i < n; i++) {
        float sum = (float)decode(k.type, x[i]) + (bias ? (float)decode(k.type, bias[i]) : 0);
        expect_product("a fused form", k, sum, up ? decode(k.type, up[i]) : 1,
                       decode(k.type, y[i]));
    }
}

START_TEST(fast_f16_holds_its_bound_in_fused_forms) {
    size_t n = emulated ? 1003 : 10003;
    for (size_t index = 0; index < simdact_count(); index++) {
        kernel_id k = fast_f16_kernel(index);
        const uint16_t *x = random_buffer(k.type, n, -7, 6),
                       *bias = random_buffer(k.type, n, -3, 3),
                       *up = random_buffer(k.type, n, -4, 4);
        check_f16_row(k, n, x, bias, NULL);
        check_f16_row(k, n, x, NULL, up);
        check_f16_row(k, n, x, bias, up);
        release_buffers();
    }
}
END_TEST

START_TEST(fast_f16_does_not_overflow_ahead_of_a_small_factor) {
    enum { N = 43 };
    for (size_t index = 0; index < simdact_count(); index++) {
        kernel_id k = fast_f16_kernel(index);
        const uint16_t *small = random_buffer(SIMDACT_F16, N, 0.01, 0.1),
                       *large = random_buffer(SIMDACT_F16, N, 40000, 65000),
                       *negative = random_buffer(SIMDACT_F16, N, -65000, -40000),
                       *exponents = random_buffer(SIMDACT_F16, N, 11.5, 13);
        check_f16_row(k, N, exponents, NULL, small);
        check_f16_row(k, N, negative, negative, small);
        if (k.act.kind != SIMDACT_EXP)
            check_f16_row(k, N, large, large, small);
        release_buffers();
    }
}
END_TEST

START_TEST(fast_f16_ignores_position_and_length) {
    enum { N = 83 };
    const simdact_type type = SIMDACT_F16;
    for (size_t trial = 0; trial < 4 * simdact_count(); trial++) {
        simdact_act act = fast_f16_kernel(trial / 4).act;
        bool biased = trial & 1, gated = trial & 2;
        uint16_t *x = random_buffer(type, N, -6, 6), *bias = random_buffer(type, N, -2, 2),
                 *up = random_buffer(type, N, -2, 2), *whole = new_buffer(type, N),
                 *y = new_buffer(type, N);
        run_f16_row(act, N, whole, x, biased ? bias : NULL, gated ? up : NULL);
        /* Each run ends at the buffers' guard pages, and is in place on x or on up. */
        for (size_t at = 1; at < N; at++) {
            bool on_up = gated && at % 3 == 0;
            memcpy(y, on_up ? up : x, N * sizeof *y);
            run_f16_row(act, N - at, y + at, (on_up ? x : y) + at, biased ? bias + at : NULL,
                        gated ? (on_up ? y : up) + at : NULL);
            expect_same(simdact_name(act), type, N - at, y + at, whole + at);
            expect_same("what precedes the run", type, at, y, on_up ? up : x);
        }
        release_buffers();
    }
}
END_TEST

START_TEST(fast_f16_adds_each_channels_bias) {
    const simdact_shape shapes[] = {{2, 3, 525}, {5, 3, 1}, {1, 2, 3}, {2, 21, 5}};
    for (size_t trial = 0; trial < COUNT(shapes) * simdact_count(); trial++) {
        kernel_id k = fast_f16_kernel(trial / COUNT(shapes));
        simdact_shape shape = shapes[trial % COUNT(shapes)];
        size_t n = shape.outer * shape.axis * shape.inner;
        uint16_t *x = random_buffer(k.type, n, -6, 6),
                 *bias = random_buffer(k.type, shape.axis, -2, 2), *flat = new_buffer(k.type, n),
                 *y = new_buffer(k.type, n), *wanted = new_buffer(k.type, n);
        for (size_t i = 0; i < n; i++)
            flat[i] = bias[i / shape.inner % shape.axis];
        run_f16_row(k.act, n, wanted, x, flat, NULL);
        EXPECT_OK(simdact_bias_f16(k.act, shape, y, x, bias));
        expect_same(simdact_name(k.act), k.type, n, y, wanted);
        release_buffers();
    }
}
END_TEST

void add_accuracy_tests(TCase *tests) {
    tcase_add_test(tests, fast_f16_holds_its_bound_in_fused_forms);
    tcase_add_test(tests, fast_f16_does_not_overflow_ahead_of_a_small_factor);
    tcase_add_test(tests, fast_f16_ignores_position_and_length);
    tcase_add_test(tests, fast_f16_adds_each_channels_bias);
#ifdef __aarch64__
    tcase_add_test(tests, normal_numbers_hold_it_when_half_precision_flushes_too);
#endif
    add_typed_test(tests, every_kernel_holds_its_bound);
#if FLUSH_BITS
    add_typed_test(tests, normal_numbers_hold_it_when_flushing_to_zero);
#endif
}
