#!/usr/bin/env bash
# ways_in.sh WAY: builds the README's program outside the checkout, as a user would, and checks that
# it runs on SIMD kernels. All but the amalgamation start from what is committed.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$here/../..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset SIMDACT_MAX_ISA
# shellcheck disable=SC2016  # The backquotes are Markdown's.
sed -n '/^```c$/,/^```$/{/```/!p}' "$root/README.md" >main.c

isa=scalar
! grep -qw asimd /proc/cpuinfo || isa=neon
! grep -qw avx2 /proc/cpuinfo || isa=avx2
! grep -qw avx512bw /proc/cpuinfo || isa=avx512

expect_simd() { "$1" | tee /dev/stderr | grep -qx "$isa: -8.959e-12 -0.1587 0 1.954"; }

need_repository() {
    git -C "$root" rev-parse HEAD >/dev/null 2>&1 || { echo "skipped: not a git checkout" && exit 77; }
    git clone --quiet "file://$root" repository
}

amalgamation() {
    "$root/scripts/amalgamate" .
    cc -O2 -Wall -Wextra -Werror main.c simdact.c -lm
    expect_simd ./a.out
    local flag
    for flag in -ffast-math -ffinite-math-only; do
        if cc $flag -E simdact.c >/dev/null 2>error; then return 1; fi
        grep -m1 'compile it with -fno-fast-math' error
    done
}

installed() {
    need_repository
    meson setup packing repository -Dtests=disabled -Dbench=disabled
    meson dist -C packing --no-tests --formats gztar
    tar -xf packing/meson-dist/simdact-*.tar.gz
    meson setup build simdact-*/ --prefix "$work/prefix" --libdir lib/deeper -Dtests=disabled -Dbench=disabled
    meson install -C build
    export PKG_CONFIG_PATH=$work/prefix/lib/deeper/pkgconfig LD_LIBRARY_PATH=$work/prefix/lib/deeper
    local flags kind
    for kind in --shared --static; do
        [ $kind = --shared ] || rm prefix/lib/deeper/libsimdact.so*
        read -ra flags < <(pkg-config --cflags --libs ${kind/--shared/} simdact)
        cc main.c "${flags[@]}"
        expect_simd ./a.out
        cmake -S "$here/cmake_user" -B "cmake$kind" -G Ninja \
            -DMAIN="$work/main.c" -Dsimdact_DIR="$work/prefix/lib/deeper/cmake/simdact"
        cmake --build "cmake$kind"
        expect_simd "cmake$kind/user"
    done
}

# The next two hosts set -ffast-math, which must reach neither the kernels nor the shared library.
subproject() {
    need_repository
    cp "$here/meson_user/meson.build" .
    mkdir subprojects
    printf '[wrap-git]\nurl = file://%s\nrevision = HEAD\n' "$work/repository" >subprojects/simdact.wrap
    meson setup build -Dc_args=-ffast-math -Dc_link_args=-ffast-math -Dsimdact:sleef=disabled
    meson compile -C build
    expect_simd build/user
    [ "$(ls build/subprojects/simdact)" = kernels ]
    [ "$(nm build/subprojects/simdact/kernels/libsimdact.so | grep -c 'set_fast_math\|Sleef')" = 0 ]
}

fetch_content() {
    need_repository
    cmake -S "$here/cmake_user" -B build -G Ninja -DMAIN="$work/main.c" -DCMAKE_C_FLAGS=-Ofast \
        -DURL="file://$work/repository" -DCOMMIT="$(git -C repository rev-parse HEAD)"
    cmake --build build
    expect_simd build/user
}

case ${1:-} in
amalgamation) amalgamation ;;
installed) installed ;;
subproject) subproject ;;
fetch_content) fetch_content ;;
*) echo "usage: ways_in.sh amalgamation|installed|subproject|fetch_content" >&2 && exit 2 ;;
esac
