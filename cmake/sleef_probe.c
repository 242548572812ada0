/* Links only if SLEEF has every function that the kernels call on this architecture. SLEEF can be
 * built without an instruction set, and then lacks that set's functions. */
#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define CALLED(X) X(Sleef_log1pd4_u10avx2) X(Sleef_log1pd8_u10avx512f)
#elif defined(__aarch64__) || defined(_M_ARM64)
#define CALLED(X) X(Sleef_log1pd2_u10advsimd)
#else
#define CALLED(X)
#endif

#define DECLARE(name) void name(void);
#define CALL(name) name();
CALLED(DECLARE)

int main(void) {
    CALLED(CALL)
    return 0;
}
