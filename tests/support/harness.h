/* What the Check suites share. Each file of suites/ registers its tests with TESTS. */
#ifndef HARNESS_H
#define HARNESS_H

#include "../reference/bounds.h"
#include "calls.h"
#include "random.h"

#include <check.h>
#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* The flags that programs trap on. WebAssembly has none. */
#ifdef FE_INVALID
#define TRAPPED_FLAGS (FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW)
#else
#define TRAPPED_FLAGS 0
#endif

/* Check's own assertions write to a pipe each time that they pass, which is too slow for loops. */
#define EXPECT(condition, ...)                                                                     \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg(__VA_ARGS__);                                                             \
    } while (0)
#define EXPECT_STATUS(status, call)                                                                \
    do {                                                                                           \
        simdact_status returned = (call);                                                          \
        EXPECT(returned == (status), "%s: %s", #call, simdact_status_message(returned));           \
    } while (0)
#define EXPECT_OK(call) EXPECT_STATUS(SIMDACT_OK, call)

/* A typed test runs once for each element type, which it gets as TYPE. */
#define TYPE ((simdact_type)_i)
void add_typed_test(TCase *tests, const TTest *test);

extern const char *answers_path;
extern const char *isa_under_test;
/* Under emulation, the largest sizes shrink. */
extern bool emulated;

/* Buffers lie flush against an inaccessible page: after their end, or before their start. They are
 * released by release_buffers, and at the end of the test. */
extern bool guard_before;
void *new_buffer(simdact_type type, size_t n);
void *new_bytes(size_t bytes);
void *random_buffer(simdact_type type, size_t n, double low, double high);
void *copy_of(simdact_type type, size_t n, const void *from);
void *buffer_of(simdact_type type, size_t n, const double *values);
void release_buffers(void);

static inline void *element(simdact_type type, const void *buffer, size_t index) {
    return (char *)buffer + index * format_of(type)->size;
}

/* For long sums, where long double may be no wider than double. */
typedef struct {
    long double sum, excess;
} careful_sum;

static inline void add_carefully(careful_sum *total, long double term) {
    long double corrected = term - total->excess, sum = total->sum + corrected;
    total->excess = sum - total->sum - corrected;
    total->sum = sum;
}

/* The same bits, but for NaN payloads. */
void expect_same(const char *what, simdact_type type, size_t n, const void *got,
                 const void *wanted);
/* Within the error, or the same infinity, or both NaN. */
void expect_near(const char *what, size_t index, double got, long double wanted, double error);
/* got is f(x) or f'(x), times the factor, to the bound of a fused form. */
void expect_product(const char *what, kernel_id kernel, double x, double factor, double got);

/* Softmax's bound for a share whose score lies `below` the maximum, among n. */
void expect_share(simdact_type type, size_t index, double got, long double wanted, double below,
                  size_t n);
/* The bound on a sum whose terms' magnitudes add up to `size`. */
double sum_tolerance(simdact_type type, long double size);

/* clang-format off */
#define SUITES(X)                                                                                  \
    X(accuracy) X(attention) X(channels) X(dispatch) X(elementwise) X(flash) X(gated) X(group_norm)\
    X(known_faults) X(names) X(norm) X(refusals) X(snake) X(softmax) X(softmax_flags) X(table)     \
    X(tile)
/* clang-format on */
#define DECLARE_SUITE(name) void add_##name##_tests(TCase *tests);
SUITES(DECLARE_SUITE)

#endif
