#!/usr/bin/env bash
# usage: tests/scripts/plain_configure.sh
# Without presets the build is optimised, and without tests it needs none of their libraries.
set -euo pipefail
# shellcheck source=tests/scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

cmake -S "$root" -B . --log-level=WARNING --no-warn-unused-cli -DBUILD_TESTING=OFF \
  -DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON -DCMAKE_DISABLE_FIND_PACKAGE_benchmark=ON
expect 'the kind of build' CMAKE_BUILD_TYPE:STRING=Release "$(grep ^CMAKE_BUILD_TYPE: CMakeCache.txt)"
