# shellcheck shell=bats
# bench from end to end: files, sweeps, users' functions and charts.

load helpers

prepare() { printf '2 2\n1 2\n3 0\n2 4\n7 6 5 0\n4 3 2 1\n0 0\n' >a.in; }

# usage: write_function FILE [STATEMENT] [COMPARISON]
# A count of all pairs, in C that is C++ too. It runs the statement first.
write_function() {
  cat >"$1" <<END
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef __cplusplus
extern "C"
#endif
uint64_t count_inversions(int64_t* v, size_t n) {
  ${2-}
  uint64_t count = 0;
  for (size_t i = 0; i < n; ++i)
    for (size_t j = 0; j < i; ++j) count += v[j] ${3->} v[i];
  return count;
}
END
}

# usage: bench_fails TEXT ARGUMENT...
bench_fails() {
  exits 2 loyd bench -q "${@:2}"
  out is_empty
  err has "$1"
}

@test "ranks every algorithm, and states the conditions" {
  exits 0 loyd bench a.in
  out tail -n+2 | cut -d' ' -f1 | sort | is auto bitset cycles fenwick merge merge-textbook naive partition
  out sed -n 1p | matches $'^algorithm +threads +simd +cases +elements +ns_per_element +spread +ratio\n'
  out sed -n 2p | matches $'^[a-z-]+ +1 +[a-z0-9]+ +2 +12 +[0-9.]+ +[0-9.]+ +1.00\n'
  out cat | awk 'NR > 1 { print $6 }' | sort -c -n
  err matches $'^loyd: CPU .+, vector level [a-z0-9]+, built by .*[0-9].*; 1 thread, median of 3 rounds after a warm-up\n$'
}

@test "times the algorithms named" {
  LOYD_SIMD=scalar loyd bench -q -j2 -a merge,fenwick --print tsv a.in | cut -f1-5 | sort |
    is $'algorithm\tthreads\tsimd\tcases\telements' {fenwick,merge}$'\t2\tscalar\t2\t12'
  local facts='"algorithm":"naive","threads":1,"simd":"scalar","cases":1,"elements":3'
  printf '5 -3 5' | loyd bench -q -f list -a naive --rounds 1 --print jsonl - |
    matches "^[{]$facts"$',"ns_per_element":[0-9.]+,"spread":0.000,"ratio":1.00}\n$'
}

@test "sweeps over sizes and patterns, and says who is left out" {
  exits 0 loyd bench -a merge,bitset --sizes 1e1..250,1 --pattern ties,runs --rounds 1 --print tsv
  out cut -f1,9,10 | grep -v bitset | is $'algorithm\tsize\tpattern' $'merge\t'{1,10,100,250}$'\tties' $'merge\t'{1,10,100,250}$'\truns'
  out grep ^bitset | cut -f9,10 | is $'1\tties' {1,10,100,250}$'\truns'
  err tail -n+2 | is 'loyd: warning: bitset is left out of pattern ties: it takes only a permutation of consecutive numbers'
}

@test "a quadratic algorithm is left out of a large case" {
  loyd gen --size 999x999 -o big.in
  exits 0 loyd bench -a auto,naive --rounds 1 --give-up 2 --print tsv big.in
  out cut -f1 | is algorithm auto
  err has 'naive is left out: one count would take more than 2 s'
  bench_fails 'nothing was timed' -a naive --give-up 2 big.in
  exits 0 loyd bench --sizes 20000,20001 --pattern solved,near --rounds 1
  out lacks naive
  err tail -n+2 | is 'loyd: warning: naive is left out from size 20000 on: it takes quadratic time; name it with -a to time it anyway'
}

