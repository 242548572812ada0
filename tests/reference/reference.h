/* True values, and the formats that hold them. */
#ifndef REFERENCE_H
#define REFERENCE_H

#include <simdact.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { VALUE, SLOPE, SLOPE_FROM_OUTPUT } direction;

/* What one kernel computes. */
typedef struct {
    simdact_act act;
    direction way;
    simdact_type type;
} kernel_id;

const char *direction_name(direction way);
bool has_formula(simdact_act act, direction way);

/* With the parameters rounded to the compute type. An infinite x gives the limit. */
long double true_value(kernel_id kernel, double x);
/* The same from MPFR, for programs that link it. */
long double mpfr_true_value(kernel_id kernel, double x);

typedef struct {
    const char *name;
    size_t size;
    int precision, min_exponent, max_exponent; /* normal numbers lie in [2^min, 2^max) */
} number_format;

const number_format *format_of(simdact_type type);
simdact_type compute_type_of(simdact_type type);

uint64_t sign_bit(simdact_type type);

/* Rounds to nearest, ties to even. */
uint64_t encode(simdact_type type, long double value);
double decode(simdact_type type, uint64_t bits);
double rounded(simdact_type type, long double value);
double ulp_of(simdact_type type, long double value);

uint64_t bits_at(simdact_type type, const void *buffer, size_t index);
void set_bits_at(simdact_type type, void *buffer, size_t index, uint64_t bits);
double value_at(simdact_type type, const void *buffer, size_t index);
void set_value_at(simdact_type type, void *buffer, size_t index, long double value);

#ifdef __cplusplus
}
#endif

#endif
