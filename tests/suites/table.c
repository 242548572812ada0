/* 8-bit tables. */
#include "../../kernels/dispatch/kernels.h"
#include "../support/harness.h"

static simdact_quantization random_quantization(void) {
    int32_t is_signed = (int32_t)random_below(2);
    double scale = exp2(random_between(-8, -2));
    return (simdact_quantization){scale, (int32_t)random_below(256) - 128 * is_signed, is_signed};
}

static int code_of(uint8_t byte, simdact_quantization q) {
    return q.is_signed ? (int8_t)byte : byte;
}

START_TEST(tables_are_rounded_and_saturated) {
    for (size_t trial = 0; trial < simdact_count() * (emulated ? 1 : 8); trial++) {
        kernel_id k = {activation_at(trial % simdact_count()), VALUE, SIMDACT_F64};
        simdact_quantization in = random_quantization(), out = random_quantization();
        simdact_table table;
        EXPECT_OK(simdact_build_table(k.act, &table, out, in));
        for (int byte = 0; byte < 256; byte++) {
            double x = in.scale * (code_of((uint8_t)byte, in) - in.zero_point),
                   lowest = out.is_signed ? -128 : 0;
            long double code = rintl(true_value(k, x) / out.scale) + out.zero_point;
            expect_near(simdact_name(k.act), (size_t)byte, code_of(table.entries[byte], out),
                        fminl(fmaxl(code, lowest), lowest + 255), 0);
        }
    }
}
END_TEST

START_TEST(ties_go_to_even) {
    simdact_table table;
    EXPECT_OK(simdact_build_table(simdact_identity(), &table, (simdact_quantization){2, 1, 1},
                                  (simdact_quantization){1, 0, 1}));
    ck_assert_int_eq(table.entries[1], 0 + 1);
    ck_assert_int_eq(table.entries[3], 2 + 1);
    ck_assert_int_eq(table.entries[5], 2 + 1);
    ck_assert_int_eq((int8_t)table.entries[(uint8_t)-3], -2 + 1);
}
END_TEST

START_TEST(lookups_of_every_length_and_byte) {
    for (size_t n = 0; n < 330; n++) {
        simdact_table *table = new_bytes(sizeof *table);
        uint8_t *x = new_bytes(n), *y = n % 3 ? new_bytes(n) : x;
        for (size_t i = 0; i < 256; i++)
            table->entries[i] = (uint8_t)random_bits();
        for (size_t i = 0; i < n; i++)
            x[i] = (uint8_t)(37 * i + n);
        /* A CPU with VBMI would never run the lookup that the others need. */
        if (n % 2 && active_isa() == ISA_AVX512_VBMI)
            lookup_for(ISA_AVX512)(table->entries, n, y, x);
        else
            EXPECT_OK(simdact_apply_table(table, n, y, x));
        for (size_t i = 0; i < n; i++)
            EXPECT(y[i] == table->entries[(uint8_t)(37 * i + n)], "byte %d of %d", (int)i, (int)n);
        release_buffers();
    }
}
END_TEST

void add_table_tests(TCase *tests) {
    tcase_add_test(tests, tables_are_rounded_and_saturated);
    tcase_add_test(tests, ties_go_to_even);
    tcase_add_test(tests, lookups_of_every_length_and_byte);
}
