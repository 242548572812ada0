/* x. Exact. */
VALUE(identity_value) { return x; }

GRADIENT(identity_gradient) { return dy; }
