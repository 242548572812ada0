/* Linked into a program, this starts it in the rounding mode that the variable ROUNDING names. */
#include <fenv.h>
#include <stdlib.h>
#include <string.h>

__attribute__((constructor)) static void choose_rounding(void) {
    const char *const names[] = {"downward", "upward", "toward_zero"}, *wanted = getenv("ROUNDING");
    const int modes[] = {FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO};
    for (size_t i = 0; wanted && i < sizeof modes / sizeof *modes; i++) {
        if (strcmp(wanted, names[i]) == 0 && fesetround(modes[i]) == 0)
            return;
    }
    abort();
}
