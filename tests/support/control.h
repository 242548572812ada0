/* The floating-point control register. FLUSH_BITS turn on flush-to-zero; 0 if there are none. */
#ifndef CONTROL_H
#define CONTROL_H

#include <stdint.h>

#if defined(__x86_64__)
#include <xmmintrin.h>
#define FLUSH_BITS 0x8040U
static inline uint64_t read_control(void) { return _mm_getcsr() & ~0x3FU; }
static inline void write_control(uint64_t bits) { _mm_setcsr((unsigned)bits); }
#elif defined(__aarch64__)
#define FLUSH_BITS (1U << 24)
static inline uint64_t read_control(void) {
    uint64_t bits;
    __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
    return bits;
}
static inline void write_control(uint64_t bits) { __asm__ volatile("msr fpcr, %0" : : "r"(bits)); }
#else
#include <fenv.h>
#define FLUSH_BITS 0U
static inline uint64_t read_control(void) { return (uint64_t)fegetround(); }
static inline void write_control(uint64_t bits) { fesetround((int)bits); }
#endif

#endif
