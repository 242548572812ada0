#!/usr/bin/env bash
# example.sh CHOOSE_ACTIVATION: identity must fail where tanh, relu and PReLU succeed.
set -euo pipefail
"$1" | awk '
    { print; accuracy[$1] = $2 + 0; steps[$1] = $3 }
    END {
        fails = accuracy["identity"] > 0 && accuracy["identity"] < 70 && steps["identity"] == "never"
        exit !(fails && accuracy["tanh"] > 95 && accuracy["relu"] > 95 && accuracy["prelu"] > 95)
    }'
