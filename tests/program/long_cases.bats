# shellcheck shell=bats
# The memory that one long case takes.
load helpers

@test "comments inside a case take no memory" {
  (ulimit -v 200000 && loyd --version) &>/dev/null || skip 'this build needs more address space'
  commented_board() { echo 600 1 && for tile in {0..599}; do printf '%d # %500000s\n' "$tile" x; done && echo 0 0; }
  commented_board | (ulimit -v 200000 && loyd solve) | is YES
}
