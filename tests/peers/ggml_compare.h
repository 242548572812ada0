/* Runs one node through ggml's own CPU back end and through examples/ggml, and compares the two. */
#ifndef GGML_COMPARE_H
#define GGML_COMPARE_H

#include <ggml.h>

/* Holds the tensors of the case being built. Each expectation empties it. */
extern struct ggml_context *context;

void begin_cases(void);
/* Prints the totals, and returns the exit status. */
int end_cases(void);

/* A new tensor of values between -range and range. */
struct ggml_tensor *random_tensor(enum ggml_type type, float range, int64_t cols, int64_t rows,
                                  int64_t planes, int64_t batch);

/* Every thread takes the node, and together they write its elements and nothing else. The bits do
 * not depend on the number of threads. Each element is within absolute + relative |y| of ggml's. */
void expect_taken(const char *name, struct ggml_tensor *node, double absolute, double relative);

/* Every thread declines the node, and none writes anything. */
void expect_declined(const char *name, struct ggml_tensor *node);

#endif
