/* log sigmoid(x) = -softplus(-x). */
FIRST_HALF(log_sigmoid_first) { return bump_argument(x); }
SECOND_HALF(log_sigmoid_second) { return with_bump(v_at_most(x, v_set(0)), -1, first); }
VALUE(log_sigmoid_value) { return BOTH_HALVES(log_sigmoid); }

GRADIENT(log_sigmoid_gradient) { return v_mul(dy, logistic(x, -1)); }
