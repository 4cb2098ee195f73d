#!/usr/bin/env bash
# usage: tests/scripts/layers.sh
# A folder of src may include only itself and the folders below it in the table of docs/architecture.md.
set -euo pipefail
# shellcheck source=tests/scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# usage: upward_includes SOURCE_FOLDER
# Prints each include that goes upward, and each file whose folder the table lacks. The public headers are part of cpp.
upward_includes() {
  # shellcheck disable=SC2016  # The backquotes are Markdown's.
  sed -nE 's/^\| `src\/[a-z]+\/([a-z]+)`.*/\1/p' "$root/docs/architecture.md" >layers
  (cd "$1" && grep -rE '^ *# *include *["<]' .) | awk -F '[/"<]' '
    NR == FNR { depth[$0] = NR; next }
    { included = $5 == "loyd" ? "cpp" : $5 }
    !($3 in depth) || included == ".." || (included in depth && depth[included] < depth[$3])' layers -
}

expect "includes that go upward" "" "$(upward_includes "$root/src")"

mkdir -p sample/{core/base,input/pipeline,input/unlisted}
echo '#include "base/text.hpp"' | tee sample/input/pipeline/good.cpp >sample/input/unlisted/bad.cpp
echo '#include "pipeline/cases.hpp"' >sample/core/base/bad.cpp
echo '#include <loyd/error.hpp>' >sample/input/pipeline/bad.cpp
expect "the faults of a sample" "./core/base/bad.cpp ./input/pipeline/bad.cpp ./input/unlisted/bad.cpp" \
  "$(upward_includes sample | cut -d : -f 1 | sort | xargs)"
