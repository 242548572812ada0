/* Names as people type them. */
#ifndef SIMDACT_NAMES_H
#define SIMDACT_NAMES_H

#include "compiler.h"

INLINE const char *skip_separators(const char *text) { return text + strspn(text, "_- \t\r\n"); }

/* What follows `known` at the start of `typed`, or NULL if it starts otherwise. `known` is in lower
 * case. This avoids tolower(), which follows the locale. */
INLINE const char *after_name(const char *typed, const char *known) {
    for (;; typed++, known++) {
        typed = skip_separators(typed);
        known = skip_separators(known);
        if (!*known)
            return typed;
        if ((*typed >= 'A' && *typed <= 'Z' ? *typed - 'A' + 'a' : *typed) != *known)
            return NULL;
    }
}

INLINE bool same_name(const char *typed, const char *known) {
    const char *rest = after_name(typed, known);
    return rest && !*rest;
}

#endif
