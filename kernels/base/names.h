/* Names as people type them. */
#ifndef SIMDACT_NAMES_H
#define SIMDACT_NAMES_H

#include "compiler.h"

INLINE const char *skip_separators(const char *text) { return text + strspn(text, "_- \t\r\n"); }

/* `known` is in lower case. Not tolower(), which follows the locale. */
INLINE bool same_name(const char *typed, const char *known) {
    for (;; typed++, known++) {
        typed = skip_separators(typed);
        known = skip_separators(known);
        if ((*typed >= 'A' && *typed <= 'Z' ? *typed - 'A' + 'a' : *typed) != *known)
            return false;
        if (!*known)
            return true;
    }
}

#endif
