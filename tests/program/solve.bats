# shellcheck shell=bats
# solve and count from end to end.
load helpers

exact_algorithms=(auto merge partition bitset fenwick merge-textbook naive)

prepare() {
  printf '2 3\n1 2 3\n4 0 5\n0 0\n' >yes.in
  printf '2 3\n0 2 1\n3 4 5\n0 0\n' >no.in
  printf '2 3\n1 2 3\n4 0 5\n3 2\n2 1\n3 4\n5 0\n0 0\n' >both.in
}

write_mixed_boards() { awk -v cases="$1" -v counts=counts -f "$BATS_TEST_DIRNAME/mixed_boards.awk" >mixed.in; }

# Prints what a pseudo-terminal shows while the command line runs on it.
screen() { env -u NO_COLOR TERM=xterm SHELL="$BASH" script -qec "$1" /dev/null; }

# A full pipe holds this run up for longer than the progress bar waits.
slow_run() { loyd solve long.in long.in "$@" | { read -r && sleep 0.6 && cat >/dev/null; }; }

screen_of_slow_run() {
  { repeat 100000 $'2 2\n1 2\n3 0' && echo 0 0; } >long.in
  export -f slow_run
  screen "slow_run $*"
}

@test "agrees with a search over real moves for each goal" {
  agrees() {
    every_board "$1" 2 answers "${paired-}" >all.in
    loyd solve "${@:2}" <all.in | same_as answers
  }
  printf '3 2\n2 1\n3 0\n4 5\n0 0\n' >goal.txt
  agrees 123450
  agrees 123450 --goal last -a cycles
  agrees 012345 --goal first
  agrees 120354 --goal snail
  agrees 213045 --goal-file goal.txt
  paired=paired agrees 503142 --goal paired
}

@test "counts alike on any threads from any source" {
  write_mixed_boards 8000
  loyd count -j 1 mixed.in | same_as counts
  for option in -j2 --threads=8 --no-mmap; do loyd count $option mixed.in | same_as counts; done
  loyd count <mixed.in | same_as counts
  loyd count -j8 - < <(cat mixed.in) | same_as counts
  gzip -1 <mixed.in | loyd count | same_as counts
  LOYD_SIMD=scalar loyd count mixed.in | same_as counts
}

@test "counts alike by every algorithm" {
  write_mixed_boards 200
  for algorithm in "${exact_algorithms[@]}"; do
    loyd count -a "$algorithm" mixed.in | same_as counts
    loyd count --algorithm "$algorithm" --cross-check mixed.in | same_as counts
  done
}

@test "every algorithm gives the same error for a repeated tile" {
  printf '1 2\n1 0\n3 6\n1 2 3 4 5 6\n8 9 10 11 12 13\n14 15 12 16 17 0\n0 0\n' >bad.in
  for algorithm in "${exact_algorithms[@]}" cycles; do
    exits 1 loyd solve bad.in -a "$algorithm"
    out is YES
    err is 'bad.in:6:7: error: case 2: tile 12 appears twice (first at line 5); tile 7 is missing'
  done
}

@test "stops at the first faulty file" {
  exits 2 loyd solve yes.in absent.in no.in
  out is YES
  err is 'absent.in: error: cannot open: No such file or directory'
  printf '2 2\n1 2\n3 three\n' | exits 1 loyd solve yes.in - no.in
  out is YES
  err starts_with '<stdin>:3:3: error: case 1: '
}

@test "answers files in the order given" {
  loyd solve no.in - yes.in no.in <both.in | is NO YES NO YES NO
}

@test "takes the case files of a folder in byte order" {
  mkdir -p set/a empty
  cp yes.in set/b.in
  tee set/Z.in <no.in >set/a.in
  gzip <yes.in >set/a/c.in.gz
  echo notes >set/b.txt
  loyd solve -q set --print tsv | cut -f1,7 |
    is $'file\tanswer' $'set/Z.in\tNO' $'set/a.in\tNO' $'set/a/c.in.gz\tYES' $'set/b.in\tYES'
  fails 2 'empty: error: no *.in, *.in.gz or *.in.zst file in this folder' loyd solve empty
}

@test "prints the chosen words" {
  loyd solve both.in --words TAK,NIE | is TAK NIE
  loyd solve both.in --words 'ok,This puzzle is not solvable.' | is ok 'This puzzle is not solvable.'
}

@test "prints words of any length for many boards" {
  local word
  every_board 123450 3 a.ans >a.in
  for word in a abc abcd abcdefg abcdefgh; do
    loyd solve a.in --words "$word,n" | same_as <(sed "s/YES/$word/; s/NO/n/" a.ans)
  done
}

