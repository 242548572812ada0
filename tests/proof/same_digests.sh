#!/usr/bin/env bash
# same_digests.sh NATIVE_DIGEST ITS_ISA RUN_ON_ISA ARCH ISA DIGEST: the two give the same bits on a
# sample of every f32 kernel. Exits with 77, "skipped", if ISA cannot be run.
set -euo pipefail
stride=65537
got=$("$3" "$4" "$5" "$6" "$5" $stride) || { status=$? && echo "$got" && exit $status; }
diff <("$1" "$2" $stride) - <<<"$got"
