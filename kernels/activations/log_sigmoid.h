/* log sigmoid(x) = -softplus(-x). */
VALUE(log_sigmoid_value) { return v_sub(v_at_most(x, v_set(0)), softplus_bump(x)); }

GRADIENT(log_sigmoid_gradient) { return v_mul(dy, logistic(x, -1)); }
