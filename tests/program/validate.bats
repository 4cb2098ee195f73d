# shellcheck shell=bats
load helpers

two_cases='2 3\n1 2 3\n4 5 0\n3 2\n1 2\n0 4\n3 5\n0 0\n'

# usage: invalid TEXT [OPTION...]
invalid() {
  printf %b "$1" >a.in
  exits 1 loyd validate a.in "${@:2}"
  out is 'a.in: invalid'
}

@test "names each fault of layout, which --lenient allows" {
  fault() {
    invalid "$1"
    err is "a.in:$2"
    loyd validate --lenient a.in >/dev/null
  }
  fault '2 3\n1 2 3 \n4 5 0\n0 0\n' '2:6: error: case 1: expected a line end, found a space before the line end'
  fault '2 3\n1 2  3\n4 5 0\n0 0\n' '2:5: error: case 1: expected a number, found a second space'
  fault '2 3\n1 2 3\n 4 5 0\n0 0\n' '3:1: error: case 1: expected a number, found a space at the start of the line'
  fault '2 3\n1\t2 3\n4 5 0\n0 0\n' '2:2: error: case 1: expected a space or LF, found a tab'
  fault '2 3\n1,2 3\n4 5 0\n0 0\n' '2:2: error: case 1: expected a space or LF, found ","'
  fault '2 3\n1 2 3\n4 5 0\r\n0 0\n' '3:6: error: case 1: expected LF, found CRLF'
  fault '2 3\n\n1 2 3\n4 5 0\n0 0\n' '2:1: error: case 1: expected no empty line, found one'
  fault '2 3\n1 2 3\n4 5 0\n0 0\n\n' '5:1: error: expected no empty line, found one'
  fault '2 3\n1 2 3\n4 5 0\n0 0' '4:4: error: expected LF, found the end of the file: no final newline'
  fault '\xEF\xBB\xBF2 3\n1 2 3\n4 5 0\n0 0\n' '1:1: error: case 1: expected a number, found a byte-order mark'
  fault '2 3\n# hi\n1 2 3\n4 5 0\n0 0\n' '2:1: error: case 1: expected a number, found a comment'
  fault '2 3\n1 02 3\n4 5 0\n0 0\n' '2:3: error: case 1: expected a plain number, found a leading zero: "02"'
  fault '2 3\n1 +2 3\n4 5 0\n0 0\n' '2:3: error: case 1: expected a plain number, found a sign: "+2"'
  fault '2 3\n1 2 3\n4 5 x\n0 0\n' '3:5: error: case 1: expected a plain number, found a blank mark: "x"'
  fault '2 3\n1 2 3\n4 5 0\n3 3\n1 2 3 4 5 6\n7 8 0\n0 0\n' \
    '5:7: error: case 2: expected the line to end here, found another number'
}

@test "gives a column to a byte that is no UTF-8" {
  invalid '2 3\n1 2 3\n4 \xB0,0\n0 0\n'
  err is 'a.in:3:3: error: case 1: expected a tile, found "\xb0"' \
    'a.in:3:4: error: case 1: expected a space or LF, found ","'
}

@test "refuses what solve can be told to take, even if lenient" {
  for cases in 'Title\n2 3\n1 2 3\n4 5 0\n0 0\n' '2 3\n1 2 3\n4 5 0\n' '2 3\n1 2 3\n4 5 0\n0 0\n7\n' \
    '2 3\n1 2 3\n4 5 0\n2 3\n1 2\n3 4\n5 0\n0 0\n'; do
    log_command "with $cases"
    printf %b "$cases" >a.in
    exits 0 loyd solve --as-is <a.in
    exits 1 loyd validate <a.in
    exits 1 loyd validate --lenient <a.in
  done
}

@test "goes on after faults of tiles and spacing, up to the limit" {
  local faults=('a.in:3:3: error: case 1: tile 1 appears twice (first at line 2); tile 5 is missing'
    'a.in:4:4: error: case 2: expected a line end, found a space before the line end'
    'a.in:6:3: error: case 2: tile 9 is too large; a 2x3 board holds 0 to 5; tile 5 is missing')
  invalid '2 3\n1 2 3\n4 1 0\n2 3 \n1 2 3\n4 9 0\n0 0\n'
  err is "${faults[@]}"
  exits 1 loyd validate a.in --max-errors 2
  out is 'a.in: invalid, not checked past 2 faults'
  err is "${faults[@]:0:2}"
  loyd gen --size 9x9 --cases 9 | sed 's/$/ /' | exits 1 loyd validate
  err wc -l | is 20
}