@test "times functions from C++, C and a library, whatever they print" {
  mkdir other
  write_function one.cpp 'puts("out"); fputs("err", stderr); fflush(stdout);'
  write_function merge.c 'for (size_t i = 0; i < n; ++i) assert(v[i] > 0);'
  cp merge.c other/merge.c
  cc -shared -fPIC merge.c -o one.so
  cp one.so two.so
  exits 0 loyd bench -a merge --with one.cpp --with merge.c --with other/merge.c --with one.so --with two.so --rounds 1 --print tsv a.in
  out cut -f1,4,5 | sort | is $'algorithm\tcases\telements' {merge,merge.c,one.cpp,one.so,other/merge.c,two}$'\t2\t12'
  err cut -d' ' -f2-4 | tail -n+2 | is {one.cpp,merge.c,other/merge.c}' built by'
}

@test "the user's flags come last, and are stated" {
  write_function f.c $'\n#ifdef __OPTIMIZE__\nreturn 99;\n#endif'
  CFLAGS=-O0 exits 0 loyd bench --with f.c -a auto --rounds 1 a.in
  err has ', -O2 -O0'
}

@test "the example sorts its values, and gets fresh ones each time" {
  loyd bench -q --with "$BATS_TEST_DIRNAME/../../examples/block_merge.cpp" -a auto --sizes 1,17,1000 --pattern random,ties \
    --values -5..999999999999 --rounds 1 | grep -c ^block_merge | is 6
}

@test "a wrong count names a case that gen can write" {
  write_function ties.c '' '>='
  local right
  right=$(loyd gen -f list --size 100 --pattern ties --seed 7 | loyd count -f list -a naive)
  # Ten values come ten times each.
  fails 2 "ties.c: error: count_inversions gives $((right + 450)) for case 1 of pattern ties at size 100, which has $right inversions" \
    loyd bench -q --with ties.c -a merge --sizes 100 --pattern ties --seed 7 -o table --chart c.svg
  files | is a.in ties.c
  write_function late.c 'static int calls; if (++calls == 6) return 5;'
  fails 2 'late.c: error: count_inversions gives 5 for case 2 of a.in, which has 21 inversions' \
    loyd bench -q --with late.c -a cycles a.in
}

@test "a function that crashes, exits, throws or hangs is named" {
  mkdir tmp
  export TMPDIR=$PWD/tmp
  write_function f.c 'assert(n < 7);'
  bench_fails 'f.c: error: count_inversions crashed with SIGABRT on case 2 of a.in: ' --with f.c -a auto a.in
  err has 'n < 7'
  write_function f.c 'exit(0);'
  bench_fails 'f.c: error: count_inversions ended its process with status 0 on case 1 of a.in' --with f.c -a auto a.in
  write_function f.cpp 'throw 1;'
  bench_fails 'f.cpp: error: count_inversions crashed with SIGABRT on case 1 of a.in: uncaught exception' --with f.cpp -a auto a.in
  write_function f.c 'pause();'
  bench_fails 'f.c: error: count_inversions hangs: it does not return for case 1 of pattern random at size 5000' \
    --with f.c -a auto --sizes 5000 --give-up 100ms
  find tmp -mindepth 1 | is_empty
}

@test "a function that is only slow is left out" {
  write_function slow.c 'if (n > 100) sleep(100);'
  exits 0 loyd bench --with slow.c -a auto --sizes 10,2000,3000 --give-up 1s --rounds 1 --print tsv
  out cut -f1,9 | sort | is $'algorithm\tsize' $'auto\t'{10,2000,3000} $'slow\t10'
  err grep -c 'slow is left out of pattern random from size 2000 on: one count would take more than 1 s' | is 1
}

@test "a file that gives no function is named" {
  echo 'int broken(' >broken.c
  bench_fails 'broken.c: error: does not compile' --with broken.c a.in
  echo 'long count_inversions(long*, long) { return 0; }' >mangled.cpp
  bench_fails 'mangled.cpp: error: cannot be loaded: it has no function extern "C"' --with mangled.cpp a.in
  echo text >text.so
  bench_fails 'text.so: error: cannot be loaded: ' --with text.so a.in
  bench_fails 'none.so: error: cannot open' --with none.so a.in
  bench_fails 'a.in: error: --with takes a .cpp, .c or .so file' --with a.in a.in
  bench_fails '--with names text.so twice' --with text.so --with text.so a.in
}

