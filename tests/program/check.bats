# shellcheck shell=bats
load helpers

prepare() { printf '2 3\n1 2 3\n4 5 0\n2 3\n2 1 3\n4 5 0\n0 0\n' >a.in; }

@test "ignores case, spacing and a byte-order mark" {
  for answers in 'YES\nNO\n' 'yes no' '\xEF\xBB\xBFYes\r\n\r\n\tnO \r\n'; do
    log_command "with $answers"
    printf %b "$answers" | loyd check a.in - | is 'ok: 2 answers'
  done
  printf 'solvable NOT\nsolvable' | loyd check a.in - --words 'Solvable,Not solvable' | is 'ok: 2 answers'
}

@test "names the first wrong, missing or extra answer" {
  refuses() { printf %b "$1" | fails 1 "<stdin>:$2${3:+; the case starts at line $3 of a.in}" loyd check a.in -; }
  refuses 'NO\nYES\n' '1:1: error: case 1: wrong answer: expected "YES", found "NO"' 1
  refuses 'YES\r\n\r\n NOPE' '3:2: error: case 2: wrong answer: expected "NO", found "NOPE"' 4
  refuses 'YES\n' '2:1: error: case 2: missing answer: expected "NO", found the end of the file' 4
  refuses 'YES NO NO' '1:8: error: extra answer after the last case: "NO"'
}

@test "believes the answer file" {
  printf 'TAK\nTAK\n' >a.ans
  printf 'tak tak' | loyd check a.in - a.ans | is 'ok: 2 answers'
  printf 'TAK NIE' | exits 1 loyd check a.in - a.ans
  err has 'case 2: wrong answer: expected "TAK"'
  echo TAK >a.ans
  fails 1 'a.ans:2:1: error: case 2: the answer file ends before this case; the case starts at line 4 of a.in' \
    loyd check a.in - a.ans < <(printf TAK)
}

@test "refuses a faulty input and a missing file" {
  echo YES NO >a.out
  cat a.in a.in | exits 1 loyd check - a.out
  exits 2 loyd check a.in absent
}

@test "reads what solve reads" {
  printf 'id,board\n1,123456708\n' >a.csv
  echo R | loyd check --ask moves --column board a.csv - | is 'ok: 1 answer'
}

@test "finds one wrong answer deep in a large file" {
  loyd gen --size 3x3 --cases 90000 --solvable yes --answers b.ans >b.in
  sed 77777s/YES/NO/ b.ans >b.out
  local fault='b.out:77777:1: error: case 77777: wrong answer: expected "YES", found "NO"'
  for last in -j1 -j8 b.ans; do
    fails 1 "$fault; the case starts at line $((77776 * 4 + 1)) of b.in" loyd check b.in b.out "$last"
  done
}
