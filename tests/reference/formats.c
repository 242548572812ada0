#include "reference.h"

#include <math.h>
#include <string.h>

const number_format *format_of(simdact_type type) {
    static const number_format formats[] = {[SIMDACT_F32] = {"f32", 4, 24, -126, 128},
                                            [SIMDACT_F64] = {"f64", 8, 53, -1022, 1024},
                                            [SIMDACT_BF16] = {"bf16", 2, 8, -126, 128},
                                            [SIMDACT_F16] = {"f16", 2, 11, -14, 16}};
    return &formats[type];
}

simdact_type compute_type_of(simdact_type type) { return type == SIMDACT_F64 ? type : SIMDACT_F32; }

/* Read off the bits: libm's versions are slow under emulation. */
static int exponent_in(const number_format *format, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    int exponent = (int)(bits >> 52 & 0x7FF) - 1023;
    return exponent < format->min_exponent    ? format->min_exponent
           : exponent >= format->max_exponent ? format->max_exponent - 1
                                              : exponent;
}

static double power_of_two(int exponent) {
    if (exponent < -1022)
        return ldexp(1, exponent);
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

double ulp_of(simdact_type type, long double value) {
    const number_format *format = format_of(type);
    return power_of_two(exponent_in(format, (double)value) - format->precision + 1);
}

uint64_t sign_bit(simdact_type type) {
    return (uint64_t)1 << (type == SIMDACT_F64 ? 63 : type == SIMDACT_F32 ? 31 : 15);
}

static unsigned fraction_bits(const number_format *format) {
    return (unsigned)(format->precision - 1) % 64;
}

static uint64_t infinity_bits(const number_format *format) {
    return (uint64_t)(2 * format->max_exponent - 1) << fraction_bits(format);
}

uint64_t encode(simdact_type type, long double value) {
    const number_format *format = format_of(type);
    double near = (double)value;
    uint64_t bits = 0, infinity = infinity_bits(format);
    if (type == SIMDACT_F64) {
        memcpy(&bits, &near, sizeof bits);
        return bits;
    }
    if (isnan(near))
        return infinity | (uint64_t)1 << fraction_bits(format) >> 1;
    double size = fmin(fabs(near), power_of_two(format->max_exponent));
    bits = (uint64_t)(exponent_in(format, size) - format->min_exponent) << fraction_bits(format);
    bits += (uint64_t)rint(size / ulp_of(type, size));
    return bits | (signbit(near) ? sign_bit(type) : 0);
}

double decode(simdact_type type, uint64_t bits) {
    const number_format *format = format_of(type);
    uint64_t sign = sign_bit(type), size = bits & (sign - 1);
    uint64_t one = (uint64_t)1 << fraction_bits(format);
    int field = (int)(size >> fraction_bits(format));
    double value = size == infinity_bits(format) ? INFINITY : NAN;
    if (size < infinity_bits(format)) {
        int exponent = format->min_exponent + (field ? field - 1 : 0) - format->precision + 1;
        value = (double)((size & (one - 1)) + (field ? one : 0)) * power_of_two(exponent);
    }
    return bits & sign ? -value : value;
}

double rounded(simdact_type type, long double value) {
    return type == SIMDACT_F64   ? (double)value
           : type == SIMDACT_F32 ? (float)value
                                 : decode(type, encode(type, value));
}

uint64_t bits_at(simdact_type type, const void *buffer, size_t index) {
    return type == SIMDACT_F64   ? ((const uint64_t *)buffer)[index]
           : type == SIMDACT_F32 ? ((const uint32_t *)buffer)[index]
                                 : ((const uint16_t *)buffer)[index];
}

void set_bits_at(simdact_type type, void *buffer, size_t index, uint64_t bits) {
    if (type == SIMDACT_F64)
        ((uint64_t *)buffer)[index] = bits;
    else if (type == SIMDACT_F32)
        ((uint32_t *)buffer)[index] = (uint32_t)bits;
    else
        ((uint16_t *)buffer)[index] = (uint16_t)bits;
}

double value_at(simdact_type type, const void *buffer, size_t index) {
    return decode(type, bits_at(type, buffer, index));
}

void set_value_at(simdact_type type, void *buffer, size_t index, long double value) {
    set_bits_at(type, buffer, index, encode(type, value));
}
