#!/usr/bin/env bash
# library.sh LIBSIMDACT_SO VERSION: its soname and exports, and the header as strict C and C++.
set -euo pipefail
library=$1 header=$(dirname "$0")/../../include/simdact.h
set -x

readelf -d "$library" | grep 'SONAME.*\[libsimdact\.so\.0\]'
diff <(nm -D --defined-only "$library" | awk '{ print $3 }' | sort) \
    <(cc -E -P "$header" | grep -o 'simdact_[a-z0-9_]*(' | tr -d '(' | sort)
grep "define SIMDACT_VERSION \"$2\"" "$header"
cc -std=c99 -Wall -Wextra -pedantic -Werror -fsyntax-only "$header"
c++ -std=c++11 -Wall -Wextra -pedantic -Werror -fsyntax-only -x c++ "$header"
