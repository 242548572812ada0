/* Kernels chosen by name, for the programs that take a filter. */
#ifndef CHOICE_H
#define CHOICE_H

#include "../reference/reference.h"
#include "random.h"

#include <stdio.h>
#include <string.h>

enum { MOST_KERNELS = 256 };

typedef struct {
    char text[64];
} kernel_label;

static inline kernel_label label_of(kernel_id k) {
    kernel_label label;
    snprintf(label.text, sizeof label.text, "%s/%s", simdact_name(k.act), direction_name(k.way));
    return label;
}

/* A filter is part of a label. One that starts with ^ must be at its start. */
static inline bool matches(const char *label, const char *filter) {
    return *filter == '^' ? strstr(label, filter + 1) == label : strstr(label, filter) != NULL;
}

/* Lists the f32 kernels whose label matches the filter, and returns their number. */
static inline size_t choose_kernels(kernel_id chosen[MOST_KERNELS], const char *filter) {
    size_t count = 0;
    for (size_t index = 0; index < simdact_count(); index++) {
        kernel_id k = {activation_at(index), VALUE, SIMDACT_F32};
        for (; k.way <= SLOPE_FROM_OUTPUT && has_formula(k.act, k.way); k.way++) {
            if (matches(label_of(k).text, filter))
                chosen[count++] = k;
        }
    }
    return count;
}

#endif
