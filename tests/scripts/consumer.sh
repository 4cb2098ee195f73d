#!/usr/bin/env bash
# usage: tests/scripts/consumer.sh BUILD_FOLDER
# Builds and runs tests/consumer against an installed loyd, and against one that FetchContent clones.
set -euo pipefail
build=$(realpath "$1")
# shellcheck source=tests/scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# usage: try_consumer NAME CMAKE_OPTION...
try_consumer() {
  cmake -S consumer -B "$1" -G Ninja --log-level=WARNING "${@:2}"
  cmake --build "$1" >"$1.log" || fail "$1: $(<"$1.log")"
  "$1/consumer" "$root/examples/poj2893.in" | diff consumer/expected.txt - || fail "$1: the output differs"
  echo "$1 works"
}

cp -R "$root/tests/consumer" .

cmake --install "$build" --prefix first-place >/dev/null
mv first-place installed  # An installation must not depend on where it was put.
try_consumer find_package -DCMAKE_PREFIX_PATH="$scratch/installed"

# A repository of the working tree, so that changes are tested before they are committed. This build is not a unity
# build, so it also shows a missing #include.
git init --quiet --initial-branch=main repository
cp -R "$root"/{CMakeLists.txt,cmake,include,src} repository
git -C repository add .
git -C repository -c user.name=test -c user.email=test@example.com commit --quiet --no-gpg-sign --message=Snapshot
try_consumer FetchContent -DLOYD_GIT_URL="file://$scratch/repository" -DCMAKE_DISABLE_FIND_PACKAGE_CLI11=ON \
  --no-warn-unused-cli
