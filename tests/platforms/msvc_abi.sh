#!/usr/bin/env bash
# Compiles as clang-cl does. Microsoft's C library is not here, so WASI's headers stand in for it.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/../integration/common.sh"
need_program clang-19
wasi=/usr/include/wasm32-wasi
mkdir bits
sed 's/^#define _Addr long/& long/' $wasi/bits/alltypes.h >bits/alltypes.h # Pointers outgrow long here.
echo 'typedef int jmp_buf[64];' >setjmp.h
flags=(-nostdlibinc -isystem . -isystem "$wasi" -D__wasi__ -Wall -Wextra -Werror -Wno-literal-range -c simdact.c)

"$root/scripts/amalgamate" . --only gelu_erf,softmax,table --types f32,f16 --no-gradients
for cpu in x86_64 aarch64 arm64ec; do
    clang-19 --target=$cpu-pc-windows-msvc -O2 "${flags[@]}"
done
if command -v clang-14; then
    expect_error 'needs clang-cl 19' clang-14 --target=x86_64-pc-windows-msvc "${flags[@]}"
fi
