# shellcheck shell=bats
# The memory that one long case takes.
load helpers

@test "comments inside a case take no memory" {
  (ulimit -v 150000 && loyd --version) &>/dev/null || skip 'this build needs more address space'
  # The comments have 200 MB.
  commented_board() {
    local row
    echo 1 "$((400 * 5000))"
    for row in {0..399}; do
      printf '%s # %500000s\n' "$(seq -s ' ' "$((row * 5000))" "$((row * 5000 + 4999))")" ''
    done
    echo 0 0
  }
  commented_board | (ulimit -v 150000 && loyd solve) | is YES
}
