/* tanh x. Its slope comes from e^-2|x|, since 1 - tanh^2 loses the tails. */
VALUE(tanh_value) { return hyperbolic_tangent(x); }

GRADIENT(tanh_gradient) { return v_mul(dy, logistic_slope(x, 2, 2)); }

FROM_OUTPUT(tanh_from_output) { return v_mul(dy, v_mul(v_sub(v_set(1), y), v_add(v_set(1), y))); }
