/* e^x. */
VALUE(exp_value) { return exp_of_any(x); }

GRADIENT(exp_gradient) { return v_mul(dy, exp_of_any(x)); }

FROM_OUTPUT(exp_from_output) { return v_mul(dy, y); }