@test "prints records of boards" {
  for command in solve count; do
    loyd $command --print tsv both.in - <no.in | is $'file\tcase\trows\tcolumns\tinversions\tblank_row\tanswer' \
      $'both.in\t1\t2\t3\t0\t2\tYES' $'both.in\t2\t3\t2\t1\t3\tNO' $'<stdin>\t1\t2\t3\t1\t1\tNO'
    loyd $command --print jsonl no.in |
      is '{"file":"no.in","case":1,"rows":2,"columns":3,"inversions":1,"blank_row":1,"answer":"NO"}'
  done
}

@test "prints records of sequences" {
  printf '3 0 -1 -1' | loyd count -f poj2299 --print tsv | is $'file\tcase\tlength\tinversions' $'<stdin>\t1\t3\t2'
  printf '9\n8\n' | loyd count -f list --print jsonl | is '{"file":"<stdin>","case":1,"length":2,"inversions":1}'
}

@test "leaves out the count that cycles does not know" {
  loyd solve -a cycles --print tsv no.in | tail -n1 | is $'no.in\t1\t2\t3\t\t1\tNO'
  loyd solve -a cycles --print jsonl no.in | has '"inversions":null,'
}

@test "keeps awkward names on one line" {
  mkdir odd
  cp yes.in $'odd/a\t"é"\\\n\xFF.in'
  loyd solve odd --print tsv | tail -n+2 | cut -f1 | is 'odd/a\t"é"\\\n\xff.in'
  loyd solve odd --print jsonl | starts_with '{"file":"odd/a\u0009\"é\"\\\u000a\\xff.in","case":1,'
}

@test "takes the size from an option" {
  printf '1 2 3 0 5 4' | loyd solve --size 3x2 | is YES
  printf '1 2 3 0 5 4' | loyd solve --size 2x3 | is NO
  exits 1 loyd solve -f poj2893 --size 2x3 both.in
  err has 'both.in:4:1: error: case 2:'
}

@test "writes a file whole or not at all" {
  loyd solve both.in -o answers | is_empty
  is YES NO <answers
  printf '2 2 1' | exits 1 loyd solve no.in - --output answers
  is YES NO <answers
}

@test "writes to streams and archives" {
  loyd solve both.in -o /dev/null | is_empty
  loyd solve both.in -o - | is YES NO
  mkfifo pipe
  loyd solve both.in -o pipe >printed &
  timeout 120 cat pipe | is YES NO
  wait $!
  is_empty <printed
  loyd solve both.in -o answers.gz | is_empty
  gzip -dc answers.gz | is YES NO
}

@test "--quiet drops warnings but not errors" {
  printf '1 2 1 0' | exits 0 loyd solve -f poj2893
  err has warning:
  printf '1 2 1 0' | loyd solve -q -f poj2893 | is YES
  printf '1 2\n1 1\n' | exits 1 loyd solve --quiet
  err has error:
}

@test "--stats go to standard error" {
  LOYD_SIMD=scalar exits 0 loyd solve --stats -j3 -a merge both.in no.in
  out is YES NO NO
  local figures='3 cases \(1 YES, 2 NO\), 56 bytes in [0-9.]+ s, [0-9.]+ [kMG]B/s'
  err matches "^loyd: $figures; algorithm merge, vector level scalar, 3 threads; [0-9.]+% of the time in serial stages"$'\n$'
  printf '2 1' | exits 0 loyd count --stats -f list
  err has '1 case, 3 bytes'
}

@test "uses the CPUs that it may" {
  exits 0 taskset -c "$(taskset -cp $$ | grep -o '[0-9]*$')" loyd solve --stats yes.in
  err has ', 1 thread;'
}

@test "draws a bar on a terminal and erases it" {
  screen_of_slow_run | matches $'\\[[#-]{20}\\] +[0-9]+%  [0-9.]+ .B/s  [0-9]+ s left\r\e\\[K$'
}

@test "draws no bar when quiet" {
  screen_of_slow_run -q | is_empty
}

@test "draws no bar into a file" {
  screen_of_slow_run '2>log' | is_empty
  is_empty <log
}

@test "colours errors on a terminal unless told not to" {
  exits 2 screen 'loyd solve absent'
  out has $'absent:\e[1;31m error:\e[0m cannot open'
  for setting in NO_COLOR=1 TERM=dumb; do
    exits 2 screen "$setting loyd solve absent"
    out is $'absent: error: cannot open: No such file or directory\r'
  done
}
