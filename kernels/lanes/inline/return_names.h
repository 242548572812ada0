/* Written by scripts/list_inline_names.py. Gives the user's macros back. */
/* clang-format off */
#ifdef SIMDACT_NAMES
SIMDACT_NAMES(SIMDACT_RESTORE)
#endif
