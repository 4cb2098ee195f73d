# shellcheck shell=bats
# Moves: printing them, asking for them, boards graded by them, and the reasons for an answer.
load helpers

prepare() { printf '3 3\n1 0 3\n4 2 5\n7 8 6\n2 3\n1 2 3\n5 4 0\n1 2\n1 0\n0 0\n' >a.in; }

# usage: wrong TEXT MESSAGE OPTION...
wrong() {
  printf '%b' "$1" | exits 1 loyd check "${@:3}" a.in -
  err has "$2"
}

@test "prints letters, lengths and records" {
  loyd moves --shortest a.in | is DRD NO ''
  loyd moves --shortest --letters DURL --unsolvable 'no way' a.in | is ULU 'no way' ''
  loyd moves --shortest --length a.in | is 3 NO 0
  loyd moves --shortest --print tsv a.in | cut -f2- | tr '\t' , |
    is case,rows,columns,answer,length,moves 1,3,3,YES,3,DRD 2,2,3,NO,, 3,1,2,YES,0,
  loyd moves --shortest --print jsonl a.in | cut -d, -f5- |
    is '"answer":"YES","length":3,"moves":"DRD"}' '"answer":"NO","length":null,"moves":null}' \
      '"answer":"YES","length":0,"moves":""}'
}

@test "long lines are the same in every style and on any threads" {
  loyd gen --size 40..70x41 --cases 12 --solvable yes -o b.in --ask moves --answers b.ans.gz
  loyd moves -j1 --cross-check b.in >text
  gzip -dc b.ans.gz | cmp - text
  loyd moves -j3 --print tsv b.in | sed 1d >records
  cut -f7 records | cmp - text
  awk '{ print length }' text >lengths
  cut -f6 records | cmp - lengths
  loyd moves --length b.in | cmp - lengths
  loyd moves --length --cross-check b.in | cmp - lengths
  loyd check --ask moves b.in text | is 'ok: 12 answers'
}

@test "the shortest moves are the same on any threads" {
  loyd gen --size 1..3x1..4 --goal paired --cases 300 --ask shortest -o b.in --answers b.ans
  for threads in 1 4; do loyd moves --shortest --goal paired -j$threads b.in | cmp - b.ans; done
}

@test "answers come before a bad board, a search limit and a bound" {
  { sed '$d' a.in && loyd gen --size 7x7 --solvable yes --cases 50; } >b.in
  exits 2 loyd moves --shortest --search-limit 100000 -j3 b.in
  out is DRD NO ''
  err matches '^b.in:10:1: error: case 4: .*--search-limit'
  exits 1 loyd moves --max-moves 3 b.in
  out is DRD NO ''
  err has 'case 4: the board needs at least'
  printf '1 2\n0 1\n1 2\n1 1\n0 0\n' | exits 1 loyd moves
  out is R
}

@test "check takes any right line, however it is spelled" {
  for text in 'DRDUD\nNO\nLR\n' 'd r\td \r\nno\r\n\r\n' 'DRD\n\nNO' '\xEF\xBB\xBFDRD\rNO\r\r'; do
    printf '%b' "$text" | loyd check --ask moves a.in - | is 'ok: 3 answers'
  done
}

@test "check names the first thing that is wrong" {
  wrong 'DUU\nNO\n' ':1:3: error: case 1: wrong answer: move 3 takes the blank off the board' --ask moves
  wrong 'D x\n' ':1:3: error: case 1: wrong answer: move 2 is "x"' --ask moves
  wrong 'DR\n' 'ends with tile 6 in row 3, column 3' --ask moves
  wrong 'NO\nNO\n' 'case 1: wrong answer: expected moves, found "NO"' --ask moves
  wrong 'DRD\nUL\n' 'case 2: wrong answer: expected "NO", found "UL"' --ask moves
  wrong 'DRD\n' 'case 2: missing answer' --ask moves
  wrong 'DRD\nNO\n\nU\n' 'extra answer' --ask moves
  wrong 'DRDUD\nNO\n' '5 moves, but 3 suffice' --ask shortest
  wrong 'DRDUD\nNO\n' 'move 5 is one more than --max-moves allows' --ask moves --max-moves 4
  wrong '5\nNO\n0\n' 'expected "3", found "5"' --ask distance
}

