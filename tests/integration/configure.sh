#!/usr/bin/env bash
# What Meson and CMake must notice before they build: a wrong choice of part, and a SLEEF with gaps.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/common.sh"

with_meson() { rm -rf meson && meson setup meson "$root" -Dtests=disabled -Dbench=disabled "$@"; }
with_cmake() { cmake -S "$root" -B cmake -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"; }

expect_error "'sillu'.*gelu_tanh.*softmax" with_meson -Donly=relu,sillu
expect_error "'f8'.*bf16" with_meson -Dtypes=f8
expect_error 'needs the whole library' with_meson -Dgradients=false -Dtests=enabled
expect_error "'sillu'.*gelu_tanh.*softmax" with_cmake -DSIMDACT_ONLY=relu,sillu
expect_error "'f8'.*bf16" with_cmake -DSIMDACT_ONLY= -DSIMDACT_TYPES=f8

sleef_names() { grep -rho 'Sleef_[a-z0-9_]*' "$@" | sort -u; }
diff <(sleef_names "$root/kernels") <(sleef_names "$root/cmake/sleef_probe.c") ||
    fail "cmake/sleef_probe.c does not list what the kernels call"

# Each function is left out of a stand-in for SLEEF in turn, and then none.
mapfile -t called < <(cc -E -P "$root/cmake/sleef_probe.c" | sleef_names -)
printf 'Name: sleef\nDescription: a stand-in\nVersion: 3\nLibs: %s\n' "$work/libsleef.a" >sleef.pc
export PKG_CONFIG_PATH=$work
for missing in "${called[@]}" none; do
    printf 'void %s(void) {}\n' "${called[@]/#$missing/other}" | cc -c -x c - -o sleef.o
    ar rc libsleef.a sleef.o
    with_meson -Dsleef=auto
    with_cmake -DSIMDACT_TYPES= -DSIMDACT_SLEEF_LIBRARY="$work/libsleef.a"
    for build in meson cmake; do
        if grep -q DSIMDACT_SLEEF $build/compile_commands.json; then
            [ "$missing" = none ] || fail "$build took a SLEEF without $missing"
        else
            [ "$missing" != none ] || fail "$build refused a whole SLEEF"
        fi
    done
    [ "$missing" != "${called[0]}" ] || expect_error 'SLEEF lacks' with_meson -Dsleef=enabled
done
