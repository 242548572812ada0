#!/usr/bin/env bash
# two_files.sh optimised|unoptimised|levels|memory WHOLE: builds what scripts/amalgamate writes.
# WHOLE is every-call's output for the usual build.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/common.sh"
whole=$(absolute "$2")
warnings=(-Wall -Wextra -Wdouble-promotion -Werror)

# Without SLEEF, f64 runs other kernels, and so do the 8-bit tables that are built from it.
expect_whole() {
    build_every_call simdact.o
    ./every-call 48 >got
    diff <(grep -v 'f64\|build_table' "$whole") <(grep -v 'f64\|build_table' got) >difference ||
        fail "the bits differ from the usual build's: $(head -20 difference)"
    cc main.c simdact.o -lm
    expect_simd ./a.out
}

optimised() {
    "$root/scripts/amalgamate" .
    cc -O2 "${warnings[@]}" -c simdact.c
    expect_whole
}

unoptimised() {
    "$root/scripts/amalgamate" .
    (ulimit -v $((1000 * 1000 * 1000 / 1024)) && cc "${warnings[@]}" -c simdact.c)
    expect_whole
    local flag
    for flag in -ffast-math -ffinite-math-only; do
        expect_error 'compile it with -fno-fast-math' cc $flag -E simdact.c -o preprocessed
    done
}

# at_level LEVEL ONLY TYPES
at_level() {
    "$root/scripts/amalgamate" . --only "$2" --types "$3" --no-gradients
    cc "$1" "${warnings[@]}" -c simdact.c
    build_every_call simdact.o
    expect_part "$whole" "$2" "$3" false
}

# Unoptimised, the sanitizer sees every read that is written, and the build takes seconds.
memory() {
    need_program clang-19
    local name flags=(-gline-tables-only -fsanitize=memory -DWITH_MEMORY_SANITIZER)
    for name in $(cc -E -P "$root/include/simdact.h" |
        sed -n 's/.*simdact_\([a-z_]*\)_f32(.*/\1/p; s/.*simdact_\(apply_[a-z_]*\)(.*/\1/p'); do
        grep -q "X($name," "$here/every_call.c" || fail "every_call.c does not call $name"
    done
    "$root/scripts/amalgamate" .
    clang-19 "${flags[@]}" -DSIMDACT_SLEEF -c simdact.c
    CC=clang-19 build_every_call "${flags[@]}" simdact.o -lsleef
    ./every-call >got
    [ "$(wc -l <got)" = "$(wc -l <"$whole")" ]
}

case $1 in
optimised) optimised ;;
unoptimised) unoptimised ;;
levels)
    at_level -Og gelu_erf,softmax f32
    at_level -O1 silu,attention bf16
    at_level -Os softplus,prelu,table f16
    ;;
memory) memory ;;
*) fail "there is no build called $1" ;;
esac
