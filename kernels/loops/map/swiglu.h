/* gpt-oss's clamped SwiGLU, on two arrays and on rows of (gate, up) pairs. */
#ifndef LOOPS_MAP_SWIGLU_H
#define LOOPS_MAP_SWIGLU_H

#include "../../lanes/activations/swish.h"
#include "../target.h"
#include "one_pass.h"

/* alpha is swish's and beta the limit. */
INLINE vec swiglu_with_offset(vec gate, vec up, parameters p, double offset) {
    return v_mul(swish_value(v_at_most(gate, v_set(p.beta)), p),
                 v_add(v_clamp(up, -p.beta, p.beta), v_set(offset)));
}

INLINE vec clamped_swiglu_of(vec gate, vec up, parameters p) {
    return swiglu_with_offset(gate, up, p, 1);
}

OUTLINE simdact_status clamped_swiglus(MAP_PARAMETERS) {
    return map_pairs(clamped_swiglu_of, false, GIVEN_JOB);
}

/* The members of the n pairs from `at`, as far as they fit in a register. */
INLINE void split_pairs(const void *row, size_t at, size_t n, input_form form, reg *even,
                        reg *odd) {
#ifdef HAS_PAIRS
    if (form != WIDE_INPUTS && n >= LANES) {
        r_load_pair((const elem *)row + 2 * at, even, odd);
        return;
    }
#endif
    reg low = input_register(row, 2 * at, 2 * n, form);
    reg high = 2 * n > LANES ? input_register(row, 2 * at + LANES, 2 * n - LANES, form) : r_set(0);
    *even = r_even_lanes(low, high);
    *odd = r_odd_lanes(low, high);
}

INLINE void map_swiglu_pairs(input_form form, const pairs_job *given) {
    const pairs_job job = *given; /* which the stores cannot alias */
    parameters p = parameters_of(job.alpha, job.limit, false);
    for (size_t i = 0; i < job.rows; i++) {
        const char *pairs = (const char *)job.pairs + i * job.pairs_pitch;
        elem *y = (elem *)(void *)((char *)job.y + i * job.y_pitch);
        FOR_EACH_STEP (s, job.n) {
            vec gate = v_set(0), up = v_set(0);
            gate.distinct = up.distinct = s.whole;
            UNROLLED
            for (size_t k = 0; k < REGS; k++) {
                if (s.whole || k == 0)
                    split_pairs(pairs, s.at + k * LANES, s.whole ? LANES : s.left, form, &gate.r[k],
                                &up.r[k]);
            }
            if (job.bias)
                gate = v_add(gate, fetch_scratch(s, job.bias));
            if (job.up_bias)
                up = v_add(up, fetch_scratch(s, job.up_bias));
            put(s, y, narrowable(swiglu_with_offset(gate, up, p, job.up_offset)));
        }
    }
    leave_vector_code();
}

#define HAS_SWIGLU_TILE (HAS_FUSED_LOOPS && WANTED(PART_swish))
OUTLINE void run_swiglu_pairs(const pairs_job *job) { map_swiglu_pairs(NO_BIAS, job); }
OUTLINE void run_wide_swiglu_pairs(const pairs_job *job) { map_swiglu_pairs(WIDE_INPUTS, job); }

#endif
