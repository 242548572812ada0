#!/usr/bin/env bash
# webassembly.sh ANSWERS: runs the README's program, built as the manual says, and the suites on Node.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/../integration/common.sh"
need_program clang-19
need_program node
answers=$(absolute "$1")

"$root/scripts/amalgamate" .
mapfile -t steps < <(grep '^clang-19 --target=wasm32' "$root/docs/integration.md")
[ ${#steps[@]} = 2 ] || fail "the manual no longer shows two steps"
for step in "${steps[@]}"; do
    read -ra command <<<"$step"
    "${command[@]}" -Wall -Wextra -Werror
done
[ "$("$root/tests/run-on-node" main.wasm)" = "scalar: -8.959e-12 -0.1587 0 1.954" ] || fail "the README's program"

cd "$root/tests"
clang-19 --target=wasm32-wasi -O1 -fno-strict-aliasing -Wl,-z,stack-size=1048576 -I../include -Iplatforms/minimal_check \
    suites/*.c support/*.c reference/{bounds,formats,long_double}.c "$work/simdact.o" -lc-printscan-long-double -o "$work/suites.wasm"
SIMDACT_EMULATED=1 ./run-on-node "$work/suites.wasm" scalar "$answers"
