/* The typed calls, chosen by a run-time type. */
#ifndef CALLS_H
#define CALLS_H

#include "../reference/reference.h"

/* CALL(SIMDACT_F32, forward, act, n, y, x), with void pointers. */
#ifdef __cplusplus
struct AnyPointer {
    const void *pointer;
    template <class T>
    operator T *() const {
        return static_cast<T *>(const_cast<void *>(pointer));
    }
};
#define ANY(pointer) (AnyPointer{pointer})
#else
#define ANY(pointer) (pointer)
#endif

#define CALL(type, name, ...)                                                                      \
    ((type) == SIMDACT_F32    ? simdact_##name##_f32(__VA_ARGS__)                                  \
     : (type) == SIMDACT_F64  ? simdact_##name##_f64(__VA_ARGS__)                                  \
     : (type) == SIMDACT_BF16 ? simdact_##name##_bf16(__VA_ARGS__)                                 \
                              : simdact_##name##_f16(__VA_ARGS__))

static inline simdact_status run_kernel(kernel_id k, size_t n, void *out, const void *in,
                                        const void *dy) {
    if (k.way == VALUE)
        return CALL(k.type, forward, k.act, n, ANY(out), ANY(in));
    if (k.way == SLOPE)
        return CALL(k.type, backward, k.act, n, ANY(out), ANY(in), ANY(dy));
    return CALL(k.type, backward_from_output, k.act, n, ANY(out), ANY(in), ANY(dy));
}

static inline simdact_status run_exp_sum(simdact_type type, size_t n, void *y, void *sum,
                                         const void *x, double scale, double m) {
    if (type == SIMDACT_F64)
        return simdact_exp_sum_f64(n, ANY(y), ANY(sum), ANY(x), scale, m);
    if (type == SIMDACT_F32)
        return simdact_exp_sum_f32(n, ANY(y), ANY(sum), ANY(x), (float)scale, (float)m);
    return (type == SIMDACT_BF16 ? simdact_exp_sum_bf16 : simdact_exp_sum_f16)(
        n, ANY(y), ANY(sum), ANY(x), (float)scale, (float)m);
}

#endif
