# shellcheck shell=bats
load helpers

yes_then_no() { printf '2 3\n1 2 3\n4 5 0\n2 3\n2 1 3\n4 5 0\n0 0\n'; }

# A file for each status.
write_mixed_folder() {
  mkdir d
  yes_then_no | tee d/differs.in d/new.in >d/ok.in
  printf 'YES\nYES\n' >d/differs.ans
  printf '\xEF\xBB\xBFyes\r\n\r\n  No' >d/ok.ans
  printf '2 3\n1 2 3\n4 5 0\n' >d/invalid.in
  echo YES >d/orphan.ans
}

# usage: reported_mixed_folder STATUS_OF_NEW
reported_mixed_folder() {
  local cut_short='d/invalid.in:4:1: error: the end marker "0 0" is missing; the file may be cut short'
  out is $'differs\td/differs.in\td/differs.ans:2: case 2: wrong answer: expected "NO", found "YES"' \
    $'invalid\td/invalid.in\t'"$cut_short" \
    "$1"$'\td/new.in\td/new.ans' \
    $'ok\td/ok.in\td/ok.ans' \
    $'orphan\td/orphan.ans\tthere is no input for this answer file'
  err is "$cut_short"
}

@test "writes what is missing and keeps the rest" {
  write_mixed_folder
  exits 1 loyd answers d
  reported_mixed_folder written
  is YES NO <d/new.ans
  is YES YES <d/differs.ans
  files | is d/{differs.ans,differs.in,invalid.in,new.ans,new.in,ok.ans,ok.in,orphan.ans}
}

@test "--verify writes nothing" {
  write_mixed_folder
  before=$(files)
  exits 1 loyd answers --verify d
  reported_mixed_folder missing
  files | is "$before"
  exits 0 loyd answers --verify d/ok.in
  exits 1 loyd answers --verify d/new.in
}

@test "an orphan fails only --verify" {
  mkdir -p d/deep
  yes_then_no >d/a.in
  touch d/deep/b.ans
  exits 0 loyd answers d
  exits 1 loyd answers --verify d
}

@test "--force replaces only what differs and has a sound input" {
  write_mixed_folder
  echo old >d/invalid.ans
  exits 1 loyd answers --force d
  out starts_with $'written\td/differs.in\t'
  is YES NO <d/differs.ans
  is old <d/invalid.ans
  matches '  No$' <d/ok.ans
}

@test "too few or too many answers differ" {
  yes_then_no >a.in
  echo YES >a.ans
  exits 1 loyd answers a.in
  out is $'differs\ta.in\ta.ans:2: case 2: missing answer: expected "NO", found the end of the file'
  err is_empty
  echo YES NO NO >a.ans
  exits 1 loyd answers a.in
  out is $'differs\ta.in\ta.ans:1: extra answer after the last case: "NO"'
  err is_empty
}

@test "an unreadable file stops no other" {
  yes_then_no | tee b.in c.txt >d.in
  mkdir b.ans
  exits 2 loyd answers a.in b.in c.txt - d.in
  out cut -f 1,2 | is $'unreadable\t'{a.in,b.in,c.txt,'<stdin>'} $'written\td.in'
  err has '<stdin>: error: the name must end in .in'
}

@test "a fault late in a large input leaves no file" {
  loyd gen --size 3x3 --bytes 1M | sed '$s/0 0/3 3/' >a.in
  exits 1 loyd answers a.in
  files | is a.in
}

@test "names the file by the stem and --ext" {
  yes_then_no | gzip >a.in.gz
  loyd answers --ext out --words Yes,No --print jsonl a.in.gz |
    is '{"status":"written","path":"a.in.gz","detail":"a.out"}'
  is Yes No <a.out
  exits 2 loyd answers --ext in a.in.gz
  exits 2 loyd answers --force --verify a.in.gz
}

@test "two inputs do not take an answer file from each other" {
  mkdir d
  yes_then_no >d/a.in
  echo 0 0 | gzip >d/a.in.gz
  exits 1 loyd answers --force d
  out cut -f 1 | is written differs
  err is_empty
  is YES NO <d/a.ans
}

@test "shards report each file and orphan once" {
  write_mixed_folder
  exits 1 loyd answers --verify d
  for k in 1 2 3; do loyd answers --verify d --shard $k/3 2>/dev/null || true; done | sort | same_as <(out sort)
  loyd answers d --shard 2/2 | is $'written\td/new.in\td/new.ans' $'ok\td/ok.in\td/ok.ans'
}

@test "an input that breaks a bound gets no answer" {
  refuses() {
    printf '%b' "$2" | tee old.in >new.in
    echo kept >old.ans
    exits 1 loyd answers --force old.in new.in "${@:3}"
    out cut -f 1 | is invalid invalid
    err has "$1"
    files | is new.in old.ans old.in
    is kept <old.ans
  }
  refuses 'at most 1 case' '1\n5\n1\n6\n' --problem aoj-alds1-5-d
  refuses 'found -5' '1\n-5\n0\n' --problem poj2299
  refuses 'distinct values' '2\n5\n5\n0\n' --problem poj2299
  refuses 'odd side' '2 2\n1 2\n3 0\n0 0\n' --problem poj2893
  refuses 'a solvable board' '2 1 3\n4 5 6\n7 8 0\n' --problem aoj-alds1-13-b
  refuses 'found one of 0' '2 2\n1 2\n3 0\n0 0\n' --distance 1..4
  refuses 'at most 9 bytes' '2 2\n1 2\n3 0\n0 0\n' --bytes 9
  loyd answers new.in | starts_with written
}

@test "the files that a folder does not stand for are counted" {
  mkdir -p d/deep
  yes_then_no | tee d/a.in d/deep/2.txt >d/1.txt
  local line='loyd: passed over 2 other files, such as d/1.txt; a folder stands for its *.in, *.in.gz and *.in.zst'
  for name in answers solve count moves validate pick; do
    exits 0 loyd "$name" d
    err is "$line"
  done
  exits 0 loyd judge d 'loyd solve'
  err is "$line"
  loyd solve -q d | is YES NO
  loyd solve d d/1.txt d/deep/2.txt | wc -l | is 6
}

@test "in tsv no file name starts a formula or a quoted cell" {
  for name in {=,+,-,@,\"}1.in; do
    yes_then_no >"./$name"
    for command in solve count moves validate answers; do
      loyd "$command" --print tsv -- "$name" | tr '\t' '\n' >cells
      has $'\n'"./$name"$'\n' <cells
      lacks $'\n[-=+@"]' <cells
    done
  done
  loyd judge --print tsv =1.in 'loyd solve' | has $'\t./=1.in\t'
  loyd solve --print jsonl =1.in | has '"file":"=1.in"'
}
