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

START_TEST(macos_gets_avx512_from_12_2) {
    const char *early[] = {"", "19.6.0", "21", "21.2.0"}, *late[] = {"21.3.0", "21.10.0", "22.0.0"};
    for (uint64_t xcr0 = 0x7; xcr0 <= 0xE7; xcr0 += 0xE0) {
        for (size_t i = 0; i < COUNT(early); i++)
            ck_assert_int_eq(state_saved_by_macos(xcr0, true, early[i]), 0x7);
        for (size_t i = 0; i < COUNT(late); i++) {
            ck_assert_int_eq(state_saved_by_macos(xcr0, true, late[i]), 0xE7);
            ck_assert_int_eq(state_saved_by_macos(xcr0, false, late[i]), 0x7);
        }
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

#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#define CPU_HAS_FP16 (getauxval(AT_HWCAP) & HWCAP_ASIMDHP)
#else
#define CPU_HAS_FP16 true /* as every Arm CPU does that runs today's macOS or Windows */
#endif

static bool computes_in_half(void) { return !strcmp(isa_under_test, "neon") && CPU_HAS_FP16; }

static bool has_half_kernel(simdact_act act) {
    const simdact_kind kinds[] = {SIMDACT_SIGMOID,  SIMDACT_TANH,      SIMDACT_SILU,
                                  SIMDACT_GELU_ERF, SIMDACT_GELU_TANH, SIMDACT_LOG_SIGMOID,
                                  SIMDACT_SOFTPLUS, SIMDACT_ELU,       SIMDACT_EXP};
    for (size_t i = 0; i < COUNT(kinds); i++) {
        if (act.kind == kinds[i])
            return (act.kind != SIMDACT_SOFTPLUS && act.kind != SIMDACT_ELU) || act.alpha == 1;
    }
    return false;
}

static simdact_act with_fast_f16(simdact_act act) {
    act.flags |= SIMDACT_FAST_F16;
    return act;
}

START_TEST(fast_f16_changes_only_f16_values_where_it_has_kernels) {
    enum { N = 300 };
    void *x = random_buffer(TYPE, N, -4, 4), *usual = new_buffer(TYPE, N), *y = new_buffer(TYPE, N);
    for (size_t trial = 0; trial < 2 * simdact_count(); trial++) {
        simdact_act act = variant_of(activation_at(trial / 2), TYPE, trial % 2 ? 2 : 0);
        for (direction way = VALUE; way <= SLOPE; way++) {
            EXPECT_OK(run_kernel((kernel_id){act, way, TYPE}, N, usual, x, x));
            EXPECT_OK(run_kernel((kernel_id){with_fast_f16(act), way, TYPE}, N, y, x, x));
            bool applies =
                TYPE == SIMDACT_F16 && way == VALUE && computes_in_half() && has_half_kernel(act);
            bool changed = memcmp(y, usual, N * format_of(TYPE)->size) != 0;
            EXPECT(changed == applies, "the flag %s %s %s in %s",
                   changed ? "changed" : "did not change", simdact_name(act), direction_name(way),
                   format_of(TYPE)->name);
        }
    }
}
END_TEST

START_TEST(gated_gradients_ignore_fast_f16) {
    enum { N = 300 };
    uint16_t *x = random_buffer(SIMDACT_F16, N, -4, 4), usual[2][N], got[2][N];
    simdact_act act = simdact_silu();
    EXPECT_OK(simdact_gated_backward_f16(act, N, usual[0], usual[1], x, x, x));
    EXPECT_OK(simdact_gated_backward_f16(with_fast_f16(act), N, got[0], got[1], x, x, x));
    expect_same("dgate", SIMDACT_F16, N, got[0], usual[0]);
    expect_same("dup", SIMDACT_F16, N, got[1], usual[1]);
}
END_TEST

START_TEST(fast_f16_leaves_tiles_of_mixed_types_alone) {
    enum { N = 300 };
    simdact_type pairs[][2] = {
        {SIMDACT_F16, SIMDACT_F32}, {SIMDACT_F32, SIMDACT_F16}, {SIMDACT_F16, SIMDACT_BF16}};
    for (size_t i = 0; i < COUNT(pairs); i++) {
        simdact_type to = pairs[i][0], from = pairs[i][1];
        void *usual = new_buffer(to, N);
        simdact_tile tile = {.size = sizeof tile,
                             .rows = 1,
                             .cols = N,
                             .y = usual,
                             .y_stride = N,
                             .x = random_buffer(from, N, -4, 4),
                             .x_stride = N,
                             .y_type = to,
                             .x_type = from};
        EXPECT_OK(simdact_apply_tile(simdact_silu(), &tile));
        tile.y = new_buffer(to, N);
        EXPECT_OK(simdact_apply_tile(with_fast_f16(simdact_silu()), &tile));
        expect_same("a mixed tile", to, N, tile.y, usual);
    }
}
END_TEST

START_TEST(half_kernels_raise_no_flag_on_moderate_inputs) {
    for (size_t index = 0; index < simdact_count(); index++) {
        simdact_act act = with_fast_f16(activation_at(index));
        if (!has_half_kernel(act))
            continue;
        /* Every input from -1000 up to 1000, or to where e^x overflows. */
        size_t negative = encode(SIMDACT_F16, 1000) + 1,
               n = negative + encode(SIMDACT_F16, act.kind == SIMDACT_EXP ? 11.086 : 1000) + 1;
        uint16_t *x = new_buffer(SIMDACT_F16, n), *y = new_buffer(SIMDACT_F16, n),
                 *fractions = random_buffer(SIMDACT_F16, n, -1, 0);
        for (size_t i = 0; i < n; i++)
            x[i] = (uint16_t)(i < negative ? 0x8000 + i : i - negative);
        feclearexcept(FE_ALL_EXCEPT);
        EXPECT_OK(simdact_forward_f16(act, n, y, x));
        EXPECT_OK(simdact_forward_f16(act, 3, y, x + n - 3));
        EXPECT_OK(simdact_gated_f16(act, n, y, x, fractions));
        EXPECT_OK(simdact_bias_f16(act, (simdact_shape){1, n, 1}, y, x, fractions));
        int raised = fetestexcept(TRAPPED_FLAGS);
        EXPECT(!raised, "%s raised the flags %#x", simdact_name(act), raised);
        release_buffers();
    }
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
    tcase_add_test(tests, macos_gets_avx512_from_12_2);
    tcase_add_test(tests, caps_are_read_as_people_type_them);
    add_typed_test(tests, fast_f16_changes_only_f16_values_where_it_has_kernels);
    tcase_add_test(tests, gated_gradients_ignore_fast_f16);
    tcase_add_test(tests, fast_f16_leaves_tiles_of_mixed_types_alone);
    if (computes_in_half())
        tcase_add_test(tests, half_kernels_raise_no_flag_on_moderate_inputs);
#ifdef __x86_64__
    if (reports_register_use())
        add_typed_test(tests, calls_leave_the_vector_registers_clean);
#endif
}
