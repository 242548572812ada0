/* Every kernel against the answer file. */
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
    errno = EDOM + 1000;
    simdact_status status = run_kernel(k, n, y, x, ones);
    bool untouched = errno == EDOM + 1000 && read_control() == (usual | flush_bits);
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

void add_accuracy_tests(TCase *tests) {
    add_typed_test(tests, every_kernel_holds_its_bound);
#if FLUSH_BITS
    add_typed_test(tests, normal_numbers_hold_it_when_flushing_to_zero);
#endif
}
