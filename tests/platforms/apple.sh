#!/usr/bin/env bash
# apple.sh ZIG: compiles and links for both of macOS's architectures. Nothing here can run the result.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/../integration/common.sh"
zig=$1
need_program "$zig"

# Unoptimised, the whole library takes seconds. Only an optimised part inlines the intrinsics.
"$root/scripts/amalgamate" whole
"$root/scripts/amalgamate" part --only gelu_erf,softmax,table --types f32,f16 --no-gradients
for cpu in x86_64 aarch64; do
    compiler=("$zig" cc -target "$cpu-macos" -g0 -fno-sanitize=undefined -Wall -Wextra -Werror)
    "${compiler[@]}" -O0 -shared -DSIMDACT_BUILD_SHARED whole/simdact.c -o libsimdact.dylib
    "${compiler[@]}" -Iwhole "$here/every_call.c" libsimdact.dylib -o every-call
    "${compiler[@]}" -O2 -Ipart main.c part/simdact.c -o program
done
