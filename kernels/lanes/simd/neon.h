/* AArch64 NEON. scalar.h says what each operation promises. */
#ifndef LANES_SIMD_NEON_H
#define LANES_SIMD_NEON_H

#include "element.h"
#include "partial.h"

#include <arm_neon.h>

#ifdef TYPE_F64
typedef float64x2_t reg;
typedef uint64x2_t reg_mask;
#define LANES 2
#define OP(name) name##_f64
#define MASK_OP(name) name##_u64
#define TO_BITS vreinterpretq_u64_f64
#define FROM_BITS vreinterpretq_f64_u64
#else
typedef float32x4_t reg;
typedef uint32x4_t reg_mask;
#define LANES 4
#define OP(name) name##_f32
#define MASK_OP(name) name##_u32
#define TO_BITS vreinterpretq_u32_f32
#define FROM_BITS vreinterpretq_f32_u32
#endif

INLINE reg r_set(real a) { return OP(vdupq_n)(a); }
INLINE reg r_opaque(reg a) {
#ifdef HAS_GNU_EXTENSIONS
    __asm__("" : "+w"(a));
#endif
    return a;
}
INLINE reg r_add(reg a, reg b) { return OP(vaddq)(a, b); }
INLINE reg r_sub(reg a, reg b) { return OP(vsubq)(a, b); }
INLINE reg r_mul(reg a, reg b) { return OP(vmulq)(a, b); }
INLINE reg r_div(reg a, reg b) { return OP(vdivq)(a, b); }
INLINE reg r_div_coarse(reg a, reg b) {
    reg estimate = OP(vrecpeq)(b);
    return r_mul(a, r_mul(estimate, OP(vrecpsq)(b, estimate)));
}
INLINE reg r_sqrt(reg a) { return OP(vsqrtq)(a); }
INLINE reg r_abs(reg a) { return OP(vabsq)(a); }

/* A multiply-add overwrites its addend, so a constant one must be made anew each time. GCC would
 * copy it from a register, which costs a vector pipe as much as the multiply-add. This makes it a
 * load. Naming the factors keeps each load in the loop, and apart from its neighbours'. */
#if defined(__GNUC__) && !defined(__clang__) && !defined(TYPE_F64)
INLINE reg r_addend(reg c, reg a, reg b) {
    /* Round numbers fit in a vector instruction, so GCC gives them no place in memory. */
    static const reg ROUND[] = {{0.5F, 0.5F, 0.5F, 0.5F}, {1, 1, 1, 1}, {2, 2, 2, 2}};
    if (!__builtin_constant_p((double)c[0]))
        return c;
    if (c[0] == 0.5F || c[0] == 1 || c[0] == 2) {
        const reg *from = &ROUND[(int)c[0]];
        __asm__("" : "+r"(from) : "w"(a), "w"(b));
        return *from;
    }
    /* The constraint means "0". Its "#X" keeps c a constant until its register is chosen. */
    __asm__("" : "=w"(c) : "0#X"(c), "w"(a), "w"(b));
    return c;
}
#else
INLINE reg r_addend(reg c, reg a MAYBE_UNUSED, reg b MAYBE_UNUSED) { return c; }
#endif

INLINE reg r_fma(reg a, reg b, reg c) { return OP(vfmaq)(r_addend(c, a, b), a, b); }
INLINE reg r_fms(reg a, reg b, reg c) { return r_fma(a, b, OP(vnegq)(c)); }
INLINE reg r_fnma(reg a, reg b, reg c) { return OP(vfmsq)(r_addend(c, a, b), a, b); }
INLINE reg r_fma_exact(reg a, reg b, reg c) { return r_fma(a, b, c); }
INLINE reg r_at_least(reg x, reg limit) { return OP(vmaxq)(x, limit); }
INLINE reg r_at_most(reg x, reg limit) { return OP(vminq)(x, limit); }

INLINE reg_mask r_less(reg a, reg b) { return OP(vcltq)(a, b); }
INLINE reg_mask r_less_equal(reg a, reg b) { return OP(vcleq)(a, b); }
INLINE reg_mask r_is_nan(reg a) { return MASK_OP(vceqzq)(OP(vceqq)(a, a)); }
/* GCC would take the result for an integer, and copy it to make it a float again. */
INLINE reg r_select(reg_mask where, reg yes, reg no) { return r_opaque(OP(vbslq)(where, yes, no)); }
INLINE reg r_keep_where(reg_mask where, reg a) {
    return FROM_BITS(MASK_OP(vandq)(TO_BITS(a), where));
}
INLINE reg r_zero_where(reg_mask where, reg a) {
    return FROM_BITS(MASK_OP(vbicq)(TO_BITS(a), where));
}
INLINE reg r_select_by_sign(reg x, reg negative, reg positive) {
    return r_select(OP(vcltzq)(x), negative, positive);
}

