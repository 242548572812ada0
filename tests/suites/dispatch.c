/* The choice of kernels. programs/report_isa.c covers real and emulated CPUs. */
#include "../../kernels/dispatch/cpu.h"
#include "../support/harness.h"

START_TEST(each_x86_feature_is_needed) {
    const x86_report all = {UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT64_MAX};
    ck_assert_int_eq(best_x86_isa(all), ISA_AVX512_VBMI);
    for (int bit = 0; bit < 32; bit++) {
        x86_report cpu[] = {all, all, all, all};
        cpu[0].leaf1_ecx ^= 1U << bit;
        cpu[1].leaf7_ebx ^= 1U << bit;
        cpu[2].leaf7_ecx ^= 1U << bit;
        cpu[3].saved_state ^= 1U << bit;
        bool fma_osxsave_avx_f16c = bit == 12 || (bit >= 27 && bit <= 29);
        bool f_dq_bw_vl = bit == 16 || bit == 17 || bit >= 30;
        ck_assert_int_eq(best_x86_isa(cpu[0]), fma_osxsave_avx_f16c ? ISA_SCALAR : ISA_AVX512_VBMI);
        ck_assert_int_eq(best_x86_isa(cpu[1]), bit == 5     ? ISA_SCALAR
                                               : f_dq_bw_vl ? ISA_AVX2
                                                            : ISA_AVX512_VBMI);
        ck_assert_int_eq(best_x86_isa(cpu[2]), bit == 1 ? ISA_AVX512 : ISA_AVX512_VBMI);
        ck_assert_int_eq(best_x86_isa(cpu[3]), bit == 1 || bit == 2   ? ISA_SCALAR
                                               : bit >= 5 && bit <= 7 ? ISA_AVX2
                                                                      : ISA_AVX512_VBMI);
    }
}
END_TEST

START_TEST(caps_are_read_as_people_type_them) {
    EXPECT_OK(simdact_set_max_isa("avx512"));
    const char *best = simdact_isa_name();
    EXPECT_OK(simdact_set_max_isa(" Scalar "));
    ck_assert_str_eq(simdact_isa_name(), "scalar");
    EXPECT_STATUS(SIMDACT_UNKNOWN_ISA, simdact_set_max_isa("avx"));
    EXPECT_STATUS(SIMDACT_UNKNOWN_ISA, simdact_set_max_isa(""));
    ck_assert_str_eq(simdact_isa_name(), "scalar");
    EXPECT_OK(simdact_set_max_isa("AVX-512"));
    ck_assert_str_eq(simdact_isa_name(), best);
    EXPECT_OK(simdact_set_max_isa("NEON"));
    ck_assert_str_eq(simdact_isa_name(), strcmp(best, "neon") == 0 ? "neon" : "scalar");
}
END_TEST

#ifdef __x86_64__
#include <cpuid.h>

static bool reports_register_use(void) {
    unsigned a = 0, b = 0, c = 0, d = 0;
    return strcmp(isa_under_test, "scalar") != 0 && !emulated &&
           __get_cpuid_count(13, 1, &a, &b, &c, &d) && a & 4;
}

static bool upper_halves_in_use(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(1));
    return low & 4;
}

/* Dirty upper halves slow the caller's SSE code. */
#define EXPECT_CLEAN(call)                                                                         \
    do {                                                                                           \
        EXPECT_OK(call);                                                                           \
        EXPECT(!upper_halves_in_use(), "%s left the upper halves dirty", #call);                   \
    } while (0)

START_TEST(calls_leave_the_vector_registers_clean) {
    enum { N = 306 };
    void *x = random_buffer(TYPE, N, -2, 2), *y = new_buffer(TYPE, N),
         *sums = new_buffer(SIMDACT_F64, N);
    for (size_t index = 0; index < simdact_count(); index++) {
        EXPECT_CLEAN(CALL(TYPE, forward, activation_at(index), N, y, x));
        EXPECT_CLEAN(CALL(TYPE, backward, activation_at(index), N, y, x, x));
    }
    simdact_shape shapes[] = {{1, N, 1}, {N / 3, 3, 1}, {2, 3, N / 6}};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        EXPECT_CLEAN(CALL(TYPE, softmax, shapes[i], y, x));
        EXPECT_CLEAN(CALL(TYPE, log_softmax_backward, shapes[i], y, x, x));
        EXPECT_CLEAN(CALL(TYPE, prelu_backward, shapes[i], y, sums, x, x, x));
    }
    EXPECT_CLEAN(CALL(TYPE, row_max, N, sums, x));
    EXPECT_CLEAN(run_exp_sum(TYPE, N, y, sums, x, 1, 0));
    EXPECT_CLEAN(simdact_apply_table(sums, N, y, x));
}
END_TEST
#endif

void add_dispatch_tests(TCase *tests) {
    tcase_add_test(tests, each_x86_feature_is_needed);
    tcase_add_test(tests, caps_are_read_as_people_type_them);
#ifdef __x86_64__
    if (reports_register_use())
        add_typed_test(tests, calls_leave_the_vector_registers_clean);
#endif
}
