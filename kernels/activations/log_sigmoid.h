/* log sigmoid(x) = -softplus(-x). */
FIRST_HALF(log_sigmoid_first) { return bump_argument(x); }
SECOND_HALF(log_sigmoid_second) { return v_sub(v_at_most(x, v_set(0)), bump_from(first)); }

#ifdef FAST_TIER
VALUE(log_sigmoid_value) { return log_sigmoid_second(x, log_sigmoid_first(x, p), p); }
#endif

GRADIENT(log_sigmoid_gradient) { return v_mul(dy, logistic(x, -1)); }
