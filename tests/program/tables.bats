# shellcheck shell=bats
# Tables, rankings and digit strings from end to end. The C++ tests of tests/parse have each way to write them.
load helpers

@test "a list is counted against the order of a goal file" {
  printf '%s\n' 30 10 20 >goal.txt
  printf '%s\n' 30 10 20 | loyd count -f list --goal-file goal.txt | is 0
  printf '%s\n' 20 10 30.0 | loyd count -f list --goal-file goal.txt --cross-check | is 3
  printf 'name,score\na,0.5\nb,7\nc,0.5\n' >goal.csv
  printf 'score,name\n7,b\n0.5,c\n0.5,a\n' | loyd count -f list --column score --goal-file goal.csv | is 1
}

@test "each line is held against the goal file" {
  echo 30 10 20 >goal.txt
  printf '%s\n' '30 10 20' '20 10 30' | loyd count -f lines --goal-file goal.txt | is 0 3
  printf '%s\n' '30 10 20' '20 11 30' | exits 1 loyd count -f lines --goal-file goal.txt
  err has '<stdin>:2:4: error: case 2: "11" is not in the goal'
}

@test "lines are written, validated, picked and counted" {
  loyd gen -f lines --size 1..40 --cases 3000 -o a.in
  loyd validate -f lines --size 1..40 a.in | has valid
  loyd pick -f lines a.in 2,2999 | same_as <(sed -n '2p; 2999p' a.in)
  awk '{ n = 0; for (i = 1; i < NF; i++) for (j = i + 1; j <= NF; j++) n += $i > $j; print n }' a.in >a.ans
  loyd count -f lines a.in | same_as a.ans
}

@test "no board is written with a blank that is also a tile" {
  for mark in 4 00 +8; do exits 2 loyd gen --size 2..3x3 --blank "$mark"; done
  loyd gen -f bare --size 2x2 --blank 4 --pattern solved | is '1 2' '3 4'
}

@test "a list and its goal must have the same values" {
  printf '%s\n' 30 10 20 >goal.txt
  count() { printf '%s\n' "$@" | loyd count -f list --goal-file goal.txt; }
  fails 1 '<stdin>:2:1: error: case 1: "10.5" is not in the goal, goal.txt' count 30 10.5 20
  fails 1 '<stdin>:3:1: error: case 1: "10" appears more often than in the goal, goal.txt' count 30 10 10
  fails 1 '<stdin>:2:1: error: case 1: the list ends after 2 values, but the goal, goal.txt, has 3' count 30 10
  exits 2 loyd count -f list --goal-file goal.txt -o goal.txt <<<'10 20 30'
  is 30 10 20 <goal.txt
}

@test "two columns give the same discordant pairs by each algorithm" {
  printf 'x,y\n12,1\n2,4\n1,7\n12,1\n2,0\n' >a.csv
  for algorithm in auto merge fenwick naive; do
    loyd count -f list --column x --by 2 -a "$algorithm" --cross-check a.csv | is 6
  done
  loyd count --column x --by y a.csv | is 6
  loyd count -f list --column y --by x --print tsv a.csv | has $'a.csv\t1\t5\t6'
}

@test "--tau gives tau-b and the five counts, whichever column comes first" {
  # The example of SciPy's manual.
  printf 'x,y\n12,1\n2,4\n1,7\n12,1\n2,0\n' >a.csv
  loyd count --column x --by y --tau a.csv | has -0.471404520791031
  loyd count --column x --by y --tau --print tsv a.csv | cut -f 3,5- >found
  printf 'length\tconcordant\tdiscordant\ttied_x\ttied_y\ttied_both\n5\t2\t6\t1\t0\t1\n' | same_as found
  loyd count --column y --by x --tau --print jsonl -a fenwick a.csv | has '"tied_x":0,"tied_y":1,"tied_both":1}'
  printf 'x,y\n1,0.5\n1,0.25\n' >constant.csv
  loyd count --column x --by y --tau constant.csv | is nan
  loyd count --column x --by y --tau --print jsonl constant.csv | has '"tau":null,"concordant":0'
  fails 2 'loyd: error: --tau needs --by' loyd count -f list --tau a.csv
}

@test "--tau of a table in many chunks is the same on any number of threads" {
  # Each of 700 values of x comes with each of 700 of y, so no order prevails.
  awk 'BEGIN { print "x,y"; for (row = 0; row < 490000; ++row) print row % 700 + 0.5 "," int(row / 700) }' >a.csv
  local pairs=$((700 * 699 / 2))
  for threads in 1 3; do
    loyd count -j "$threads" --column x --by y --tau --print tsv a.csv |
      has "$(printf '\t%s' 490000 0 $((pairs * pairs)) $((pairs * pairs)) $((700 * pairs)) $((700 * pairs)) 0)"
  done
}

@test "options for tables that do not fit together are refused" {
  fails 2 'loyd: error: --by needs --column' loyd count -f list --by y
  fails 2 'loyd: error: --by and --goal-file contradict each other' loyd count --column x --by y --goal-file goal
  fails 2 'loyd: error: --by compares two columns of values, and needs --format list' \
    loyd count -f bare --column x --by y
  fails 2 'loyd: error: --by needs one --column, not a range' loyd count -f list --column 1-2 --by 3
  fails 2 'loyd: error: --column must be a name, or a number from 1, not "0"' loyd solve --column 0
  fails 2 'loyd: error: the range of --column must rise, as 2-10 does, not "9-2"' loyd solve --column 9-2
  fails 2 'loyd: error: format square has counts or sizes of its own, which contradicts --column' \
    loyd solve -f square --column 1
}

@test "many boards give the same answers as digit strings and in a compressed table" {
  loyd gen -f bare --size 3x3 --line case --cases 60000 -o a.in --answers a.ans
  tr -d ' ' <a.in >digits.txt
  loyd solve digits.txt | same_as a.ans
  loyd validate -f digits --size 3x3 digits.txt | has valid
  awk 'BEGIN { print "note,board" } { gsub(/ /, ", "); print "\"two\nlines\",\"[" $0 "]\"" }' a.in | gzip >a.csv.gz
  loyd solve --column board -j2 a.csv.gz | same_as a.ans
}

@test "moves and goal files read what solve reads" {
  echo '1 2 3/4 5 6/7 9 8' >goal.txt
  printf 'id,board\n1,123456978\n' | loyd moves --shortest --column board --blank 9 --goal-file goal.txt | is R
}
