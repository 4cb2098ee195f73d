# shellcheck shell=bats
# Work that is shared among threads gives what one thread gives, on files of several pieces.
load helpers

# usage: same_on_any_threads STATUS ARGUMENT...
# Leaves the streams of the last run for `out` and `err`.
same_on_any_threads() {
  local threads
  exits "$1" loyd "${@:2}" -j1
  out cat >expected.out
  err cat >expected.err
  for threads in 2 5; do
    exits "$1" loyd "${@:2}" -j "$threads"
    out same_as expected.out
    err same_as expected.err
  done
}

@test "what gen, pzstd and bgzip write is read in pieces" {
  loyd gen --size 2..9x2..9 --bytes 14M -o a.in --answers a.ans
  loyd gen --size 2..9x2..9 --bytes 14M -o gen.gz
  loyd gen --size 2..9x2..9 --bytes 14M -o gen.zst
  pzstd -q -1 a.in -o pzstd.zst
  bgzip -l 1 <a.in >bgzip.gz
  gzip -1 <a.in >stream.gz
  for file in *.gz *.zst; do
    same_on_any_threads 0 solve "$file"
    out same_as a.ans
    printf damaged | dd of="$file" bs=1 seek=4000000 conv=notrunc status=none
    same_on_any_threads 1 solve "$file"
    err starts_with "$file:"
  done
}

@test "answers are compressed in pieces" {
  loyd gen --size 3x3 --bytes 5M -o a.in --answers a.ans
  loyd solve -j3 a.in -o out.gz
  gzip -dc out.gz | same_as a.ans
  loyd solve -j3 a.in -o out.zst
  zstd -dc out.zst | same_as a.ans
}

@test "check reads a large output ahead, wherever its lines break" {
  loyd gen --size 3x3 --cases 300000 -o a.in --answers a.ans
  sed 's/$/\r/' a.ans >crlf
  sed '100000s/$/\n/' a.ans >empty_line
  paste -d ' ' - - <a.ans >two_on_a_line
  for file in a.ans crlf empty_line two_on_a_line; do
    loyd check -j3 a.in "$file" | is 'ok: 300000 answers'
    loyd check -j3 a.in "$file" crlf | is 'ok: 300000 answers'
  done
  sed '250000s/.*/maybe/' crlf >wrong
  same_on_any_threads 1 check a.in wrong
  err starts_with 'wrong:250000:1: error: case 250000: wrong answer'
  sed '200000d' a.ans >short
  same_on_any_threads 1 check a.in short
}

@test "check replays moves ahead, among boards whose answer is an empty line" {
  loyd gen --size 2x2 --allow-even --cases 150000 -o a.in
  for spacing in '' --spaced-answers; do
    loyd moves $spacing a.in | sed 's/$/\r/' >out
    loyd check -j3 --ask moves $spacing a.in out out | is 'ok: 150000 answers'
    line=$(awk 'NR > 140000 && /^[UDLR]/ { print NR; exit }' out)
    sed "${line}s/^/UU/" out >wrong
    same_on_any_threads 1 check --ask moves $spacing a.in wrong
    err starts_with "wrong:$line:"
  done
}

@test "duplicates are found across pieces and files" {
  mkdir d
  loyd gen --size 4x5 --cases 100000 -o d/1.in
  loyd pick d/1.in 5,70000 -o d/2.in
  { head -n -1 d/1.in | tail -n 400000 && loyd pick d/1.in 99999; } >3.in
  same_on_any_threads 1 validate --duplicates d
  err matches 'case 1: [^:]*of case 5 of d/1.in.*case 2: [^:]*of case 70000 of d/1.in'
  same_on_any_threads 1 validate --duplicates 3.in
  err is '3.in:400001:1: error: case 80001: expected a new case, found a duplicate of case 79999'
}
