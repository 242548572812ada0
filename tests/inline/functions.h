/* The functions of simdact_inline.h on arrays, as one build of functions.c has them. */
#ifndef FUNCTIONS_H
#define FUNCTIONS_H

#include <simdact.h>

enum { AS_VALUE, AS_SLOPE, AS_FAST, FORMS };

/* n is a multiple of 16. */
typedef void array_function(size_t n, float *y, const float *x, float alpha, float beta);

typedef struct {
    simdact_kind kind;
    int lanes, parameters;
    array_function *forms[FORMS];
} inline_activation;

/* Each list ends with an entry of 0 lanes. meson.build makes one for each way to compile. */
#ifdef __cplusplus
extern "C" {
#endif
extern const inline_activation c_unoptimised[], c_optimised[], cpp_unoptimised[], cpp_optimised[];
#ifdef __cplusplus
}
#endif

#endif
