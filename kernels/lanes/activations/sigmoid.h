/* 1 / (1 + e^-x). */
VALUE(sigmoid_value) { return logistic(x, 1); }

GRADIENT(sigmoid_gradient) { return v_mul(dy, logistic_slope(x, 1, 0, ROUGH_FAR_OUT)); }

FROM_OUTPUT(sigmoid_from_output) { return v_mul(dy, v_mul(y, v_sub(v_set(1), y))); }
