#!/usr/bin/env bash
# sizes.sh LIBSIMDACT_SO LIBSIMDACT_A WHOLE: the sizes that docs/integration.md promises.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/common.sh"

# expect_size WHAT FILE KIB
expect_size() {
    local bytes
    bytes=$(size "$2" | awk 'NR == 2 { print $4 }')
    echo "$1: $((bytes / 1024)) KiB"
    [ "$bytes" -le $(($3 * 1024)) ] || fail "that is more than $3 KiB"
}

expect_size "The whole library" "$(absolute "$1")" 2560

read -ra sleef < <(pkg-config --libs sleef 2>/dev/null || echo)
cc -O2 -I"$root/include" main.c "$(absolute "$2")" "${sleef[@]}" -lm -Wl,--gc-sections
expect_simd ./a.out
expect_size "A program that calls simdact_forward_f32" a.out 300

"$root/scripts/amalgamate" . --only silu,gelu_tanh,softmax --types f32 --no-gradients
cc -O2 -c simdact.c
expect_size "Two activations and softmax" simdact.o 150
build_every_call simdact.o
expect_part "$(absolute "$3")" silu,gelu_tanh,softmax f32 false
