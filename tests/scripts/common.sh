# shellcheck shell=bash
# Sourced by the test scripts. Leaves them in an empty folder outside the checkout, which is removed at the end.

# shellcheck disable=SC2034  # For the scripts.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# usage: expect WHAT EXPECTED ACTUAL
expect() {
  [[ $3 == "$2" ]] || fail "$1: expected '$2', got '$3'"
}