@test "goes to the next file after a wrong number of tiles" {
  printf '2 3\n1 2\n4 5 0\n2 3 \n1 1 1\n1 1 1\n0 0\n' >a.in
  printf %b "$two_cases" >c.in
  exits 2 loyd validate a.in b.in c.in
  err is 'a.in:2:3: error: case 1: expected 3 numbers on the line, found 2' \
    'b.in: error: cannot open: No such file or directory'
  out starts_with $'a.in: invalid\nb.in: unreadable\nc.in: valid, 2 cases'
  out has 'total: 1 of 3 files valid, with 2 cases'
  exits 2 loyd validate a.in b.in
  out is 'a.in: invalid' 'b.in: unreadable' 'total: 0 of 2 files valid'
}

@test "demands the bounds" {
  fault() {
    invalid "${@:2}"
    err is "a.in:$1"
  }
  local even='2 2\n1 2\n3 0\n0 0\n'
  fault '1:1: error: case 1: expected 2..999 rows, found 1' '1 3\n1 2 0\n0 0\n'
  fault '1:1: error: case 1: expected 2..999 columns, found 1000' '3 1000\n1 2 0\n'
  fault '1:1: error: case 1: expected at least one odd side, found 2x2; --allow-even permits that' "$even"
  fault '4:1: error: case 2: expected 3..9 columns, found 2' "$two_cases" --size 2..3x3..9
  fault '4:1: error: case 2: the header says 3x2, but --size says 2x3' "$two_cases" --size 2x3
  fault '4:1: error: case 2: expected at most 1 case, found more' "$two_cases" --cases 1
  fault '8:4: error: expected at most 35 bytes, found more from here on' "$two_cases" --bytes 35
  fault '1:1: error: case 1: expected a length of 2..9, found 1' '1\n-4\n0\n' -f poj2299 --size 2..9
  printf %b "$two_cases" | exits 0 loyd validate --cases 2 --bytes 36
  printf %b "$even" | exits 0 loyd validate --allow-even
  printf %b "$even" | exits 0 loyd validate --size 2x2
}

@test "reports excess bytes in input order" {
  invalid '2 3 \n1 2 3\n4 5 0 \n0 0\n' --bytes 5
  err is 'a.in:1:4: error: case 1: expected a line end, found a space before the line end' \
    'a.in:2:1: error: expected at most 5 bytes, found more from here on' \
    'a.in:3:6: error: case 1: expected a line end, found a space before the line end'
}

@test "finds duplicates within and across files" {
  printf %b "$two_cases" >a.in
  # The first has the tiles of a case of a.in in another shape.
  printf '3 2\n1 2\n3 4\n5 0\n3 2\n1 2\n0 4\n3 5\n3 2\n1 2\n3 4\n5 0\n0 0\n' >b.in
  loyd validate a.in b.in >/dev/null
  exits 1 loyd validate --duplicates a.in b.in
  err is 'b.in:5:1: error: case 2: expected a new case, found a duplicate of case 2 of a.in' \
    'b.in:9:1: error: case 3: expected a new case, found a duplicate of case 1'
  printf '1\none\n1\ntwo\n' | exits 1 loyd validate --duplicates -f poj2299
  err lacks duplicate
}

@test "finds the one duplicate among many cases" {
  loyd gen --size 2x4 --pattern all >a.in
  loyd pick a.in 31234 >b.in
  exits 1 loyd validate --size 2x4 --duplicates a.in b.in
  err is 'b.in:1:1: error: case 1: expected a new case, found a duplicate of case 31234 of a.in'
}