@test "official answers stand in for the search" {
  printf 'DRD\nNO\n\n' >short
  printf 'DRDUD\nNO\n\n' >long
  loyd check --ask shortest --search-limit 1 a.in short short | is 'ok: 3 answers'
  for files in 'long short' 'short long'; do
    exits 1 loyd check --ask shortest a.in "${files% *}" "${files#* }"
    err starts_with 'long:1:1: error: case 1: wrong answer: 5 moves, but 3 suffice'
  done
  printf '7\nNO\n0\n' >lengths
  loyd check --ask distance a.in lengths lengths | is 'ok: 3 answers'
}

@test "answers replays a file before it replaces it" {
  printf 'DRDUD\nNO\n\n' >a.ans
  loyd answers --ask moves --force a.in | starts_with ok
  exits 1 loyd answers --ask shortest --verify a.in
  out has '5 moves, but 3 suffice'
  loyd answers --ask shortest --force a.in | starts_with written
  is DRD NO '' <a.ans
  exits 1 loyd answers --ask moves --max-moves 2 --ext out a.in
  files | is a.ans a.in
}

@test "gen writes each kind of answer" {
  for ask in solvable count moves shortest distance; do
    loyd gen --size 1..3x1..3 --cases 40 --ask $ask -o b.in --answers b.ans
    loyd check --ask $ask b.in b.ans | is 'ok: 40 answers'
  done
  loyd gen --suite -f counted --cases 20 --ask moves --max-moves 40 -o suite
  loyd answers --verify -f counted --ask moves --max-moves 40 suite | cut -f1 | uniq | is ok
  loyd validate -f counted suite | sed -n '/^total/,$p' | lacks PASSES
}

@test "gen grades boards by distance and by steps" {
  loyd gen --size 3x3 --cases 100 --distance 7..9 -j3 >b.in
  loyd gen --size 3x3 --cases 100 --distance 7..9 -j1 | cmp - b.in
  loyd moves --shortest --length b.in | sort -u | is 7 8 9
  loyd gen --size 2x3 --cases 30 --distance 21 --solvable mixed | loyd moves --shortest --length | sort -u | is 21 NO
  exits 2 loyd gen --size 2x2 --distance 7 --search-limit 9999
  err has 'no 2x2 board is more than 6 moves from its goal'
  # The shortest way back to where a walk began has 12 moves.
  loyd gen --size 3x3 --cases 50 --steps 6 | loyd moves --shortest --length | sort -u | is 6
  loyd gen --size 3x3 --cases 50 --pattern near --steps 3 | loyd solve | sort -u | is NO
  loyd gen -f invcnt --size 5 --cases 50 --steps 2 | loyd count -f invcnt | sort -u | is 2
}

@test "gen --unique finds every board, and no more" {
  loyd gen -f bare --size 2x2 --cases 24 --unique | xargs -n4 | sort -u | wc -l | is 24
  exits 2 loyd gen --size 2x2 --cases 25 --unique
  exits 2 loyd gen --size 2x2 --cases 3 --distance 1 --unique
  err has 'only 2 different cases'
}

@test "solve --explain gives reasons" {
  loyd solve --explain a.in | cut -d';' -f1-2 | is "YES: 4 inversions, which is even, like the goal's" \
    "NO: 1 inversion, which is odd, unlike the goal's; swapping tiles 4 and 5 would make it YES" \
    "YES: tiles cannot pass each other in a single row, and these are in the goal's order"
  echo 1 2 3 8 0 4 7 6 5 | loyd solve --size 3x3 --explain | has 'it does reach --goal snail'
  echo 3 2 0 1 | loyd solve --size 1x4 --explain | has 'swapping tiles 1 and 3'
  echo 2 3 0 1 | loyd solve --size 1x4 --explain | has 'no one swap'
}

@test "refuses options that do not fit" {
  for options in 'moves --letters UDLL' 'moves --letters NSWO' 'moves -f list' 'check --letters DURL - a.in' \
    'solve --explain -a cycles' 'gen --size 5x5 --distance 3' 'gen --size 3x3 --distance 4..3' \
    'gen --size 3x3 --ask moves' 'gen --size 3x3 --steps 3 --pattern solved'; do
    read -ra words <<<"$options"
    exits 2 loyd "${words[@]}"
    err starts_with 'loyd: error: '
  done
}