INLINE reg r_even_lanes(reg a, reg b) { return OP(vuzp1q)(a, b); }
INLINE reg r_odd_lanes(reg a, reg b) { return OP(vuzp2q)(a, b); }
#define HAS_PAIRWISE
INLINE reg r_combine_pairs(reg a, reg b, bool largest) {
    return largest ? OP(vpmaxq)(a, b) : OP(vpaddq)(a, b);
}
INLINE real r_first_lane(reg a) { return OP(vgetq_lane)(a, 0); }
INLINE real r_sum_of_lanes(reg a) { return OP(vaddvq)(a); }
INLINE real r_max_of_lanes(reg a) { return OP(vmaxvq)(a); }
INLINE reg r_load_reals(const real *from) { return OP(vld1q)(from); }
INLINE void r_store_reals(real *to, reg a) { OP(vst1q)(to, a); }
INLINE reg r_load_reals_part(const real *from, size_t n) {
    two_words words = read_words((const char *)from, n * sizeof(real));
    uint8x16_t bytes = vcombine_u8(vcreate_u8(words.low), vcreate_u8(words.high));
    return PASTE(OP(vreinterpretq), _u8)(bytes);
}

#ifdef TYPE_F64
float64x2_t Sleef_log1pd2_u10advsimd(float64x2_t);
INLINE reg r_log1p(reg a) { return Sleef_log1pd2_u10advsimd(a); }
INLINE reg r_exponent_from_bits(reg a) { return FROM_BITS(vshlq_n_u64(TO_BITS(a), 52)); }
#else
INLINE reg r_exponent_from_bits(reg a) { return FROM_BITS(vshlq_n_u32(TO_BITS(a), 23)); }
INLINE reg r_exponent_of(reg a) {
    return r_sub(vcvtq_f32_u32(vshrq_n_u32(TO_BITS(a), 23)), r_set(EXPONENT_BIAS));
}
#define HAS_PERMUTES
typedef uint8x16_t lane_order;
INLINE lane_order r_lane_order(reg from) {
    return vreinterpretq_u8_u32(
        vmlaq_n_u32(vdupq_n_u32(0x03020100), vcvtq_u32_f32(from), 0x04040404));
}
INLINE reg r_permute(reg a, lane_order order) {
    return vreinterpretq_f32_u8(vqtbl1q_u8(vreinterpretq_u8_f32(a), order));
}
#endif

#ifdef TYPE_BF16
INLINE reg r_widen(uint16x4_t a) { return FROM_BITS(vshll_n_u16(a, 16)); }
INLINE uint16x4_t r_narrow(reg a) { return vaddhn_u32(TO_BITS(a), vdupq_n_u32(BF16_HALF_ULP)); }
#elif defined(TYPE_F16)
INLINE reg r_widen(uint16x4_t a) { return vcvt_f32_f16(vreinterpret_f16_u16(a)); }
INLINE uint16x4_t r_narrow(reg a) { return vreinterpret_u16_f16(vcvt_f16_f32(a)); }
#endif

#ifdef TYPE_16_BIT
INLINE reg r_upper_half_less_one(reg a) {
    uint16x8_t less = vreinterpretq_u16_u32(vdupq_n_u32(0x1FFFF));
    return vreinterpretq_f32_u16(vqsubq_u16(vreinterpretq_u16_f32(a), less));
}
INLINE reg r_exponent_from_upper_half(reg a) { return FROM_BITS(vshlq_n_u32(TO_BITS(a), 7)); }
INLINE reg r_load(const elem *from) { return r_widen(vld1_u16(from)); }
INLINE void r_store(elem *to, reg a) { vst1_u16(to, r_narrow(a)); }
INLINE void r_store_repeated(elem *to, elem value) { vst1_u16(to, vdup_n_u16(value)); }
INLINE reg r_load_part(const elem *from, size_t n) {
    return r_widen(vcreate_u16(read_short_word((const char *)from, 2 * n)));
}
INLINE void r_store_part(elem *to, reg a, size_t n) {
    write_short_word((char *)to, vget_lane_u64(vreinterpret_u64_u16(r_narrow(a)), 0), 2 * n);
}
#else
INLINE reg r_load(const elem *from) { return r_load_reals(from); }
INLINE void r_store_repeated(elem *to, elem value) { r_store_reals(to, r_set(value)); }
INLINE void r_store(elem *to, reg a) { r_store_reals(to, a); }
INLINE reg r_load_part(const elem *from, size_t n) { return r_load_reals_part(from, n); }
INLINE void r_store_part(elem *to, reg a, size_t n) {
    uint64x2_t both = vreinterpretq_u64_u8(OP(vreinterpretq_u8)(a));
    two_words words = {vgetq_lane_u64(both, 0), vgetq_lane_u64(both, 1)};
    write_words((char *)to, words, n * sizeof(elem));
}
#endif

/* Arm cores notice a long run of stores and bypass the cache by themselves. */
INLINE void r_stream(elem *to, reg a) { r_store(to, a); }
INLINE void finish_streaming(void) {}
INLINE void leave_vector_code(void) {}

INLINE reg r_load_quads(const elem *from, size_t apart MAYBE_UNUSED) { return r_load(from); }
INLINE void r_store_quads(elem *to, size_t apart MAYBE_UNUSED, reg a) { r_store(to, a); }
INLINE reg r_zip_low(reg a, reg b) { return OP(vzip1q)(a, b); }
INLINE reg r_zip_high(reg a, reg b) { return OP(vzip2q)(a, b); }

#endif