@test "a signal ends the function too" {
  write_function f.c 'FILE* file = fopen("id", "w"); fprintf(file, "%d\n", getpid()); fclose(file); pause();'
  env loyd bench -q --with f.c -a auto --give-up 1m a.in 3>&- &
  wait_until test -s id
  exits 143 signal_job TERM
  function_has_ended() { ! grep -qsE '^State:.*(sleeping|running)' "/proc/$(<id)/status"; }
  wait_until function_has_ended
}

@test "names stay text in a chart" {
  # shellcheck disable=SC2016  # It must not be expanded.
  local name="''"'a_b^2 <&> `touch x` @m 5%s %d%% '\''";!touch y é'
  write_function "$name.c"
  loyd bench -q --with "$name.c" -a merge --sizes 10,20 --pattern runs,ties --rounds 1 --chart lines.svg >/dev/null
  mv a.in "$name.in"
  loyd bench -q --with "$name.c" -a merge --rounds 1 --chart bars.svg "$name.in" >/dev/null
  local texts='import sys, xml.etree.ElementTree as xml
for text in xml.parse(sys.argv[1]).iterfind(".//{*}text"): print("".join(text.itertext()).strip())'
  python3 -c "$texts" lines.svg | grep -Fx -e "$name" -e merge -e runs -e ties | sort | is "$name" merge runs ties
  python3 -c "$texts" bars.svg | grep -Fx -e "$name" -e merge -e "$name.in" | sort | is "$name" "$name.in" merge
  has 'vector level' <lines.svg
  files | is "$name".{c,in} bars.svg lines.svg
  mv "$name.in" $']]> &#x0; \xef\xbf\xbf\n.in'
  mkdir $'new\nline'
  TMPDIR=$PWD/$'new\nline' loyd bench -q -a merge --rounds 1 --chart bars.svg ]]* >/dev/null
  python3 -c "$texts" bars.svg | has ']]\x3e \x26#x0; \xef\xbf\xbf\n.in'
}

@test "draws PDF and PNG too" {
  loyd bench -q -a auto --rounds 1 --chart c.pdf a.in >/dev/null
  loyd bench -q -a auto --rounds 1 --chart c.png --sizes 9 >/dev/null
  head -c4 c.pdf | has %PDF
  head -c4 c.png | has PNG
}

@test "without gnuplot the table is printed, and an old chart stays" {
  echo old >c.svg
  mkdir bin
  exits 2 env PATH="$PWD/bin" "$(type -P loyd)" bench -q -a auto --rounds 1 --chart c.svg a.in
  out has ns_per_element
  err has 'install the package gnuplot-nox'
  printf '#!/bin/sh\n' >bin/gnuplot
  chmod +x bin/gnuplot
  exits 2 env PATH="$PWD/bin" "$(type -P loyd)" bench -q -a auto --rounds 1 --chart c.svg -o table a.in
  err has 'gnuplot did not finish the chart'
  has ns_per_element <table
  is old <c.svg
}

@test "refuses options that do not fit" {
  bench_fails '--sizes describes a sweep' --sizes 10 a.in
  bench_fails '--size describes a FILE' --size 10 --pattern runs
  bench_fails 'unknown pattern "all"' --pattern all
  bench_fails 'only the parity' --sizes 10 -a cycles
  bench_fails '--rounds must be' --rounds 0 a.in
  bench_fails 'ends in .svg' --chart c.txt a.in
  bench_fails 'cannot both go to c.svg' --chart c.svg -o c.svg a.in
  write_function f.c
  bench_fails f.c --with f.c -o f.c a.in
  has count_inversions <f.c
}
