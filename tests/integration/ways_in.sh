#!/usr/bin/env bash
# ways_in.sh WAY COMPILER WHOLE: builds what is committed outside the checkout, as a user would. Every
# way asks for fast math, which must reach neither the kernels nor the shared library's start-up code.
# Each builds another small part, and compares it with WHOLE, every-call's output for the whole library.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/common.sh"
way=$1 whole=$(absolute "$3")
export CC=$2
need_program "$CC"
git -C "$root" rev-parse HEAD >/dev/null 2>&1 || { echo "skipped: not a git checkout" && exit 77; }
git clone --quiet "file://$root" repository
fast=(env CFLAGS=-Ofast 'LDFLAGS=-Ofast -ffast-math')

# expect_shared_part LIBRARY ONLY TYPES GRADIENTS
expect_shared_part() {
    cc "$here/keeps_subnormals.c" -ldl -o keeps-subnormals
    ./keeps-subnormals "$1" || fail "loading $1 turns on flush-to-zero"
    build_every_call "$1" -Wl,-rpath,"$(dirname "$1")"
    expect_part "$whole" "${@:2}"
}

# expect_hidden ARCHIVE: a plugin that embeds it must export none of it.
expect_hidden() {
    $CC -shared -fPIC -I"$root/include" main.c "$1" -o plugin.so
    nm plugin.so | grep ' t simdact_forward_f32' >/dev/null || fail "the plugin does not hold simdact"
    if nm -D plugin.so | grep simdact_; then fail "the plugin exports simdact"; fi
}

run_inline_user() { "$here/../run-on-isa" "$(uname -m)" "$([ "$(uname -m)" = x86_64 ] && echo avx2 || echo neon)" "$1"; }

expect_inline_header() {
    local flags=()
    [ "$(uname -m)" != x86_64 ] || flags=(-mavx2 -mfma)
    $CC "${flags[@]}" -I"$1" "$here/inline_user.c" -lm -o inline-user
    run_inline_user ./inline-user
}

configure_user() { cmake -S "$here/cmake_user" -B user -G Ninja -DMAIN="$work/main.c" "$@"; }

expect_cmake_package() {
    configure_user "$@"
    cmake --build user
    expect_simd user/user
}

expect_versions() {
    local version wanted
    version=$(sed -n 's/^#define SIMDACT_VERSION "\(.*\)"/\1/p' "$root/include/simdact.h")
    for wanted in 0.1 "$version;EXACT" "0.1...$version" "$version...<99"; do
        configure_user "$@" -DWANTED="$wanted"
    done
    for wanted in 99 0.0.1...0.0.9 "0.0.1...<$version" 98...99; do
        expect_error 'compatible with requested version' configure_user "$@" -DWANTED="$wanted"
    done
}

meson_install() {
    local part=('-Donly=GELU-erf,softplus' '-Dtypes=f32,F64' -Dgradients=false) lib=$work/prefix/lib/deeper
    meson setup packing repository "${part[@]}"
    meson dist -C packing --no-tests --formats gztar
    tar -xf packing/meson-dist/simdact-*.tar.gz
    "${fast[@]}" meson setup build simdact-*/ --prefix "$work/prefix" --libdir lib/deeper "${part[@]}"
    meson install -C build
    expect_shared_part "$lib/libsimdact.so" gelu_erf,softplus f32,f64 false
    expect_hidden "$lib/libsimdact.a"
    expect_inline_header prefix/include

    export PKG_CONFIG_PATH=$lib/pkgconfig LD_LIBRARY_PATH=$lib
    local flags kind package=-Dsimdact_DIR=$lib/cmake/simdact
    for kind in --shared --static; do
        [ $kind = --shared ] || rm "$lib"/libsimdact.so*
        read -ra flags < <(pkg-config --cflags --libs ${kind/--shared/} simdact)
        $CC main.c "${flags[@]}"
        expect_simd ./a.out
        expect_cmake_package "$package"
    done
    expect_versions "$package"
    rm "$lib/libsimdact.a"
    expect_error 'There is no simdact library' configure_user "$package" -DWANTED=
}

meson_subproject() {
    cp "$here/meson_user/meson.build" "$here/inline_user.c" .
    mkdir subprojects
    printf '[wrap-git]\nurl = file://%s\nrevision = HEAD\n' "$work/repository" >subprojects/simdact.wrap
    meson setup build -Dc_args=-ffast-math -Dc_link_args=-ffast-math -Dsimdact:sleef=disabled \
        -Dsimdact:only=gelu_erf,prelu,table -Dsimdact:types=f32
    meson compile -C build
    expect_simd build/user
    run_inline_user build/inline-user
    local built=$work/build/subprojects/simdact
    if [ -e "$built/tests" ] || [ -e "$built/bench" ]; then fail "the host got more than the library"; fi
    if nm "$built/kernels/libsimdact.so" | grep Sleef; then fail "SLEEF was turned off"; fi
    expect_shared_part "$built/kernels/libsimdact.so" gelu_erf,prelu,table f32 true
}

cmake_install() {
    "${fast[@]}" cmake -S repository -B build -G Ninja -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_SHARED_LIBS=ON \
        '-DSIMDACT_ONLY=ClampedSwiGLU;Tanh' -DSIMDACT_TYPES=F16
    cmake --build build
    cmake --install build --prefix prefix
    expect_shared_part "$work/prefix/lib/libsimdact.so" clamped_swiglu,tanh f16 true
    expect_inline_header prefix/include
}

cmake_fetch() {
    local shared
    for shared in OFF ON; do
        "${fast[@]}" cmake -S "$here/cmake_host" -B build -G Ninja -DMAIN="$work/main.c" \
            -DURL="file://$work/repository" -DCOMMIT="$(git -C repository rev-parse HEAD)" \
            -DBUILD_SHARED_LIBS=$shared -DCMAKE_INSTALL_LIBDIR=lib \
            -DSIMDACT_ONLY=gelu_erf -DSIMDACT_TYPES=f32,bf16 -DSIMDACT_GRADIENTS=OFF
        cmake --build build
        run_inline_user build/inline-user
        rm -rf prefix
        cmake --install build --prefix prefix
        LD_LIBRARY_PATH=$work/prefix/lib expect_simd prefix/bin/user
        expect_cmake_package -DCMAKE_PREFIX_PATH="$work/prefix" -DENGINE="$work/prefix/share/engine.cmake"
        [ $shared = ON ] || expect_hidden prefix/lib/libsimdact.a
    done
    expect_shared_part "$work/prefix/lib/libsimdact.so" gelu_erf f32,bf16 false
}

case $way in
meson_install) meson_install ;;
meson_subproject) meson_subproject ;;
cmake_install) cmake_install ;;
cmake_fetch) cmake_fetch ;;
*) fail "there is no way called $way" ;;
esac