@test "reports coverage as text" {
  printf '2 3\n1 2 3\n4 5 0\n0 0\n' >a.in
  printf '3 3\n1 2 3\n4 5 0\n7 8 6\n3 3\n2 1 3\n4 5 6\n7 8 0\n0 0\n' >b.in
  cat >report <<END
a.in: valid, 1 case (1 YES, 0 NO), rows 2, columns 3
  bounds reached               rows=2 columns=3
  bounds not reached           rows=4 cases=2
  always-yes                   PASSES: no case catches it
  always-no                    caught by case 1
  ignores-blank-row            cannot fail within these bounds
  adds-blank-row-on-odd-width  PASSES: no case catches it
  tests-rows-not-columns       PASSES: no case catches it
  counts-the-blank             caught by case 1
b.in: valid, 2 cases (1 YES, 1 NO), rows 3, columns 3
  bounds reached               columns=3 cases=2
  bounds not reached           rows=2 rows=4
  always-yes                   caught by case 2
  always-no                    caught by case 1
  ignores-blank-row            cannot fail within these bounds
  adds-blank-row-on-odd-width  caught by case 1
  tests-rows-not-columns       PASSES: no case catches it
  counts-the-blank             caught by case 1
total: 2 of 2 files valid, with 3 cases (2 YES, 1 NO), rows 2..3, columns 3
  bounds reached               rows=2 columns=3 cases=2
  bounds not reached           rows=4
  always-yes                   caught by case 2 of b.in
  always-no                    caught by case 1 of a.in
  ignores-blank-row            cannot fail within these bounds
  adds-blank-row-on-odd-width  caught by case 1 of b.in
  tests-rows-not-columns       PASSES: no case catches it
  counts-the-blank             caught by case 1 of a.in
END
  loyd validate --size 2..4x3 --cases 2 a.in b.in | same_as report
}

@test "reports coverage as records, whatever the file names" {
  mkdir data
  printf '2 3\n1 2 3\n4 5 0\n0 0\n' >$'data/a\t"\n\xFF.in'
  touch data/b.in
  local name='data/a\t"\n\xff.in' facts='1|1|0|2|2|3|3|rows=2 columns=3|rows=4'
  local fields='file|status|cases|yes|no|min_rows|max_rows|min_columns|max_columns|bounds_reached|bounds_missed|'
  fields+='always-yes|always-no|ignores-blank-row|adds-blank-row-on-odd-width|tests-rows-not-columns|counts-the-blank'
  exits 1 loyd validate --size 2..4x3 --print tsv data
  out tr '\t' '|' | is "$fields" "$name|valid|$facts|passes|1|cannot-fail|passes|passes|1" \
    'data/b.in|invalid|||||||||||||||' "|total|$facts|passes|$name:1|cannot-fail|passes|passes|$name:1"

  local record='{"file":"data/a\u0009\"\u000a\\xff.in","status":"valid","cases":1,"yes":1,"no":0,"min_rows":2,'
  record+='"max_rows":2,"min_columns":3,"max_columns":3,"bounds_reached":"rows=2 columns=3","bounds_missed":"rows=4",'
  record+='"always-yes":"passes","always-no":1,"ignores-blank-row":"cannot-fail",'
  record+='"adds-blank-row-on-odd-width":"passes","tests-rows-not-columns":"passes","counts-the-blank":1}'
  exits 1 loyd validate --size 2..4x3 --print jsonl data
  out sed '1!s/\("cases":[^,]*,\).*/\1/' |
    is "$record" '{"file":"data/b.in","status":"invalid","cases":null,' '{"file":null,"status":"total","cases":1,'
}

@test "reports only lengths for sequences" {
  printf '2\n1\n-7\n2\n0\n0\n' | loyd validate -f invcnt --size 1..5 | is '<stdin>: valid, 2 cases, length 1..2' \
    '  bounds reached               length=1' \
    '  bounds not reached           length=5'
}

@test "takes the size of headerless boards as the problem's" {
  printf '1 2 3\n4 5 6\n7 8 0\n' | loyd validate -f bare | has 'ignores-blank-row            cannot fail'
}

@test "shards take each file once" {
  mkdir data
  for name in a b c d e; do printf %b "$two_cases" >data/$name.in; done
  for k in 1 2 3; do loyd validate data --shard $k/3 | grep -o '^data/.' | xargs; done |
    is 'data/a data/b' 'data/c data/d' data/e
  loyd validate data --shard 9/9 | is 'total: 0 of 0 files valid'
}
