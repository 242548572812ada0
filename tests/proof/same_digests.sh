#!/usr/bin/env bash
# same_digests.sh ARCH ISA DIGEST ARCH ISA DIGEST: the two programs give the same bits on a sample of
# every f32 kernel. Exits with 77, "skipped", if either cannot be run.
set -euo pipefail

digest() { "$(dirname "$0")/../run-on-isa" "$1" "$2" "$3" "$2" 65537; }

first=$(digest "${@:1:3}") || { status=$? && echo "$first" && exit $status; }
second=$(digest "${@:4:3}") || { status=$? && echo "$second" && exit $status; }
diff - <(echo "$second") <<<"$first"
