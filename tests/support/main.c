/* simdact-tests ISA ANSWERS: every suite on one instruction set. Exits with 77, which
 * Meson counts as skipped, if the CPU lacks it. CK_RUN_CASE=name picks a suite. */
#include "harness.h"

const char *answers_path, *isa_under_test;
bool emulated;

void add_typed_test(TCase *tests, const TTest *test) {
    tcase_add_loop_test(tests, test, SIMDACT_F32, SIMDACT_F16 + 1);
}

static void start_test(void) {
    simdact_set_max_isa(isa_under_test);
    seed_random(1);
    release_buffers();
}

static void add_case(Suite *suite, const char *name, void (*add_tests)(TCase *)) {
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, 0);
    tcase_add_checked_fixture(tests, start_test, NULL);
    add_tests(tests);
    suite_add_tcase(suite, tests);
}

int main(int argc, char **argv) {
    if (argc != 3 || simdact_set_max_isa(argv[1]) != SIMDACT_OK) {
        fprintf(stderr, "usage: simdact-tests scalar|neon|avx2|avx512 ANSWERS\n");
        return 2;
    }
    isa_under_test = argv[1];
    answers_path = argv[2];
    emulated = getenv("SIMDACT_EMULATED") != NULL;
    if (strcmp(simdact_isa_name(), isa_under_test) != 0) {
        printf("skipped: this CPU has no %s\n", isa_under_test);
        return 77;
    }
    Suite *suite = suite_create(isa_under_test);
#define ADD_SUITE(name) add_case(suite, #name, add_##name##_tests);
    SUITES(ADD_SUITE)
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? 0 : 1;
}
