# shellcheck shell=bash
# Getting what the scripts need. Only `need` changes the system; the rest goes to the user's cache.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/simdact

# need PACKAGE...: installs the Debian or Ubuntu packages that are missing. On other systems it
# names them, and the build then says which are really absent.
need() {
    if ! command -v apt-get >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing: ${missing[*]}" >&2
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

is_available() { apt-cache show "$1" 2>/dev/null | grep '^Package:' >/dev/null; }

# need_python_tools NAME REQUIREMENT...: installs them from PyPI into $cache/NAME.
need_python_tools() {
    local tools=$cache/$1
    shift
    [ "$(cat "$tools/complete" 2>/dev/null)" != "$*" ] || return 0
    need python3-venv
    echo "Installing into $tools: $*" >&2
    python3 -m venv "$tools" && "$tools/bin/pip" install --quiet "$@" && echo "$*" >"$tools/complete"
}

# private_apt ARCH COMMAND...: apt-get or apt-cache for another architecture and for sources, from
# the system's mirrors but with its own state, so the system needs no foreign architecture.
private_apt() {
    local state=$cache/apt/$1 tool=$2
    local options=(-o "APT::Architecture=$1" -o "APT::Architectures=$1" -o "Dir::Cache=$state"
        -o "Dir::State::Lists=$state/lists" -o Dir::State::status=/dev/null
        -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Etc::SourceParts=$state/none"
        -o "APT::Sandbox::User=$(id -un)")
    shift 2
    if [ -z "$(find "$state/sources.list" -mmin -60 2>/dev/null)" ]; then
        mkdir -p "$state/lists/partial" "$state/none"
        # shellcheck disable=SC2016  # These are apt's fields.
        apt-get indextargets --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' |
            sort -u | sed 's/.*/deb &\ndeb-src &/' >"$state/sources.list"
        # A mirror may lack this architecture and still have the sources.
        apt-get "${options[@]}" update -qq 2>/dev/null || true
    fi
    "$tool" "${options[@]}" "$@"
}

# unpack_packages ARCH DIRECTORY PACKAGE...
unpack_packages() {
    local arch=$1 into=$2 downloads package
    shift 2
    echo "Unpacking into $into: $*" >&2
    downloads=$(mktemp -d)
    (cd "$downloads" && private_apt "$arch" apt-get download -qq "$@") || return
    mkdir -p "$into"
    for package in "$downloads"/*.deb; do dpkg-deb -x "$package" "$into"; done
    rm -r "$downloads"
}

# The kernel and shell that tests/run-on-bochs boots.
need_bochs() {
    need bochs bochs-term bochsbios vgabios isolinux syslinux-common xorriso cpio
    local guest=$cache/bochs-guest kernel
    [ ! -f "$guest/vmlinuz" ] || return 0
    kernel=$(private_apt amd64 apt-cache depends linux-image-cloud-amd64 linux-image-virtual 2>/dev/null |
        awk '/Depends: linux-image-[0-9]/ { print $2; exit }') || true
    if [ -z "$kernel" ] || ! unpack_packages amd64 "$guest/packages" busybox-static "$kernel"; then
        echo "Found no x86-64 kernel for Bochs, so AVX-512 will be skipped." >&2
        return 0
    fi
    find "$guest/packages" -type f -path '*/bin/busybox' -exec mv {} "$guest/busybox" \;
    mv "$guest"/packages/boot/vmlinuz-* "$guest/vmlinuz"
    rm -r "$guest/packages"
}

need_wasm() { need clang-19 lld-19 wasi-libc libclang-rt-19-dev-wasm32 nodejs; }

# need_conda NAME PACKAGE...: installs them into $cache/NAME. Fails if there is no micromamba.
need_conda() {
    local prefix=$cache/$1
    shift
    [ "$(cat "$prefix/complete" 2>/dev/null)" != "$*" ] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "These come from conda-forge, which needs micromamba on the PATH: $*" >&2
        return 1
    fi
    echo "Installing into $prefix: $*" >&2
    micromamba create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge "$@" >&2 &&
        echo "$*" >"$prefix/complete"
}

# The peer libraries and their Python tools. llama.cpp brings ggml; later builds of it need a newer
# MKL than PyTorch 2.10 allows.
# shellcheck disable=SC2034  # The scripts use it.
peers=$cache/peers
need_peers() {
    need_conda peers onednn 'pytorch-cpu=2.10' 'onnxruntime-cpp=1.24=*cpu' 'onnxruntime=1.24' onnx \
        matplotlib-base tokenizers huggingface_hub 'onnxscript=0.5' 'llama.cpp=8646=cpu*'
}

# configure DIRECTORY OPTION...: sets up a Meson build, or updates its options.
configure() {
    local directory=$1 log
    shift
    [ ! -f "$directory/build.ninja" ] || set -- --reconfigure "$@"
    log=$(meson setup "$directory" "$@" 2>&1) || { echo "$log" >&2 && return 1; }
}
