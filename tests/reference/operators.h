/* Arithmetic for formulas.h, where `num` has C's operators. */
static inline num exactly(double a) { return (num){0} + (SCALAR)a; }
static inline num plus(num a, num b) { return a + b; }
static inline num minus(num a, num b) { return a - b; }
static inline num times(num a, num b) { return a * b; }
static inline num over(num a, num b) { return a / b; }
static inline num n_pi(void) { return (num){0} + (SCALAR)3.14159265358979323846264338327950288L; }
