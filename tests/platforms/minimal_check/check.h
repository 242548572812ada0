/* As much of Check's interface as the suites use, for platforms that Check does not build on. Each
 * test runs as it is added, and the first failure ends the program. */
#ifndef MINIMAL_CHECK_H
#define MINIMAL_CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    void (*run)(int _i);
} TTest;
typedef struct {
    void (*before_each)(void);
    int tests_run;
} TCase, Suite, SRunner;

#define START_TEST(name)                                                                           \
    static void name##_body(int _i);                                                               \
    static const TTest *const name = &(const TTest){name##_body};                                  \
    static void name##_body(int _i)
#define END_TEST

#define ck_abort_msg(...)                                                                          \
    (printf("%s:%d: ", __FILE__, __LINE__), printf(__VA_ARGS__), printf("\n"), exit(1))
#define ck_assert(condition) ((condition) ? (void)0 : ck_abort_msg("%s", #condition))
#define ck_assert_int_eq(a, b) ck_assert((long long)(a) == (long long)(b))
#define ck_assert_int_gt(a, b) ck_assert((long long)(a) > (long long)(b))
#define ck_assert_ptr_null(a) ck_assert((a) == NULL)
#define ck_assert_mem_eq(a, b, size) ck_assert(memcmp(a, b, size) == 0)
#define ck_assert_str_eq(a, b) ck_assert(strcmp(a, b) == 0)
#define ck_assert_str_ne(a, b) ck_assert(strcmp(a, b) != 0)

static inline void tcase_add_loop_test(TCase *tests, const TTest *test, int first, int end) {
    for (int i = first; i < end; i++, tests->tests_run++) {
        tests->before_each();
        test->run(i);
    }
}
#define tcase_add_test(tests, test) tcase_add_loop_test(tests, test, 0, 1)

#define suite_create(name) (&(Suite){NULL, 0})
#define tcase_create(name) (&(TCase){NULL, 0})
#define tcase_set_timeout(tests, seconds) ((void)0)
#define tcase_add_checked_fixture(tests, before, after) ((tests)->before_each = (before))
#define suite_add_tcase(suite, tests) ((suite)->tests_run += (tests)->tests_run)
#define srunner_create(suite) (suite)
#define srunner_run_all(runner, mode)                                                              \
    printf("Checks: %d, Failures: 0, Errors: 0\n", (runner)->tests_run)
#define srunner_ntests_run(runner) ((runner)->tests_run)
#define srunner_ntests_failed(runner) 0
#define srunner_free(runner) ((void)0)

#endif
