/* Written by scripts/list_inline_names.py. Saves the user's macros, and renames the layer's. */
/* clang-format off */
#define SIMDACT_PRAGMA(text) _Pragma(#text)
#define SIMDACT_SAVE(name) SIMDACT_PRAGMA(push_macro(name))
#define SIMDACT_RESTORE(name) SIMDACT_PRAGMA(pop_macro(name))
#define SIMDACT_JOIN(name, lanes, tier) name##lanes##_##tier
#define SIMDACT_IN(name, lanes, tier) SIMDACT_JOIN(name, lanes, tier)
#define SIMDACT_OWN(name) SIMDACT_IN(simdact_##name##_, SIMDACT_LANES, SIMDACT_TIER)
#define SIMDACT_NAMES(X) \
    X("ACTIVATIONS") X("APPLY") X("ARGUMENTS_ALONE") X("AS_COMPUTE_TYPE") X("AS_DOUBLES") \
    X("AS_MASK") X("ATANH") X("BF16_HALF_ULP") X("BIASED") X("BINARY") X("BRIEF_LOGISTIC_ZERO") \
    X("BUMP") X("BUMP_CELLS") X("BUMP_LIMIT") X("BUMP_PASSES") X("BUNDLE") X("CELLS") X("CHEAP") \
    X("COMPARE") X("COMPARISON") X("COTH") X("COTH_FOR_TIER") X("COUNT_OF") X("DECLARED_0") \
    X("DECLARED_1") X("DECLARED_2") X("DEEP_DECAY") X("EACH") X("ELU_BOTTOM") X("ELU_LIMIT") \
    X("ELU_TOP") X("EXACT_FAR_OUT") X("EXP") X("EXPM1") X("EXPM1_CURVE") X("EXPM1_CURVE_CELLS") \
    X("EXPM1_CURVE_LIMIT") X("EXPONENT_BIAS") X("EXP_EVEN_PART") X("EXP_OVERFLOW") \
    X("EXP_SLOPE") X("EXP_UNDERFLOW") X("F32_EXP") X("F32_EXPONENT") X("F32_SIGN") \
    X("FAST_BOTH") X("FAST_COTH") X("FAST_DECAY") X("FAST_DECAY_ROOT") X("FAST_GELU_SLOPE") \
    X("FAST_GELU_SLOPE_ROOT") X("FAST_NORMAL_TAIL") X("FAST_NORMAL_TAIL_ROOT") X("FAST_SLOPE") \
    X("FAST_TIER") X("FAST_VALUE") X("FEW_REGISTERS") X("FIRST_OF") X("FIRST_PASS") \
    X("FIRST_PLACE") X("FMA_ROUNDS_TWICE") X("FROM_BITS") X("FROM_OUTPUT") X("FUNCTIONS") \
    X("FUNCTIONS_OF") X("FUSED") X("FUSED_TANH_BOTTOM") X("FUSED_TANH_LIMIT") \
    X("FUSED_TANH_LINEAR") X("FUSED_TANH_TOP") X("GELU_CUBIC") X("GELU_CUBIC_LOG2") \
    X("GELU_ERF_PASSES") X("GELU_ERF_SLOPE") X("GELU_ERF_SLOPE_BASE") X("GELU_ERF_SLOPE_CELLS") \
    X("GELU_ERF_SLOPE_LIMIT") X("GELU_ERF_SLOPE_ZERO") X("GELU_ERF_TAIL") \
    X("GELU_ERF_TAIL_BASE") X("GELU_ERF_TAIL_CELLS") X("GELU_ERF_TAIL_LIMIT") X("GELU_LINEAR") \
    X("GELU_SLOPE_BOTTOM") X("GELU_SLOPE_TOP") X("GELU_SLOPE_ZERO") X("GELU_TANH_HIGH") \
    X("GELU_TANH_LOW") X("GELU_TANH_SLOPE") X("GELU_TANH_SLOPE_CELLS") \
    X("GELU_TANH_SLOPE_LIMIT") X("GELU_TANH_SLOPE_ZERO") X("GELU_TANH_STRAIGHT") \
    X("GELU_TANH_TAIL") X("GELU_TANH_TAIL_CELLS") X("GELU_TANH_TAIL_LIMIT") X("GRADIENT") \
    X("GROWTH") X("GUARDED_DECAY") X("HALF") X("HALF_POWERS") X("HAS_BRIEF_LOGISTIC") \
    X("HAS_ENDS") X("HAS_GNU_EXTENSIONS") X("HAS_LOOKUPS") X("HAS_MASKED_MOVES") \
    X("HAS_NAN_TEST") X("HAS_PAIRS") X("HAS_PAIRWISE") X("HAS_PERMUTES") X("HAS_PLACES") \
    X("HAS_SIGNED_MINIMUM") X("HAS_SLOW_CROSSINGS") X("HEADROOM") X("HIDE_FROM_CLANG") \
    X("INLINE") X("IN_USERS_CODE") X("IS_PLAIN_C") X("LANES") \
    X("LANES_ACTIVATIONS_ACTIVATION_H") X("LANES_ACTIVATIONS_ALL_H") \
    X("LANES_ACTIVATIONS_CELU_H") X("LANES_ACTIVATIONS_CLIP_H") X("LANES_ACTIVATIONS_ELU_H") \
    X("LANES_ACTIVATIONS_EXP_H") X("LANES_ACTIVATIONS_GELU_ERF_H") \
    X("LANES_ACTIVATIONS_GELU_TANH_H") X("LANES_ACTIVATIONS_HARDSHRINK_H") \
    X("LANES_ACTIVATIONS_HARDSIGMOID_H") X("LANES_ACTIVATIONS_HARDSWISH_H") \
    X("LANES_ACTIVATIONS_IDENTITY_H") X("LANES_ACTIVATIONS_LEAKY_RELU_H") \
    X("LANES_ACTIVATIONS_LOG_SIGMOID_H") X("LANES_ACTIVATIONS_MISH_H") \
    X("LANES_ACTIVATIONS_RELU2_H") X("LANES_ACTIVATIONS_RELU_H") \
    X("LANES_ACTIVATIONS_SCALED_TANH_H") X("LANES_ACTIVATIONS_SELU_H") \
    X("LANES_ACTIVATIONS_SIGMOID_H") X("LANES_ACTIVATIONS_SILU_H") \
    X("LANES_ACTIVATIONS_SOFTPLUS_H") X("LANES_ACTIVATIONS_SOFTSHRINK_H") \
    X("LANES_ACTIVATIONS_SOFTSIGN_H") X("LANES_ACTIVATIONS_SQRT_SOFTPLUS_H") \
    X("LANES_ACTIVATIONS_SWISH_H") X("LANES_ACTIVATIONS_TANH_H") \
    X("LANES_ACTIVATIONS_THRESHOLDED_RELU_H") X("LANES_ACTIVATIONS_XIELU_H") \
    X("LANES_ACTIVATION_LIST_H") X("LANES_ATTRIBUTES_H") X("LANES_MATH_BUMP_H") \
    X("LANES_MATH_COEFFICIENTS_BF16_H") X("LANES_MATH_COEFFICIENTS_CELLS_BF16_H") \
    X("LANES_MATH_COEFFICIENTS_CELLS_EXP_H") X("LANES_MATH_COEFFICIENTS_CELLS_F16_H") \
    X("LANES_MATH_COEFFICIENTS_CELLS_F32_FAST_H") X("LANES_MATH_COEFFICIENTS_CELLS_F32_H") \
    X("LANES_MATH_COEFFICIENTS_F16_H") X("LANES_MATH_COEFFICIENTS_F32_FAST_H") \
    X("LANES_MATH_COEFFICIENTS_F32_H") X("LANES_MATH_COEFFICIENTS_F64_H") \
    X("LANES_MATH_COEFFICIENTS_ROOTS_BF16_H") X("LANES_MATH_COEFFICIENTS_ROOTS_F16_H") \
    X("LANES_MATH_CURVES_H") X("LANES_MATH_EXP_BY_BITS_H") X("LANES_MATH_EXP_BY_HALVES_H") \
    X("LANES_MATH_EXP_BY_LOOKUP_H") X("LANES_MATH_EXP_H") X("LANES_MATH_LOGISTIC_BY_LOOKUP_H") \
    X("LANES_MATH_LOGISTIC_BY_RATIO_H") X("LANES_MATH_LOGISTIC_H") X("LANES_MATH_PIECEWISE_H") \
    X("LANES_MATH_POLYNOMIAL_H") X("LANES_SIMD_AVX2_H") X("LANES_SIMD_AVX512_H") \
    X("LANES_SIMD_BUNDLE_H") X("LANES_SIMD_ELEMENT_H") X("LANES_SIMD_LOOKUPS_H") \
    X("LANES_SIMD_NEON_H") X("LANES_SIMD_OPERATORS_H") X("LANES_SIMD_PARTIAL_H") \
    X("LANES_SIMD_PORTABLE_H") X("LANES_SIMD_REGISTERS_H") X("LANES_SIMD_SCALAR_H") \
    X("LANES_SIMD_X86_H") X("LAST_PLACE") X("LIBM") X("LN2") X("LN2_HIGH") X("LN2_LOW") \
    X("LOG1P") X("LOGISTIC_RISE") X("LOGISTIC_RISE_CELLS") X("LOGISTIC_RISE_LIMIT") \
    X("LOGISTIC_SLOPE") X("LOGISTIC_SLOPE_CELLS") X("LOGISTIC_SLOPE_LIMIT") X("LOGISTIC_ZERO") \
    X("LOG_GELU_ERF_SLOPE") X("LOG_GELU_ERF_SLOPE_CELLS") X("LOG_GELU_ERF_SLOPE_LIMIT") \
    X("LOG_GELU_ERF_TAIL") X("LOG_GELU_ERF_TAIL_CELLS") X("LOG_GELU_ERF_TAIL_LIMIT") \
    X("LOG_GELU_TANH_SLOPE") X("LOG_GELU_TANH_SLOPE_CELLS") X("LOG_GELU_TANH_SLOPE_LIMIT") \
    X("LONG_POLYNOMIAL") X("MAKE") X("MANTISSA_BITS") X("MASK_OP") X("MAYBE_UNUSED") \
    X("MISH_HIGH") X("MISH_LOW") X("NARROWS") X("NARROWS_TWO_AT_ONCE") X("NORMAL_ROOT") \
    X("NORMAL_ROOT_LIMIT") X("NORMAL_TAIL_BOTTOM") X("NORMAL_TAIL_FIRST") X("NORMAL_TAIL_LIMIT") \
    X("NORMAL_TAIL_SLOPE") X("NORMAL_TAIL_TOP") X("ONE_MORE_TERM") X("ON_AVX2") X("ON_AVX512") \
    X("ON_NEON") X("ON_ONE") X("ON_PORTABLE") X("ON_THREE") X("ON_TWO") X("OP") X("PACED") \
    X("PASSED_0") X("PASSED_1") X("PASSED_2") X("PASTE") X("PASTE_NOW") X("PLACE_CUBIC") \
    X("PLACE_CUBIC_LOG2") X("POLYNOMIAL") X("POWERS") X("PRAGMA") X("PUBLIC") X("QUIETLY") \
    X("RAISED_POWERS") X("RARELY") X("REAL_INFINITY") X("REAL_MAX") X("REAL_MIN") X("REAL_NAN") \
    X("REGS") X("REMAINDER_BY") X("REPEATED") X("ROLLED") X("ROUGH_EXP_DRIFTS") \
    X("ROUGH_FAR_OUT") X("ROUNDED_0") X("ROUNDED_1") X("ROUNDED_2") X("SCALED_POLYNOMIAL") \
    X("SECOND_PASS") X("SELU_CONSTANTS") X("SILU_SLOPE") X("SILU_SLOPE_CELLS") \
    X("SILU_SLOPE_LIMIT") X("SILU_TAIL") X("SILU_TAIL_CELLS") X("SILU_TAIL_LIMIT") X("SIZE_FOR") \
    X("SIZE_OR_LIMIT_FOR") X("SOFTPLUS_BUMP") X("SQRT_SOFTPLUS_KNEE") X("TABLE") X("TAKES_0") \
    X("TAKES_1") X("TAKES_2") X("TANH_BOTTOM") X("TANH_CURVE") X("TANH_CURVE_CELLS") \
    X("TANH_CURVE_LIMIT") X("TANH_LIMIT") X("TANH_TOP") X("TERNARY") X("TO_BITS") \
    X("TO_INTEGERS") X("TO_THIRTY_SECONDS") X("TYPE_16_BIT") X("TYPE_BF16") X("TYPE_F16") \
    X("TYPE_F64") X("UNARY") X("UNIT") X("UNROLLED") X("USUALLY") X("VALUE") X("WITH_ARGUMENTS") \
    X("XIELU_KINK") X("ZERO_EXTENDED") X("as_ratio") X("below_relu") X("beyond_knee") \
    X("bits_of") X("bump_argument") X("callers_register") X("celu_from_output") \
    X("celu_gradient") X("celu_value") X("clip_gradient") X("clip_value") X("decay_ratio") \
    X("elem") X("elu_from_output") X("elu_gradient") X("elu_value") X("entry_from") \
    X("even_cell") X("even_part") X("every_other") X("exp_at") X("exp_below_overflow") \
    X("exp_care") X("exp_factors") X("exp_from_output") X("exp_gradient") X("exp_of_any") \
    X("exp_of_fitted") X("exp_of_moderate") X("exp_of_remainder") X("exp_or_zero") \
    X("exp_parts") X("exp_plus") X("exp_range") X("exp_ratio") X("exp_remainder") \
    X("exp_rounder") X("exp_value") X("exp_with_guard") X("expm1_of_negative") \
    X("exponential_linear") X("exponential_linear_gradient") X("factors_at") X("fine_logistic") \
    X("fine_silu_slope") X("finish_streaming") X("from_first_place") X("from_knee") \
    X("from_words") X("gelu_cubic_rate") X("gelu_erf_first") X("gelu_erf_gradient") \
    X("gelu_erf_second") X("gelu_erf_value") X("gelu_tanh_gradient") X("gelu_tanh_odds") \
    X("gelu_tanh_value") X("growing_cell") X("hardshrink_gradient") X("hardshrink_value") \
    X("hardsigmoid_gradient") X("hardsigmoid_value") X("hardswish_gradient") \
    X("hardswish_value") X("high_half") X("horner") X("hyperbolic_tangent") \
    X("identity_gradient") X("identity_value") X("in_step") X("in_two_chains") X("is_positive") \
    X("lane_order") X("leaky") X("leaky_relu_gradient") X("leaky_relu_value") X("leaky_slope") \
    X("leave_vector_code") X("load_half") X("load_two_quads") X("log_sigmoid_first") \
    X("log_sigmoid_gradient") X("log_sigmoid_second") X("log_sigmoid_value") X("logistic") \
    X("logistic_at_half_odds") X("logistic_slope") X("logistic_tail") X("logistic_within") \
    X("lookup_parts") X("low_half") X("lowest_exponent") X("made_finite") X("mirror_slope") \
    X("mish_gradient") X("mish_value") X("narrowed") X("normal_tail_size") X("on_cells") \
    X("one_over_one_plus") X("one_over_one_plus_exp") X("over_one_plus") X("parameters") \
    X("parameters_from") X("place_of") X("place_of_decay") X("place_of_one") X("place_rate") \
    X("positive_part") X("power_of") X("r_abs") X("r_add") X("r_addend") X("r_any_is_nan") \
    X("r_at_least") X("r_at_most") X("r_bits") X("r_combine_pairs") X("r_div") X("r_div_coarse") \
    X("r_even_in_halves") X("r_even_lanes") X("r_exponent_from_bits") \
    X("r_exponent_from_upper_half") X("r_exponent_of") X("r_first_lane") X("r_fma") \
    X("r_fma_exact") X("r_fma_quietly") X("r_fma_where") X("r_fms") X("r_fnma") X("r_fold") \
    X("r_from_bits") X("r_high_bits") X("r_high_halves") X("r_is_nan") X("r_keep_where") \
    X("r_kept_wide") X("r_lane_order") X("r_leading") X("r_less") X("r_less_equal") X("r_load") \
    X("r_load_ends") X("r_load_pair") X("r_load_part") X("r_load_quads") X("r_load_reals") \
    X("r_load_reals_part") X("r_log1p") X("r_lookup") X("r_low_halves") X("r_max_of_lanes") \
    X("r_mul") X("r_narrow") X("r_not_below") X("r_odd_in_halves") X("r_odd_lanes") \
    X("r_opaque") X("r_permute") X("r_rounded") X("r_rounded_product") X("r_row") X("r_scale") \
    X("r_scale_from") X("r_scale_where") X("r_select") X("r_select_by_sign") X("r_set") \
    X("r_signed_minimum") X("r_size_at_most") X("r_sqrt") X("r_store") X("r_store_ends") \
    X("r_store_pair") X("r_store_part") X("r_store_quads") X("r_store_reals") \
    X("r_store_reals_part") X("r_store_repeated") X("r_store_two") X("r_stream") X("r_sub") \
    X("r_sum_of_lanes") X("r_times_sign") X("r_upper_half_less_one") X("r_widen") X("r_within") \
    X("r_zero_where") X("r_zip_high") X("r_zip_low") X("read_ends") X("read_short_word") \
    X("read_words") X("real") X("real_bits") X("real_of") X("reg") X("reg_mask") X("reloads") \
    X("relu2_gradient") X("relu2_value") X("relu_gradient") X("relu_value") X("rounded_to_n") \
    X("scaled_decay") X("scaled_tanh_gradient") X("scaled_tanh_value") X("self_gated_slope") \
    X("selu_from_output") X("selu_gradient") X("selu_value") X("share_of") \
    X("sigmoid_from_output") X("sigmoid_gradient") X("sigmoid_value") X("signed_bits") \
    X("silu_gradient") X("silu_value") X("slope_through_zero") X("softplus_first") \
    X("softplus_gradient") X("softplus_second") X("softplus_value") X("softshrink_gradient") \
    X("softshrink_value") X("softsign_gradient") X("softsign_value") X("split_exp") \
    X("split_exp2_of_product") X("split_for_lookup") X("split_product_for_lookup") \
    X("sqrt_softplus_first") X("sqrt_softplus_gradient") X("sqrt_softplus_second") \
    X("sqrt_softplus_value") X("squared_times") X("store_half") X("store_two_quads") \
    X("swish_gradient") X("swish_value") X("takes_a_line") X("tanh_from_output") \
    X("tanh_gradient") X("tanh_ratio") X("tanh_value") X("thresholded_relu_gradient") \
    X("thresholded_relu_value") X("times_logistic") X("to_words") X("two_words") X("unless_nan") \
    X("unscaled_exp") X("unswapped") X("v_abs") X("v_add") X("v_addend") X("v_at_least") \
    X("v_at_most") X("v_clamp") X("v_div") X("v_div_for_type") X("v_exponent_from_bits") \
    X("v_fma") X("v_fma_exact") X("v_fma_for_bound") X("v_fma_quietly") X("v_fms") X("v_fnma") \
    X("v_high_bits") X("v_is_nan") X("v_keep_where") X("v_less") X("v_less_equal") X("v_log1p") \
    X("v_lookup") X("v_mul") X("v_negative_from") X("v_repeat") X("v_scale") X("v_scale_from") \
    X("v_select") X("v_select_by_sign") X("v_set") X("v_size_at_most") X("v_splat") X("v_sqrt") \
    X("v_sub") X("v_times_sign") X("v_up_to_positive") X("v_within") X("v_zero_where") X("vec") \
    X("vec_mask") X("widened") X("with_bump") X("write_ends") X("write_short_word") \
    X("write_words") X("xielu_gradient") X("xielu_value")
