/* What the harnesses of the manual's snippets share. See check.py. */
#ifndef EXPECT_H
#define EXPECT_H

#include <math.h>
#include <simdact.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define EXPECT_NEAR(got, wanted, error) expect_near(got, wanted, error, #got, __LINE__)

static inline void expect(int holds, const char *what, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s is false\n", line, what);
        exit(1);
    }
}

static inline void expect_near(double got, double wanted, double error, const char *what,
                               int line) {
    if (!(fabs(got - wanted) <= error)) {
        fprintf(stderr, "line %d: %s is %.9g, not %.9g\n", line, what, got, wanted);
        exit(1);
    }
}

static inline double from_bf16(uint16_t bits) {
    uint32_t wide = (uint32_t)bits << 16;
    float value;
    memcpy(&value, &wide, sizeof value);
    return value;
}

#endif
