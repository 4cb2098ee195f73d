# shellcheck shell=bats
# `split` and `pick`.
load helpers

first=$'1 2\n1 0'
second=$'2 3\n1 2 3\n4 5 0'
third=$'1 2\n0 1'

prepare() { printf '%s\n' "$first" "$second" "$third" '0 0' >a.in; }

@test "split by cases" {
  loyd split a.in --cases 2 -o p | is_empty
  files | is a.in p/0001.in p/0002.in
  is "$first" "$second" '0 0' <p/0001.in
  is "$third" '0 0' <p/0002.in
}

@test "split by bytes counts the end marker" {
  loyd split a.in --bytes 28 -o p | is_empty
  loyd split a.in --bytes 27 -o q | is_empty
  is "$first" "$second" '0 0' <p/0001.in
  is "$first" '0 0' <q/0001.in
}

@test "split warns of a case that fits no part" {
  exits 0 loyd split a.in --bytes 19 -o p
  out is_empty
  err is 'a.in: warning: case 2 alone exceeds --bytes, and so does its part'
  is "$second" '0 0' <p/0002.in
}

@test "split gives each part its own count" {
  printf '3\r\n2 -9223372036854775808 +07\r\n0\r\n1 5' | loyd split -f invcnt - --cases 2 -o p | is_empty
  files | is a.in p/0001.in p/0002.in
  is 2 2 -9223372036854775808 7 0 <p/0001.in
  is 1 1 5 <p/0002.in
}

@test "split of a faulty file leaves nothing" {
  loyd gen --size 3x3 --bytes 1M | sed '$d' | exits 1 loyd split - --bytes 300K -o p
  find . -mindepth 1 | is ./a.in
}

@test "split never replaces a differing part" {
  loyd split a.in --cases 2 -o p | is_empty
  cp -R p before
  loyd split a.in --cases 2 -o p | is_empty
  exits 2 loyd split a.in --cases 1 -o p
  exits 2 loyd split p/0001.in --cases 1 -o p
  diff -r before p
}

@test "split needs a limit and a folder" {
  exits 2 loyd split a.in -o p
  exits 2 loyd split a.in --cases 1
}

@test "pick gives each case once, in input order" {
  loyd pick a.in 2 | is "$second" '0 0'
  loyd pick a.in 3,1 | is "$first" "$third" '0 0'
  loyd pick a.in 2-3,1-2,2 | same_as a.in
}

@test "pick writes the exact layout" {
  printf '3\r\n1,2,3,x\r\n0,1,2,3\r\n03,2,1,0' | loyd pick -f counted --size 2x2 - 3,1-1,3 | is 2 '1 2' '3 0' '3 2' '1 0'
}

@test "pick finds cases deep in a large file" {
  loyd gen --size 3x3 --cases 60000 >b.in
  loyd pick b.in 17,50000-50001 | same_as <(sed -n '65,68p; 199997,200004p; $p' b.in)
}

@test "pick minds only faults up to its last case" {
  printf '%s\n' "$first" '1 2' '1 1' "$third" '0 0' >b.in
  loyd pick - 1 <b.in | is "$first" '0 0'
  exits 1 loyd pick - 2 <b.in
  exits 1 loyd pick - 3 <b.in
}

@test "pick refuses cases that are not there" {
  fails 2 'a.in: error: there is no case 4; the file has 3 cases' loyd pick a.in 2-4
  for list in 0 3-2 '1,' 1-- 0- 1-2-3 one; do
    exits 2 loyd pick a.in "$list"
    err has 'such as 17,40-45'
  done
}

@test "pick takes all cases, an open end, or a list in a file" {
  loyd pick a.in | same_as a.in
  loyd pick a.in 2- | is "$second" "$third" '0 0'
  fails 2 'a.in: error: there is no case 4; the file has 3 cases' loyd pick a.in 4-
  printf '\xEF\xBB\xBF3\r\n\r\n1, 3-\r\n' >list
  loyd pick a.in @list | is "$first" "$third" '0 0'
  exits 2 loyd pick a.in @list -o list
  printf '1\n 2,x\n' >list
  exits 2 loyd pick a.in @list
  err matches '^list:2:2: error: .* not "x"'
}

@test "pick reads a list that is one long word" {
  loyd gen --size 2x2 --cases 9000 >b.in
  seq -s , 1 3 9000 >list
  loyd pick b.in @list | loyd count | same_as <(loyd count b.in | sed -n '1~3p')
}

@test "pick filters by the answer, and counts what is left" {
  loyd gen -f counted --size 3x3 --cases 50000 -o b.in --answers b.ans
  loyd pick -f counted b.in --solvable no >c.in
  head -n 1 c.in | is "$(grep -c NO b.ans)"
  loyd solve -f counted c.in | same_as <(grep NO b.ans)
  exits 0 loyd pick a.in --solvable no
  out is '0 0'
  err is 'a.in: warning: no case was picked'
}

@test "pick converts to a format or to a problem's layout" {
  printf '1 2 3\n4 0 5\n7 8 6\n' >board
  loyd pick -f auto board | same_as board
  loyd pick -f auto board --to poj2893 | is '3 3' '1 2 3' '4 0 5' '7 8 6' '0 0'
  loyd pick -f auto board --to digits | is 123405786
  loyd pick -f auto board --to uva652 | is 1 '' '1 2 3 4 x 5 7 8 6'
  echo 1 2 3 4 x 5 7 8 6 | loyd pick --problem poj1077 - --to bare | same_as board
  echo 5 -1 7 | loyd pick -f list - --to aoj-alds1-5-d | is 3 '5 -1 7'
}

@test "pick refuses what the other layout cannot hold" {
  refuses() {
    exits 2 loyd pick "${@:2}" -o b.in
    err has "$1"
    files | is a.in
  }
  refuses 'a.in:3:1: error: case 2: cannot write a case of size 2x3: the output takes only size 1x2' a.in --to bare
  refuses 'only square boards' a.in --to square
  refuses 'only size 3x3' a.in --to hdu1043
  refuses 'asks for sequences' a.in --to list
  refuses 'asks for pairs' a.in --to ch0503
  refuses 'unknown problem' a.in --to nothing
  echo 1 5 1 6 | refuses 'only one case' -f poj2299 - --to list
  echo 1 0 | refuses 'no empty sequence' -f invcnt - --to poj2299
}

@test "what pick converts is valid in its new layout" {
  loyd gen --problem ch0503 --size 3x3 -o pairs.in
  exits 2 loyd pick --problem ch0503 pairs.in --to poj2893
  err has 'holds pairs of boards, but --to asks for single boards'
  loyd pick --problem ch0503 --goal paired pairs.in --to bare | loyd validate -f bare --size 3x3 --goal paired | has valid
  exits 2 loyd pick a.in --solvable no --to bare
  err has 'the output takes at least one'
  echo 'blank = "5"' >five.toml
  exits 2 loyd pick a.in --to five.toml
  err has 'case 2: cannot write a case of size 2x3: the output takes 5 for the blank'
  printf 'format = "digits"\nblank = "A"\n' >ten.toml
  loyd gen --size 4x4 | exits 2 loyd pick - --to ten.toml
  err has 'takes A for the blank'
}

@test "pick keeps the goal file of --to, and its size" {
  printf '1 2 3\n4 5 0\n' >goal
  echo 'goal-file = "goal"' >p.toml
  fails 2 'goal: error: the output would overwrite an input' loyd pick a.in 2 --to p.toml -o goal
  exits 2 loyd pick a.in 1 --to p.toml
  err has 'only size 2x3'
}
