/* Succeeds if simdact_inline.h is found and works. On x86-64, build it with -mavx2 -mfma. */
#include <simdact_inline.h>

int main(void) {
#ifdef __aarch64__
    float y = vgetq_lane_f32(simdact_sigmoid_f32x4(vdupq_n_f32(1)), 0);
#elif defined(__AVX2__)
    float y = _mm256_cvtss_f32(simdact_sigmoid_f32x8(_mm256_set1_ps(1)));
#else
    float y = 0;
#endif
    return !(y > 0.731058F && y < 0.731059F);
}
