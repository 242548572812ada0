/* STAND_IN_ESTIMATE is "low" or "high": which end of its error the reciprocal estimate takes. */
#include <stdlib.h>
#include <string.h>

double stand_in_estimate_error;

__attribute__((constructor)) static void choose_end(void) {
    const char *end = getenv("STAND_IN_ESTIMATE");
    stand_in_estimate_error = end && strcmp(end, "low") == 0 ? -0x1p-14 : 0x1p-14;
}