SIMDACT_NAMES(SIMDACT_SAVE)
#undef ACTIVATIONS
#undef APPLY
#undef ARGUMENTS_ALONE
#undef AS_COMPUTE_TYPE
#undef AS_DOUBLES
#undef AS_MASK
#undef ATANH
#undef BF16_HALF_ULP
#undef BIASED
#undef BINARY
#undef BRIEF_LOGISTIC_ZERO
#undef BUMP
#undef BUMP_CELLS
#undef BUMP_LIMIT
#undef BUMP_PASSES
#undef BUNDLE
#undef CELLS
#undef CHEAP
#undef COMPARE
#undef COMPARISON
#undef COTH
#undef COTH_FOR_TIER
#undef COUNT_OF
#undef DECLARED_0
#undef DECLARED_1
#undef DECLARED_2
#undef DEEP_DECAY
#undef EACH
#undef ELU_BOTTOM
#undef ELU_LIMIT
#undef ELU_TOP
#undef EXACT_FAR_OUT
#undef EXP
#undef EXPM1
#undef EXPM1_CURVE
#undef EXPM1_CURVE_CELLS
#undef EXPM1_CURVE_LIMIT
#undef EXPONENT_BIAS
#undef EXP_EVEN_PART
#undef EXP_OVERFLOW
#undef EXP_SLOPE
#undef EXP_UNDERFLOW
#undef F32_EXP
#undef F32_EXPONENT
#undef F32_SIGN
#undef FAST_BOTH
#undef FAST_COTH
#undef FAST_DECAY
#undef FAST_DECAY_ROOT
#undef FAST_GELU_SLOPE
#undef FAST_GELU_SLOPE_ROOT
#undef FAST_NORMAL_TAIL
#undef FAST_NORMAL_TAIL_ROOT
#undef FAST_SLOPE
#undef FAST_TIER
#undef FAST_VALUE
#undef FEW_REGISTERS
#undef FIRST_OF
#undef FIRST_PASS
#undef FIRST_PLACE
#undef FMA_ROUNDS_TWICE
#undef FROM_BITS
#undef FROM_OUTPUT
#undef FUNCTIONS
#undef FUNCTIONS_OF
#undef FUSED
#undef FUSED_TANH_BOTTOM
#undef FUSED_TANH_LIMIT
#undef FUSED_TANH_LINEAR
#undef FUSED_TANH_TOP
#undef GELU_CUBIC
#undef GELU_CUBIC_LOG2
#undef GELU_ERF_PASSES
#undef GELU_ERF_SLOPE
#undef GELU_ERF_SLOPE_BASE
#undef GELU_ERF_SLOPE_CELLS
#undef GELU_ERF_SLOPE_LIMIT
#undef GELU_ERF_SLOPE_ZERO
#undef GELU_ERF_TAIL
#undef GELU_ERF_TAIL_BASE
#undef GELU_ERF_TAIL_CELLS
#undef GELU_ERF_TAIL_LIMIT
#undef GELU_LINEAR
#undef GELU_SLOPE_BOTTOM
#undef GELU_SLOPE_TOP
#undef GELU_SLOPE_ZERO
#undef GELU_TANH_HIGH
#undef GELU_TANH_LOW
#undef GELU_TANH_SLOPE
#undef GELU_TANH_SLOPE_CELLS
#undef GELU_TANH_SLOPE_LIMIT
#undef GELU_TANH_SLOPE_ZERO
#undef GELU_TANH_STRAIGHT
#undef GELU_TANH_TAIL
#undef GELU_TANH_TAIL_CELLS
#undef GELU_TANH_TAIL_LIMIT
#undef GRADIENT
#undef GROWTH
#undef GUARDED_DECAY
#undef HALF
#undef HALF_POWERS
#undef HAS_BRIEF_LOGISTIC
#undef HAS_ENDS
#undef HAS_GNU_EXTENSIONS
#undef HAS_LOOKUPS
#undef HAS_MASKED_MOVES
#undef HAS_NAN_TEST
#undef HAS_PAIRS
#undef HAS_PAIRWISE
#undef HAS_PERMUTES
#undef HAS_PLACES
#undef HAS_SIGNED_MINIMUM
#undef HAS_SLOW_CROSSINGS
#undef HEADROOM
#undef HIDE_FROM_CLANG
#undef INLINE
#undef IN_USERS_CODE
#undef IS_PLAIN_C
#undef LANES
#undef LANES_ACTIVATIONS_ACTIVATION_H
#undef LANES_ACTIVATIONS_ALL_H
#undef LANES_ACTIVATIONS_CELU_H
#undef LANES_ACTIVATIONS_CLIP_H
#undef LANES_ACTIVATIONS_ELU_H
#undef LANES_ACTIVATIONS_EXP_H
#undef LANES_ACTIVATIONS_GELU_ERF_H
#undef LANES_ACTIVATIONS_GELU_TANH_H
#undef LANES_ACTIVATIONS_HARDSHRINK_H
#undef LANES_ACTIVATIONS_HARDSIGMOID_H
#undef LANES_ACTIVATIONS_HARDSWISH_H
#undef LANES_ACTIVATIONS_IDENTITY_H
#undef LANES_ACTIVATIONS_LEAKY_RELU_H
#undef LANES_ACTIVATIONS_LOG_SIGMOID_H
#undef LANES_ACTIVATIONS_MISH_H
#undef LANES_ACTIVATIONS_RELU2_H
#undef LANES_ACTIVATIONS_RELU_H
#undef LANES_ACTIVATIONS_SCALED_TANH_H
#undef LANES_ACTIVATIONS_SELU_H
#undef LANES_ACTIVATIONS_SIGMOID_H
#undef LANES_ACTIVATIONS_SILU_H
#undef LANES_ACTIVATIONS_SOFTPLUS_H
#undef LANES_ACTIVATIONS_SOFTSHRINK_H
#undef LANES_ACTIVATIONS_SOFTSIGN_H
#undef LANES_ACTIVATIONS_SQRT_SOFTPLUS_H
#undef LANES_ACTIVATIONS_SWISH_H
#undef LANES_ACTIVATIONS_TANH_H
#undef LANES_ACTIVATIONS_THRESHOLDED_RELU_H
#undef LANES_ACTIVATIONS_XIELU_H
#undef LANES_ACTIVATION_LIST_H
#undef LANES_ATTRIBUTES_H
#undef LANES_MATH_BUMP_H
#undef LANES_MATH_COEFFICIENTS_BF16_H
#undef LANES_MATH_COEFFICIENTS_CELLS_BF16_H
#undef LANES_MATH_COEFFICIENTS_CELLS_EXP_H
#undef LANES_MATH_COEFFICIENTS_CELLS_F16_H
#undef LANES_MATH_COEFFICIENTS_CELLS_F32_FAST_H
#undef LANES_MATH_COEFFICIENTS_CELLS_F32_H
#undef LANES_MATH_COEFFICIENTS_F16_H
#undef LANES_MATH_COEFFICIENTS_F32_FAST_H
#undef LANES_MATH_COEFFICIENTS_F32_H
#undef LANES_MATH_COEFFICIENTS_F64_H
#undef LANES_MATH_COEFFICIENTS_ROOTS_BF16_H
#undef LANES_MATH_COEFFICIENTS_ROOTS_F16_H
#undef LANES_MATH_CURVES_H
#undef LANES_MATH_EXP_BY_BITS_H
#undef LANES_MATH_EXP_BY_HALVES_H
#undef LANES_MATH_EXP_BY_LOOKUP_H
#undef LANES_MATH_EXP_H
#undef LANES_MATH_LOGISTIC_BY_LOOKUP_H
#undef LANES_MATH_LOGISTIC_BY_RATIO_H
#undef LANES_MATH_LOGISTIC_H
#undef LANES_MATH_PIECEWISE_H
#undef LANES_MATH_POLYNOMIAL_H
#undef LANES_SIMD_AVX2_H
#undef LANES_SIMD_AVX512_H
#undef LANES_SIMD_BUNDLE_H
#undef LANES_SIMD_ELEMENT_H
#undef LANES_SIMD_LOOKUPS_H
#undef LANES_SIMD_NEON_H
#undef LANES_SIMD_OPERATORS_H
#undef LANES_SIMD_PARTIAL_H
#undef LANES_SIMD_PORTABLE_H
#undef LANES_SIMD_REGISTERS_H
#undef LANES_SIMD_SCALAR_H
#undef LANES_SIMD_X86_H
#undef LAST_PLACE
#undef LIBM
#undef LN2
#undef LN2_HIGH
#undef LN2_LOW
#undef LOG1P
#undef LOGISTIC_RISE
#undef LOGISTIC_RISE_CELLS
#undef LOGISTIC_RISE_LIMIT
#undef LOGISTIC_SLOPE
#undef LOGISTIC_SLOPE_CELLS
#undef LOGISTIC_SLOPE_LIMIT
#undef LOGISTIC_ZERO
#undef LOG_GELU_ERF_SLOPE
#undef LOG_GELU_ERF_SLOPE_CELLS
#undef LOG_GELU_ERF_SLOPE_LIMIT
#undef LOG_GELU_ERF_TAIL
#undef LOG_GELU_ERF_TAIL_CELLS
#undef LOG_GELU_ERF_TAIL_LIMIT
#undef LOG_GELU_TANH_SLOPE
#undef LOG_GELU_TANH_SLOPE_CELLS
#undef LOG_GELU_TANH_SLOPE_LIMIT
#undef LONG_POLYNOMIAL
#undef MAKE
#undef MANTISSA_BITS
#undef MASK_OP
#undef MAYBE_UNUSED
#undef MISH_HIGH
#undef MISH_LOW
#undef NARROWS
#undef NARROWS_TWO_AT_ONCE
#undef NORMAL_ROOT
#undef NORMAL_ROOT_LIMIT
#undef NORMAL_TAIL_BOTTOM
#undef NORMAL_TAIL_FIRST
#undef NORMAL_TAIL_LIMIT
#undef NORMAL_TAIL_SLOPE
#undef NORMAL_TAIL_TOP
#undef ONE_MORE_TERM
#undef ON_AVX2
#undef ON_AVX512
#undef ON_NEON
#undef ON_ONE
#undef ON_PORTABLE
#undef ON_THREE
#undef ON_TWO
#undef OP
#undef PACED
#undef PASSED_0
#undef PASSED_1
#undef PASSED_2
#undef PASTE
#undef PASTE_NOW
#undef PLACE_CUBIC
#undef PLACE_CUBIC_LOG2
#undef POLYNOMIAL
#undef POWERS
#undef PRAGMA
#undef PUBLIC
#undef QUIETLY
#undef RAISED_POWERS
#undef RARELY
#undef REAL_INFINITY
#undef REAL_MAX
#undef REAL_MIN
#undef REAL_NAN
#undef REGS
#undef REMAINDER_BY
#undef REPEATED
#undef ROLLED
#undef ROUGH_EXP_DRIFTS
#undef ROUGH_FAR_OUT
#undef ROUNDED_0
#undef ROUNDED_1
#undef ROUNDED_2
#undef SCALED_POLYNOMIAL
#undef SECOND_PASS
#undef SELU_CONSTANTS
#undef SILU_SLOPE
#undef SILU_SLOPE_CELLS
#undef SILU_SLOPE_LIMIT
#undef SILU_TAIL
#undef SILU_TAIL_CELLS
#undef SILU_TAIL_LIMIT
#undef SIZE_FOR
#undef SIZE_OR_LIMIT_FOR
#undef SOFTPLUS_BUMP
#undef SQRT_SOFTPLUS_KNEE
#undef TABLE
#undef TAKES_0
#undef TAKES_1
#undef TAKES_2
#undef TANH_BOTTOM
#undef TANH_CURVE
#undef TANH_CURVE_CELLS
#undef TANH_CURVE_LIMIT
#undef TANH_LIMIT
#undef TANH_TOP
#undef TERNARY
#undef TO_BITS
#undef TO_INTEGERS
#undef TO_THIRTY_SECONDS
#undef TYPE_16_BIT
#undef TYPE_BF16
#undef TYPE_F16
#undef TYPE_F64
#undef UNARY
#undef UNIT
#undef UNROLLED
#undef USUALLY
#undef VALUE
#undef WITH_ARGUMENTS
#undef XIELU_KINK
#undef ZERO_EXTENDED
#undef as_ratio
#undef below_relu
#undef beyond_knee
#undef bits_of
#undef bump_argument
#undef callers_register
#undef celu_from_output
#undef celu_gradient
#undef celu_value
#undef clip_gradient
#undef clip_value
#undef decay_ratio
#undef elem
#undef elu_from_output
#undef elu_gradient
#undef elu_value
#undef entry_from
#undef even_cell
#undef even_part
#undef every_other
#undef exp_at
#undef exp_below_overflow
#undef exp_care
#undef exp_factors
#undef exp_from_output
#undef exp_gradient
#undef exp_of_any
#undef exp_of_fitted
#undef exp_of_moderate
#undef exp_of_remainder
#undef exp_or_zero
#undef exp_parts
#undef exp_plus
#undef exp_range
#undef exp_ratio
#undef exp_remainder
#undef exp_rounder
#undef exp_value
#undef exp_with_guard
#undef expm1_of_negative
#undef exponential_linear
#undef exponential_linear_gradient
#undef factors_at
#undef fine_logistic
#undef fine_silu_slope
#undef finish_streaming
#undef from_first_place
#undef from_knee
#undef from_words
#undef gelu_cubic_rate
#undef gelu_erf_first
#undef gelu_erf_gradient
#undef gelu_erf_second
#undef gelu_erf_value
#undef gelu_tanh_gradient
#undef gelu_tanh_odds
#undef gelu_tanh_value
#undef growing_cell
#undef hardshrink_gradient
#undef hardshrink_value
#undef hardsigmoid_gradient
#undef hardsigmoid_value
#undef hardswish_gradient
#undef hardswish_value
#undef high_half
#undef horner
#undef hyperbolic_tangent
#undef identity_gradient
#undef identity_value
#undef in_step
#undef in_two_chains
#undef is_positive
#undef lane_order
#undef leaky
#undef leaky_relu_gradient
#undef leaky_relu_value
#undef leaky_slope
#undef leave_vector_code
#undef load_half
#undef load_two_quads
#undef log_sigmoid_first
#undef log_sigmoid_gradient
#undef log_sigmoid_second
#undef log_sigmoid_value
#undef logistic
#undef logistic_at_half_odds
#undef logistic_slope
#undef logistic_tail
#undef logistic_within
#undef lookup_parts
#undef low_half
#undef lowest_exponent
#undef made_finite
#undef mirror_slope
#undef mish_gradient
#undef mish_value
#undef narrowed
#undef normal_tail_size
#undef on_cells
#undef one_over_one_plus
#undef one_over_one_plus_exp
#undef over_one_plus
#undef parameters
#undef parameters_from
#undef place_of
#undef place_of_decay
#undef place_of_one
#undef place_rate
#undef positive_part
#undef power_of
#undef r_abs
#undef r_add
#undef r_addend
#undef r_any_is_nan
#undef r_at_least
#undef r_at_most
#undef r_bits
#undef r_combine_pairs
#undef r_div
#undef r_div_coarse
#undef r_even_in_halves
#undef r_even_lanes
#undef r_exponent_from_bits
#undef r_exponent_from_upper_half
#undef r_exponent_of
#undef r_first_lane
#undef r_fma
#undef r_fma_exact
#undef r_fma_quietly
#undef r_fma_where
#undef r_fms
#undef r_fnma
#undef r_fold
#undef r_from_bits
#undef r_high_bits
#undef r_high_halves
#undef r_is_nan
#undef r_keep_where
#undef r_kept_wide
#undef r_lane_order
#undef r_leading
#undef r_less
#undef r_less_equal
#undef r_load
#undef r_load_ends
#undef r_load_pair
#undef r_load_part
#undef r_load_quads
#undef r_load_reals
#undef r_load_reals_part
#undef r_log1p
#undef r_lookup
#undef r_low_halves
#undef r_max_of_lanes
#undef r_mul
#undef r_narrow
#undef r_not_below
#undef r_odd_in_halves
#undef r_odd_lanes
#undef r_opaque
#undef r_permute
#undef r_rounded
#undef r_rounded_product
#undef r_row
#undef r_scale
#undef r_scale_from
#undef r_scale_where
#undef r_select
#undef r_select_by_sign
#undef r_set
#undef r_signed_minimum
#undef r_size_at_most
#undef r_sqrt
#undef r_store
#undef r_store_ends
#undef r_store_pair
#undef r_store_part
#undef r_store_quads
#undef r_store_reals
#undef r_store_reals_part
#undef r_store_repeated
#undef r_store_two
#undef r_stream
#undef r_sub
#undef r_sum_of_lanes
#undef r_times_sign
#undef r_upper_half_less_one
#undef r_widen
#undef r_within
#undef r_zero_where
#undef r_zip_high
#undef r_zip_low
#undef read_ends
#undef read_short_word
#undef read_words
#undef real
#undef real_bits
#undef real_of
#undef reg
#undef reg_mask
#undef reloads
#undef relu2_gradient
#undef relu2_value
#undef relu_gradient
#undef relu_value
#undef rounded_to_n
#undef scaled_decay
#undef scaled_tanh_gradient
#undef scaled_tanh_value
#undef self_gated_slope
#undef selu_from_output
#undef selu_gradient
#undef selu_value
#undef share_of
#undef sigmoid_from_output
#undef sigmoid_gradient
#undef sigmoid_value
#undef signed_bits
#undef silu_gradient
#undef silu_value
#undef slope_through_zero
#undef softplus_first
#undef softplus_gradient
#undef softplus_second
#undef softplus_value
#undef softshrink_gradient
#undef softshrink_value
#undef softsign_gradient
#undef softsign_value
#undef split_exp
#undef split_exp2_of_product
#undef split_for_lookup
#undef split_product_for_lookup
#undef sqrt_softplus_first
#undef sqrt_softplus_gradient
#undef sqrt_softplus_second
#undef sqrt_softplus_value
#undef squared_times
#undef store_half
#undef store_two_quads
#undef swish_gradient
#undef swish_value
#undef takes_a_line
#undef tanh_from_output
#undef tanh_gradient
#undef tanh_ratio
#undef tanh_value
#undef thresholded_relu_gradient
#undef thresholded_relu_value
#undef times_logistic
#undef to_words
#undef two_words
#undef unless_nan
#undef unscaled_exp
#undef unswapped
#undef v_abs
#undef v_add
#undef v_addend
#undef v_at_least
#undef v_at_most
#undef v_clamp
#undef v_div
#undef v_div_for_type
#undef v_exponent_from_bits
#undef v_fma
#undef v_fma_exact
#undef v_fma_for_bound
#undef v_fma_quietly
#undef v_fms
#undef v_fnma
#undef v_high_bits
#undef v_is_nan
#undef v_keep_where
#undef v_less
#undef v_less_equal
#undef v_log1p
#undef v_lookup
#undef v_mul
#undef v_negative_from
#undef v_repeat
#undef v_scale
#undef v_scale_from
#undef v_select
#undef v_select_by_sign
#undef v_set
#undef v_size_at_most
#undef v_splat
#undef v_sqrt
#undef v_sub
#undef v_times_sign
#undef v_up_to_positive
#undef v_within
#undef v_zero_where
#undef vec
#undef vec_mask
#undef widened
#undef with_bump
#undef write_ends
#undef write_short_word
#undef write_words
#undef xielu_gradient
#undef xielu_value
#define AS_COMPUTE_TYPE SIMDACT_OWN(AS_COMPUTE_TYPE)
#define ATANH SIMDACT_OWN(ATANH)
#define BUMP_CELLS SIMDACT_OWN(BUMP_CELLS)
#define COTH SIMDACT_OWN(COTH)
#define ELU_BOTTOM SIMDACT_OWN(ELU_BOTTOM)
#define ELU_TOP SIMDACT_OWN(ELU_TOP)
#define EXACT_FAR_OUT SIMDACT_OWN(EXACT_FAR_OUT)
#define EXP SIMDACT_OWN(EXP)
#define EXPM1 SIMDACT_OWN(EXPM1)
#define EXPM1_CURVE_CELLS SIMDACT_OWN(EXPM1_CURVE_CELLS)
#define F32_EXP SIMDACT_OWN(F32_EXP)
#define FAST_COTH SIMDACT_OWN(FAST_COTH)
#define FAST_DECAY SIMDACT_OWN(FAST_DECAY)
#define FAST_GELU_SLOPE SIMDACT_OWN(FAST_GELU_SLOPE)
#define FAST_NORMAL_TAIL SIMDACT_OWN(FAST_NORMAL_TAIL)
#define FUSED_TANH_BOTTOM SIMDACT_OWN(FUSED_TANH_BOTTOM)
#define FUSED_TANH_TOP SIMDACT_OWN(FUSED_TANH_TOP)
#define GELU_ERF_SLOPE_BASE SIMDACT_OWN(GELU_ERF_SLOPE_BASE)
#define GELU_ERF_SLOPE_CELLS SIMDACT_OWN(GELU_ERF_SLOPE_CELLS)
#define GELU_ERF_TAIL_BASE SIMDACT_OWN(GELU_ERF_TAIL_BASE)
#define GELU_ERF_TAIL_CELLS SIMDACT_OWN(GELU_ERF_TAIL_CELLS)
#define GELU_SLOPE_BOTTOM SIMDACT_OWN(GELU_SLOPE_BOTTOM)
#define GELU_SLOPE_TOP SIMDACT_OWN(GELU_SLOPE_TOP)
#define GELU_TANH_SLOPE_CELLS SIMDACT_OWN(GELU_TANH_SLOPE_CELLS)
#define GELU_TANH_TAIL_CELLS SIMDACT_OWN(GELU_TANH_TAIL_CELLS)
#define HALF_POWERS SIMDACT_OWN(HALF_POWERS)
#define LOG1P SIMDACT_OWN(LOG1P)
#define LOGISTIC_RISE_CELLS SIMDACT_OWN(LOGISTIC_RISE_CELLS)
#define LOGISTIC_SLOPE_CELLS SIMDACT_OWN(LOGISTIC_SLOPE_CELLS)
#define LOG_GELU_ERF_SLOPE_CELLS SIMDACT_OWN(LOG_GELU_ERF_SLOPE_CELLS)
#define LOG_GELU_ERF_TAIL_CELLS SIMDACT_OWN(LOG_GELU_ERF_TAIL_CELLS)
#define LOG_GELU_TANH_SLOPE_CELLS SIMDACT_OWN(LOG_GELU_TANH_SLOPE_CELLS)
#define NORMAL_ROOT SIMDACT_OWN(NORMAL_ROOT)
#define NORMAL_TAIL_BOTTOM SIMDACT_OWN(NORMAL_TAIL_BOTTOM)
#define NORMAL_TAIL_TOP SIMDACT_OWN(NORMAL_TAIL_TOP)
#define ONE_MORE_TERM SIMDACT_OWN(ONE_MORE_TERM)
#define PLACE_CUBIC SIMDACT_OWN(PLACE_CUBIC)
#define POWERS SIMDACT_OWN(POWERS)
#define RAISED_POWERS SIMDACT_OWN(RAISED_POWERS)
#define ROUGH_FAR_OUT SIMDACT_OWN(ROUGH_FAR_OUT)
#define SILU_SLOPE_CELLS SIMDACT_OWN(SILU_SLOPE_CELLS)
#define SILU_TAIL_CELLS SIMDACT_OWN(SILU_TAIL_CELLS)
#define SOFTPLUS_BUMP SIMDACT_OWN(SOFTPLUS_BUMP)
#define TANH_BOTTOM SIMDACT_OWN(TANH_BOTTOM)
#define TANH_CURVE_CELLS SIMDACT_OWN(TANH_CURVE_CELLS)
#define TANH_TOP SIMDACT_OWN(TANH_TOP)
#define TO_INTEGERS SIMDACT_OWN(TO_INTEGERS)
#define TO_THIRTY_SECONDS SIMDACT_OWN(TO_THIRTY_SECONDS)
#define as_ratio SIMDACT_OWN(as_ratio)
#define below_relu SIMDACT_OWN(below_relu)
#define beyond_knee SIMDACT_OWN(beyond_knee)
#define bits_of SIMDACT_OWN(bits_of)
#define bump_argument SIMDACT_OWN(bump_argument)
#define callers_register SIMDACT_OWN(callers_register)
#define celu_from_output SIMDACT_OWN(celu_from_output)
#define celu_gradient SIMDACT_OWN(celu_gradient)
#define celu_value SIMDACT_OWN(celu_value)
#define clip_gradient SIMDACT_OWN(clip_gradient)
#define clip_value SIMDACT_OWN(clip_value)
#define decay_ratio SIMDACT_OWN(decay_ratio)
#define elem SIMDACT_OWN(elem)
#define elu_from_output SIMDACT_OWN(elu_from_output)
#define elu_gradient SIMDACT_OWN(elu_gradient)
#define elu_value SIMDACT_OWN(elu_value)
#define entry_from SIMDACT_OWN(entry_from)
#define even_cell SIMDACT_OWN(even_cell)
#define even_part SIMDACT_OWN(even_part)
#define every_other SIMDACT_OWN(every_other)
#define exp_at SIMDACT_OWN(exp_at)
#define exp_below_overflow SIMDACT_OWN(exp_below_overflow)
#define exp_care SIMDACT_OWN(exp_care)
#define exp_factors SIMDACT_OWN(exp_factors)
#define exp_from_output SIMDACT_OWN(exp_from_output)
#define exp_gradient SIMDACT_OWN(exp_gradient)
#define exp_of_any SIMDACT_OWN(exp_of_any)
#define exp_of_fitted SIMDACT_OWN(exp_of_fitted)
#define exp_of_moderate SIMDACT_OWN(exp_of_moderate)
#define exp_of_remainder SIMDACT_OWN(exp_of_remainder)
#define exp_or_zero SIMDACT_OWN(exp_or_zero)
#define exp_parts SIMDACT_OWN(exp_parts)
#define exp_plus SIMDACT_OWN(exp_plus)
#define exp_range SIMDACT_OWN(exp_range)
#define exp_ratio SIMDACT_OWN(exp_ratio)
#define exp_remainder SIMDACT_OWN(exp_remainder)
#define exp_rounder SIMDACT_OWN(exp_rounder)
#define exp_value SIMDACT_OWN(exp_value)
#define exp_with_guard SIMDACT_OWN(exp_with_guard)
#define expm1_of_negative SIMDACT_OWN(expm1_of_negative)
#define exponential_linear SIMDACT_OWN(exponential_linear)
#define exponential_linear_gradient SIMDACT_OWN(exponential_linear_gradient)
#define factors_at SIMDACT_OWN(factors_at)
#define fine_logistic SIMDACT_OWN(fine_logistic)
#define fine_silu_slope SIMDACT_OWN(fine_silu_slope)
#define finish_streaming SIMDACT_OWN(finish_streaming)
#define from_first_place SIMDACT_OWN(from_first_place)
#define from_knee SIMDACT_OWN(from_knee)
#define from_words SIMDACT_OWN(from_words)
#define gelu_cubic_rate SIMDACT_OWN(gelu_cubic_rate)
#define gelu_erf_first SIMDACT_OWN(gelu_erf_first)
#define gelu_erf_gradient SIMDACT_OWN(gelu_erf_gradient)
#define gelu_erf_second SIMDACT_OWN(gelu_erf_second)
#define gelu_erf_value SIMDACT_OWN(gelu_erf_value)
#define gelu_tanh_gradient SIMDACT_OWN(gelu_tanh_gradient)
#define gelu_tanh_odds SIMDACT_OWN(gelu_tanh_odds)
#define gelu_tanh_value SIMDACT_OWN(gelu_tanh_value)
#define growing_cell SIMDACT_OWN(growing_cell)
#define hardshrink_gradient SIMDACT_OWN(hardshrink_gradient)
#define hardshrink_value SIMDACT_OWN(hardshrink_value)
#define hardsigmoid_gradient SIMDACT_OWN(hardsigmoid_gradient)
#define hardsigmoid_value SIMDACT_OWN(hardsigmoid_value)
#define hardswish_gradient SIMDACT_OWN(hardswish_gradient)
#define hardswish_value SIMDACT_OWN(hardswish_value)
#define high_half SIMDACT_OWN(high_half)
#define horner SIMDACT_OWN(horner)
#define hyperbolic_tangent SIMDACT_OWN(hyperbolic_tangent)
#define identity_gradient SIMDACT_OWN(identity_gradient)
#define identity_value SIMDACT_OWN(identity_value)
#define in_step SIMDACT_OWN(in_step)
#define in_two_chains SIMDACT_OWN(in_two_chains)
#define is_positive SIMDACT_OWN(is_positive)
#define lane_order SIMDACT_OWN(lane_order)
#define leaky SIMDACT_OWN(leaky)
#define leaky_relu_gradient SIMDACT_OWN(leaky_relu_gradient)
#define leaky_relu_value SIMDACT_OWN(leaky_relu_value)
#define leaky_slope SIMDACT_OWN(leaky_slope)
#define leave_vector_code SIMDACT_OWN(leave_vector_code)
#define load_half SIMDACT_OWN(load_half)
#define load_two_quads SIMDACT_OWN(load_two_quads)
#define log_sigmoid_first SIMDACT_OWN(log_sigmoid_first)
#define log_sigmoid_gradient SIMDACT_OWN(log_sigmoid_gradient)
#define log_sigmoid_second SIMDACT_OWN(log_sigmoid_second)
#define log_sigmoid_value SIMDACT_OWN(log_sigmoid_value)
#define logistic SIMDACT_OWN(logistic)
#define logistic_at_half_odds SIMDACT_OWN(logistic_at_half_odds)
#define logistic_slope SIMDACT_OWN(logistic_slope)
#define logistic_tail SIMDACT_OWN(logistic_tail)
#define logistic_within SIMDACT_OWN(logistic_within)
#define lookup_parts SIMDACT_OWN(lookup_parts)
#define low_half SIMDACT_OWN(low_half)
#define lowest_exponent SIMDACT_OWN(lowest_exponent)
#define made_finite SIMDACT_OWN(made_finite)
#define mirror_slope SIMDACT_OWN(mirror_slope)
#define mish_gradient SIMDACT_OWN(mish_gradient)
#define mish_value SIMDACT_OWN(mish_value)
#define narrowed SIMDACT_OWN(narrowed)
#define normal_tail_size SIMDACT_OWN(normal_tail_size)
#define on_cells SIMDACT_OWN(on_cells)
#define one_over_one_plus SIMDACT_OWN(one_over_one_plus)
#define one_over_one_plus_exp SIMDACT_OWN(one_over_one_plus_exp)
#define over_one_plus SIMDACT_OWN(over_one_plus)
#define parameters SIMDACT_OWN(parameters)
#define parameters_from SIMDACT_OWN(parameters_from)
#define place_of SIMDACT_OWN(place_of)
#define place_of_decay SIMDACT_OWN(place_of_decay)
#define place_of_one SIMDACT_OWN(place_of_one)
#define place_rate SIMDACT_OWN(place_rate)
#define positive_part SIMDACT_OWN(positive_part)
#define power_of SIMDACT_OWN(power_of)
#define r_abs SIMDACT_OWN(r_abs)
#define r_add SIMDACT_OWN(r_add)
#define r_addend SIMDACT_OWN(r_addend)
#define r_any_is_nan SIMDACT_OWN(r_any_is_nan)
#define r_at_least SIMDACT_OWN(r_at_least)
#define r_at_most SIMDACT_OWN(r_at_most)
#define r_bits SIMDACT_OWN(r_bits)
#define r_combine_pairs SIMDACT_OWN(r_combine_pairs)
#define r_div SIMDACT_OWN(r_div)
#define r_div_coarse SIMDACT_OWN(r_div_coarse)
#define r_even_in_halves SIMDACT_OWN(r_even_in_halves)
#define r_even_lanes SIMDACT_OWN(r_even_lanes)
#define r_exponent_from_bits SIMDACT_OWN(r_exponent_from_bits)
#define r_exponent_from_upper_half SIMDACT_OWN(r_exponent_from_upper_half)
#define r_exponent_of SIMDACT_OWN(r_exponent_of)
#define r_first_lane SIMDACT_OWN(r_first_lane)
#define r_fma SIMDACT_OWN(r_fma)
#define r_fma_exact SIMDACT_OWN(r_fma_exact)
#define r_fma_quietly SIMDACT_OWN(r_fma_quietly)
#define r_fma_where SIMDACT_OWN(r_fma_where)
#define r_fms SIMDACT_OWN(r_fms)
#define r_fnma SIMDACT_OWN(r_fnma)
#define r_fold SIMDACT_OWN(r_fold)
#define r_from_bits SIMDACT_OWN(r_from_bits)
#define r_high_bits SIMDACT_OWN(r_high_bits)
#define r_high_halves SIMDACT_OWN(r_high_halves)
#define r_is_nan SIMDACT_OWN(r_is_nan)
#define r_keep_where SIMDACT_OWN(r_keep_where)
#define r_kept_wide SIMDACT_OWN(r_kept_wide)
#define r_lane_order SIMDACT_OWN(r_lane_order)
#define r_leading SIMDACT_OWN(r_leading)
#define r_less SIMDACT_OWN(r_less)
#define r_less_equal SIMDACT_OWN(r_less_equal)
#define r_load SIMDACT_OWN(r_load)
#define r_load_ends SIMDACT_OWN(r_load_ends)
#define r_load_pair SIMDACT_OWN(r_load_pair)
#define r_load_part SIMDACT_OWN(r_load_part)
#define r_load_quads SIMDACT_OWN(r_load_quads)
#define r_load_reals SIMDACT_OWN(r_load_reals)
#define r_load_reals_part SIMDACT_OWN(r_load_reals_part)
#define r_log1p SIMDACT_OWN(r_log1p)
#define r_lookup SIMDACT_OWN(r_lookup)
#define r_low_halves SIMDACT_OWN(r_low_halves)
#define r_max_of_lanes SIMDACT_OWN(r_max_of_lanes)
#define r_mul SIMDACT_OWN(r_mul)
#define r_narrow SIMDACT_OWN(r_narrow)
#define r_not_below SIMDACT_OWN(r_not_below)
#define r_odd_in_halves SIMDACT_OWN(r_odd_in_halves)
#define r_odd_lanes SIMDACT_OWN(r_odd_lanes)
#define r_opaque SIMDACT_OWN(r_opaque)
#define r_permute SIMDACT_OWN(r_permute)
#define r_rounded SIMDACT_OWN(r_rounded)
#define r_rounded_product SIMDACT_OWN(r_rounded_product)
#define r_row SIMDACT_OWN(r_row)
#define r_scale SIMDACT_OWN(r_scale)
#define r_scale_from SIMDACT_OWN(r_scale_from)
#define r_scale_where SIMDACT_OWN(r_scale_where)
#define r_select SIMDACT_OWN(r_select)
#define r_select_by_sign SIMDACT_OWN(r_select_by_sign)
#define r_set SIMDACT_OWN(r_set)
#define r_signed_minimum SIMDACT_OWN(r_signed_minimum)
#define r_size_at_most SIMDACT_OWN(r_size_at_most)
#define r_sqrt SIMDACT_OWN(r_sqrt)
#define r_store SIMDACT_OWN(r_store)
#define r_store_ends SIMDACT_OWN(r_store_ends)
#define r_store_pair SIMDACT_OWN(r_store_pair)
#define r_store_part SIMDACT_OWN(r_store_part)
#define r_store_quads SIMDACT_OWN(r_store_quads)
#define r_store_reals SIMDACT_OWN(r_store_reals)
#define r_store_reals_part SIMDACT_OWN(r_store_reals_part)
#define r_store_repeated SIMDACT_OWN(r_store_repeated)
#define r_store_two SIMDACT_OWN(r_store_two)
#define r_stream SIMDACT_OWN(r_stream)
#define r_sub SIMDACT_OWN(r_sub)
#define r_sum_of_lanes SIMDACT_OWN(r_sum_of_lanes)
#define r_times_sign SIMDACT_OWN(r_times_sign)
#define r_upper_half_less_one SIMDACT_OWN(r_upper_half_less_one)
#define r_widen SIMDACT_OWN(r_widen)
#define r_within SIMDACT_OWN(r_within)
#define r_zero_where SIMDACT_OWN(r_zero_where)
#define r_zip_high SIMDACT_OWN(r_zip_high)
#define r_zip_low SIMDACT_OWN(r_zip_low)
#define read_ends SIMDACT_OWN(read_ends)
#define read_short_word SIMDACT_OWN(read_short_word)
#define read_words SIMDACT_OWN(read_words)
#define real SIMDACT_OWN(real)
#define real_bits SIMDACT_OWN(real_bits)
#define real_of SIMDACT_OWN(real_of)
#define reg SIMDACT_OWN(reg)
#define reg_mask SIMDACT_OWN(reg_mask)
#define reloads SIMDACT_OWN(reloads)
#define relu2_gradient SIMDACT_OWN(relu2_gradient)
#define relu2_value SIMDACT_OWN(relu2_value)
#define relu_gradient SIMDACT_OWN(relu_gradient)
#define relu_value SIMDACT_OWN(relu_value)
#define rounded_to_n SIMDACT_OWN(rounded_to_n)
#define scaled_decay SIMDACT_OWN(scaled_decay)
#define scaled_tanh_gradient SIMDACT_OWN(scaled_tanh_gradient)
#define scaled_tanh_value SIMDACT_OWN(scaled_tanh_value)
#define self_gated_slope SIMDACT_OWN(self_gated_slope)
#define selu_from_output SIMDACT_OWN(selu_from_output)
#define selu_gradient SIMDACT_OWN(selu_gradient)
#define selu_value SIMDACT_OWN(selu_value)
#define share_of SIMDACT_OWN(share_of)
#define sigmoid_from_output SIMDACT_OWN(sigmoid_from_output)
#define sigmoid_gradient SIMDACT_OWN(sigmoid_gradient)
#define sigmoid_value SIMDACT_OWN(sigmoid_value)
#define signed_bits SIMDACT_OWN(signed_bits)
#define silu_gradient SIMDACT_OWN(silu_gradient)
#define silu_value SIMDACT_OWN(silu_value)
#define slope_through_zero SIMDACT_OWN(slope_through_zero)
#define softplus_first SIMDACT_OWN(softplus_first)
#define softplus_gradient SIMDACT_OWN(softplus_gradient)
#define softplus_second SIMDACT_OWN(softplus_second)
#define softplus_value SIMDACT_OWN(softplus_value)
#define softshrink_gradient SIMDACT_OWN(softshrink_gradient)
#define softshrink_value SIMDACT_OWN(softshrink_value)
#define softsign_gradient SIMDACT_OWN(softsign_gradient)
#define softsign_value SIMDACT_OWN(softsign_value)
#define split_exp SIMDACT_OWN(split_exp)
#define split_exp2_of_product SIMDACT_OWN(split_exp2_of_product)
#define split_for_lookup SIMDACT_OWN(split_for_lookup)
#define split_product_for_lookup SIMDACT_OWN(split_product_for_lookup)
#define sqrt_softplus_first SIMDACT_OWN(sqrt_softplus_first)
#define sqrt_softplus_gradient SIMDACT_OWN(sqrt_softplus_gradient)
#define sqrt_softplus_second SIMDACT_OWN(sqrt_softplus_second)
#define sqrt_softplus_value SIMDACT_OWN(sqrt_softplus_value)
#define squared_times SIMDACT_OWN(squared_times)
#define store_half SIMDACT_OWN(store_half)
#define store_two_quads SIMDACT_OWN(store_two_quads)
#define swish_gradient SIMDACT_OWN(swish_gradient)
#define swish_value SIMDACT_OWN(swish_value)
#define takes_a_line SIMDACT_OWN(takes_a_line)
#define tanh_from_output SIMDACT_OWN(tanh_from_output)
#define tanh_gradient SIMDACT_OWN(tanh_gradient)
#define tanh_ratio SIMDACT_OWN(tanh_ratio)
#define tanh_value SIMDACT_OWN(tanh_value)
#define thresholded_relu_gradient SIMDACT_OWN(thresholded_relu_gradient)
#define thresholded_relu_value SIMDACT_OWN(thresholded_relu_value)
#define times_logistic SIMDACT_OWN(times_logistic)
#define to_words SIMDACT_OWN(to_words)
#define two_words SIMDACT_OWN(two_words)
#define unless_nan SIMDACT_OWN(unless_nan)
#define unscaled_exp SIMDACT_OWN(unscaled_exp)
#define unswapped SIMDACT_OWN(unswapped)
#define v_abs SIMDACT_OWN(v_abs)
#define v_add SIMDACT_OWN(v_add)
#define v_addend SIMDACT_OWN(v_addend)
#define v_at_least SIMDACT_OWN(v_at_least)
#define v_at_most SIMDACT_OWN(v_at_most)
#define v_clamp SIMDACT_OWN(v_clamp)
#define v_div SIMDACT_OWN(v_div)
#define v_div_for_type SIMDACT_OWN(v_div_for_type)
#define v_exponent_from_bits SIMDACT_OWN(v_exponent_from_bits)
#define v_fma SIMDACT_OWN(v_fma)
#define v_fma_exact SIMDACT_OWN(v_fma_exact)
#define v_fma_for_bound SIMDACT_OWN(v_fma_for_bound)
#define v_fma_quietly SIMDACT_OWN(v_fma_quietly)
#define v_fms SIMDACT_OWN(v_fms)
#define v_fnma SIMDACT_OWN(v_fnma)
#define v_high_bits SIMDACT_OWN(v_high_bits)
#define v_is_nan SIMDACT_OWN(v_is_nan)
#define v_keep_where SIMDACT_OWN(v_keep_where)
#define v_less SIMDACT_OWN(v_less)
#define v_less_equal SIMDACT_OWN(v_less_equal)
#define v_log1p SIMDACT_OWN(v_log1p)
#define v_lookup SIMDACT_OWN(v_lookup)
#define v_mul SIMDACT_OWN(v_mul)
#define v_negative_from SIMDACT_OWN(v_negative_from)
#define v_repeat SIMDACT_OWN(v_repeat)
#define v_scale SIMDACT_OWN(v_scale)
#define v_scale_from SIMDACT_OWN(v_scale_from)
#define v_select SIMDACT_OWN(v_select)
#define v_select_by_sign SIMDACT_OWN(v_select_by_sign)
#define v_set SIMDACT_OWN(v_set)
#define v_size_at_most SIMDACT_OWN(v_size_at_most)
#define v_splat SIMDACT_OWN(v_splat)
#define v_sqrt SIMDACT_OWN(v_sqrt)
#define v_sub SIMDACT_OWN(v_sub)
#define v_times_sign SIMDACT_OWN(v_times_sign)
#define v_up_to_positive SIMDACT_OWN(v_up_to_positive)
#define v_within SIMDACT_OWN(v_within)
#define v_zero_where SIMDACT_OWN(v_zero_where)
#define vec SIMDACT_OWN(vec)
#define vec_mask SIMDACT_OWN(vec_mask)
#define widened SIMDACT_OWN(widened)
#define with_bump SIMDACT_OWN(with_bump)
#define write_ends SIMDACT_OWN(write_ends)
#define write_short_word SIMDACT_OWN(write_short_word)
#define write_words SIMDACT_OWN(write_words)
#define xielu_gradient SIMDACT_OWN(xielu_gradient)
#define xielu_value SIMDACT_OWN(xielu_value)
