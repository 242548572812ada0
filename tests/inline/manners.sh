#!/usr/bin/env bash
# manners.sh COMPILER FLAG...: simdact_inline.h, in the checkout and as one file, leaves the user's
# names, macros and compiler settings alone, and stops under fast math. The flags choose the widths.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/../integration/common.sh"
export LC_ALL=C
compile=("$@" -fno-builtin -std=gnu11 -O2 -Wall -Wextra -Werror)
sources=("$root/kernels/lanes" "$root/include/simdact_inline.h")
include='#include <simdact_inline.h>'

"$root/scripts/amalgamate" one_file
printf '#include <%s.h>\n' float math stdbool stddef stdint string >standard.h
printf '#ifdef __aarch64__\n#include <arm_neon.h>\n#else\n#include <immintrin.h>\n#endif\n' >>standard.h
{
    "${compile[@]}" -E -dD -P standard.h | grep -oE '\b[A-Za-z]\w*'
    printf '%s\n' asm auto break case char const continue default defined 'do' double else enum extern \
        float for goto if inline int long main register restrict return short signed sizeof static \
        struct switch typedef typeof union unsigned void volatile while
} | sort -u >taken
# GCC 14 declares some of NEON's intrinsics itself, so its header does not show them.
only_free() { { grep -viE '^simdact_|^_|^v[a-z0-9_]+_[fsu](8|16|32|64)$' || true; } | sort -u | comm -23 - taken; }

# The user has a variable for each word in the sources, or a macro for each macro and function there.
grep -rhoE '\b[A-Za-z]\w*' "${sources[@]}" | only_free >words
grep -rhoP '^#\s*(define|ifdef|ifndef) \K\w+|defined\(\K\w+|^INLINE .*?\K\w+(?=\()' "${sources[@]}" | only_free >macros
if ! grep -qx INLINE macros || ! grep -qx reg words; then fail "the names were not found"; fi
{
    cat standard.h && sed 's/.*/struct { int i; } &;/' words && echo "$include"
    sed 's/.*/#ifdef &\n#error & is left defined\n#endif/' words
} >variables.c
{
    cat standard.h && sed 's/.*/#define & 12345/' macros && echo "$include"
    sed 's/.*/_Static_assert(& == 12345, "&");/' macros
} >macros.c

# Contraction, reassociation and the choice of instructions would each show in this function's code.
probe='float probe(const float *v, int n) { float s = 0; for (int i = 0; i < n; i++) s += v[i] * v[i]; return s; }'
{ cat standard.h && echo "$probe"; } >without.c
{ cat standard.h && echo "$include" && echo "$probe"; } >with.c
code_of() { "${compile[@]}" "${@:2}" -S "$1" -o - | grep -P '^\s+[a-z]' | sed 's/\.L\w*/LABEL/g'; }
pragmas_of() { "${compile[@]}" "${@:2}" -E "$1" | { grep '^ *#pragma' || true; } | grep -cv 'unroll\|_macro\|diagnostic' || true; }

for directory in "$root/include" one_file; do
    "${compile[@]}" -I"$directory" -fsyntax-only variables.c macros.c
    for view in code_of pragmas_of; do
        $view without.c >before
        $view with.c -I"$directory" >after
        diff before after || fail "the header changes the $view the file that includes it"
    done
    # The warnings that it silences for itself are on again after it.
    printf '%s\n' "$include" 'int unset(void) { int i; return i; }' |
        expect_error uninitialized "${compile[@]}" -I"$directory" -S -x c - -o assembly
    for flag in -ffast-math -Ofast -ffinite-math-only; do
        echo "$include" | expect_error 'compile it with -fno-fast-math' \
            "${compile[@]}" -w -I"$directory" $flag -E -x c - -o preprocessed
    done
done
