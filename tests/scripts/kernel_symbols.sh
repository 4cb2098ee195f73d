#!/usr/bin/env bash
# usage: tests/scripts/kernel_symbols.sh LIBRARY
# The linker keeps any one copy of a weak function. Were that the copy compiled for AVX, older CPUs would crash.
set -euo pipefail
library=$(realpath "$1")
# shellcheck source=tests/scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

nm --demangle --print-file-name "$library" >symbols
for level in Avx2 Avx512; do
  grep -i ":$level.cpp.o:" symbols >own || fail "the library has no object for $level"
  grep -q "k${level}Kernels" own || fail "the object for $level does not hold its kernels"
  if grep ' W ' own | grep -v "simd::$level"; then
    fail "the object for $level defines the weak functions above, which other files may share"
  fi
done
