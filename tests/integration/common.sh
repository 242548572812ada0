# shellcheck shell=bash
# What the scripts here share. Each runs in a new directory that holds the README's program as main.c.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(cd "$here/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
started_in=$PWD
cd "$work"
unset SIMDACT_MAX_ISA LD_LIBRARY_PATH
# shellcheck disable=SC2016  # The backquotes are Markdown's.
sed -n '/^```c$/,/^```$/{/```/!p;/^```$/q}' "$root/README.md" >main.c

# Meson names built files relative to where it started the script.
absolute() { (cd "$started_in" && realpath "$1"); }

fail() { echo "failed: $*" >&2 && exit 1; }

need_program() { command -v "$1" >/dev/null || { echo "skipped: $1 is not installed" && exit 77; }; }

# expect_error PATTERN COMMAND...: the command must fail, and say why.
expect_error() {
    if "${@:2}" >error 2>&1; then fail "this should not have worked: ${*:2}"; fi
    tr -s ' \n' ' ' <error | grep -- "$1" >/dev/null || fail "no '$1' in: $(cat error)"
}

# expect_simd PROGRAM: the README's program must run on the best kernels that the CPU has.
expect_simd() {
    local isa=scalar
    ! grep -qw asimd /proc/cpuinfo || isa=neon
    ! grep -qw avx2 /proc/cpuinfo || isa=avx2
    ! grep -qw avx512bw /proc/cpuinfo || isa=avx512
    [ "$("$1")" = "$isa: -8.959e-12 -0.1587 0 1.954" ] || fail "$1 printed: $("$1")"
}

# Builds ./every-call against a library, or against sources and flags.
build_every_call() { ${CC:-cc} -O1 -I"$root/include" "$here/every_call.c" "$@" -lm -pthread -o every-call; }

# expect_part WHOLE ONLY TYPES GRADIENTS: ./every-call must give the bits in the file WHOLE for what
# was chosen, and find the rest left out.
expect_part() {
    awk -v chosen="$2,$3,bytes,value,${4/true/gradient}" '
        BEGIN { for (i = split(chosen, names, ","); i > 0; i--) kept[names[i]] = 1 }
        {
            for (i = split($3 "," $4 "," $5, needs, ","); i > 0; i--)
                if (!(needs[i] in kept)) $6 = "left-out"
            print
        }' "$1" >expected
    grep -qv left-out expected || fail "the part is empty"
    ./every-call >got
    diff expected got >difference || fail "the part differs: $(head -20 difference)"
}
