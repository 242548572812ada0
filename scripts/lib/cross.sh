# shellcheck shell=bash disable=SC2154  # packages.sh sets $cache.
# Cross builds. Each target has a prefix in the cache with Check, and SLEEF if a mirror has it.

# Debian has no Check for MinGW, and Ubuntu's x86 mirrors none for Arm, so it is built from source.
build_check() {
    local triplet=$1 system=$2 prefix=$3 source
    [ ! -f "$prefix/lib/pkgconfig/check.pc" ] || return 0
    echo "Building Check for $triplet in $prefix" >&2
    source=$(mktemp -d)
    (cd "$source" && private_apt "$(dpkg --print-architecture)" apt-get source -qq --download-only check >/dev/null &&
        tar -xf check_*.orig.tar.* --strip-components=1 &&
        cmake -B build -G Ninja -DCMAKE_SYSTEM_NAME="$system" -DCMAKE_C_COMPILER="$triplet-gcc" \
            -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_TESTING=OFF \
            -DCMAKE_BUILD_TYPE=Release -DHAVE_SUBUNIT=0 &&
        cmake --build build --target install) >"$source/log" 2>&1 || { cat "$source/log" >&2 && return 1; }
    rm -rf "$source" "$prefix"/lib/libcheck.{so*,dll.a}
}

# cross_file TRIPLET [CLANG]: prepares the target, and prints the path of its Meson cross file.
cross_file() {
    local triplet=$1 clang=${2:-} family=${1%%-*} system=linux links=() wrapper
    local prefix=$cache/cross/$triplet c="'$triplet-gcc'"
    [ "$family" != powerpc64le ] || family=ppc64
    wrapper="'$PWD/tests/run-on-isa', '$family', 'scalar'"
    case $triplet in
    *mingw*) system=windows wrapper="'wine'" ;;
    # Bochs can carry a foreign program only if it is one file.
    x86_64*) links=(-static) ;;
    aarch64*)
        local libraries=$prefix/usr/lib/$triplet
        links=("-Wl,-rpath,$libraries")
        if [ ! -d "$libraries" ] && unpack_packages arm64 "$prefix" libsleef{3,-dev} libbenchmark-dev \
            "$(private_apt arm64 apt-cache depends libbenchmark-dev | awk '/Depends: libbenchmark/ { print $2 }')"; then
            sed -i "s|=/usr|=$prefix/usr|; s|^Cflags:|& -I$prefix/usr/include/$triplet|" "$libraries"/pkgconfig/*.pc
        fi
        ;;
    esac
    build_check "$triplet" "${system^}" "$prefix" || return
    [ -z "$clang" ] || c="'$clang', '--target=$triplet'"
    cat >"$prefix/${clang:-gcc}.ini" <<INI
[binaries]
c = [$c]
cpp = '$triplet-g++'
ar = '$triplet-ar'
strip = '$triplet-strip'
pkgconfig = 'pkg-config'
exe_wrapper = [$wrapper]

[properties]
needs_exe_wrapper = true
pkg_config_libdir = ['$prefix/lib/pkgconfig', '$prefix/usr/lib/$triplet/pkgconfig']

[built-in options]
c_link_args = '${links[*]}'
cpp_link_args = '${links[*]}'

[host_machine]
system = '$system'
cpu_family = '$family'
cpu = '$family'
endian = 'little'
INI
    echo "$prefix/${clang:-gcc}.ini"
}

# The triplet of the other architecture that has vector kernels, and its compiler's packages.
if [ "$(uname -m)" = aarch64 ]; then
    other=x86_64-linux-gnu other_packages=({gcc,g++}-x86-64-linux-gnu libc6-dev-amd64-cross)
else
    other=aarch64-linux-gnu other_packages=({gcc,g++}-aarch64-linux-gnu libc6-dev-arm64-cross)
fi

need_test_packages() {
    need gcc g++ git meson ninja-build pkg-config cmake check libsleef-dev libmpfr-dev qemu-user \
        "${other_packages[@]}"
    grep -qw avx512bw /proc/cpuinfo || need_bochs
}

# configure_cross DIRECTORY TRIPLET CLANG OPTION..., with the answers of the native build.
configure_cross() {
    local directory=$1 file kind=both
    file=$(cross_file "$2" "$3") || return
    [ "$2" != x86_64-linux-gnu ] || kind=static
    shift 3
    configure "$directory" --cross-file "$file" -Ddefault_library=$kind -Dwerror=true -Dtests=enabled \
        -Dbench=disabled -Danswers="$PWD/build/native/tests/answers" "$@"
}

configure_native() { configure build/native -Dwerror=true -Dtests=enabled -Dsleef=enabled "$@"; }
export other
