#!/usr/bin/env bash
# With SIMDACT_REQUIRE_ISA, run-on-isa turns a skip into a failure, unless emulation was turned off.
# shellcheck source=tests/integration/common.sh
source "$(dirname "$0")/common.sh"
unset SIMDACT_REQUIRE_ISA SIMDACT_NO_EMULATION

# expect_status STATUS ARCH PROGRAM_STATUS
expect_status() {
    local status=0
    "$here/../run-on-isa" "$2" scalar sh -c "exit $3" || status=$?
    [ $status = "$1" ] || fail "the status was $status in: $*"
}

expect_status 77 "$(uname -m)" 77
expect_status 77 unemulated 0
export SIMDACT_REQUIRE_ISA=1
expect_status 0 "$(uname -m)" 0
expect_status 3 "$(uname -m)" 3
expect_status 1 "$(uname -m)" 77
expect_status 1 unemulated 0
SIMDACT_NO_EMULATION=1 expect_status 77 unemulated 0
