#!/usr/bin/env bats
# No output damages a file: not under another name, not beside another run, and not after a failure or a signal.

bats_require_minimum_version 1.5.0

setup() {
  mkdir "$BATS_TEST_TMPDIR/work"
  cd "$BATS_TEST_TMPDIR/work" || return
  export LC_ALL=C
  # A sanitizer keeps these signals for itself unless it is told otherwise.
  export ASAN_OPTIONS=${ASAN_OPTIONS-}:handle_segv=0:handle_sigbus=0:handle_sigfpe=0
  trace=$BATS_TEST_TMPDIR/trace
  printf '2 2\n1 2\n3 0\n0 0\n' >yes.in
  printf '2 2\n2 1\n3 0\n0 0\n' >no.in
}

# All names here and below, hidden ones too, on one line.
names() { find . -mindepth 1 -printf '%P\n' | sort | xargs; }

# fails_with TEXT COMMAND...: the command ends with status 2, and says TEXT.
fails_with() {
  local said ending=0
  said=$("${@:2}" 2>&1) || ending=$?
  echo "${*:2}: status $ending: $said"
  [[ $ending == 2 && $said == *"$1"* ]]
}

wait_for() {
  for _ in {1..2000}; do
    if "$@"; then return; fi
    sleep 0.01
  done
  false
}

need_strace() { strace -o /dev/null true 2>/dev/null || skip "strace is missing or may not trace"; }

# LeakSanitizer does not work under a tracer.
traced() { ASAN_OPTIONS=${ASAN_OPTIONS-}:detect_leaks=0 strace -o "$trace" "$@"; }

@test "the report of answers replaces no answer file, under any name" {
  loyd answers yes.in
  ln -s yes.ans link
  ln yes.ans twin
  for name in yes.ans ./yes.ans link twin; do
    fails_with "would overwrite an answer file" loyd answers --verify yes.in -o "$name"
  done
  fails_with "would overwrite an answer file" bash -c 'loyd answers --verify yes.in >>yes.ans'
  [ "$(cat yes.ans)" = YES ]
  loyd answers --verify yes.in -o report
}

@test "the report of answers makes no answer file" {
  ln -s yes.ans link
  for name in yes.ans link; do
    fails_with "would overwrite an answer file" loyd answers yes.in -o "$name"
    fails_with "would overwrite an answer file" loyd answers --verify yes.in -o "$name"
  done
  [ "$(names)" = "link no.in yes.in" ]
}

@test "the report of answers spares orphans and the files of other shards" {
  loyd answers .
  echo kept >orphan.ans
  for shard in 1/2 2/2; do
    for name in no.ans yes.ans orphan.ans; do
      fails_with "would overwrite an answer file" loyd answers . --shard "$shard" -o "$name"
    done
  done
  [ "$(cat no.ans yes.ans orphan.ans | xargs)" = "NO YES kept" ]
}

@test "an output does not take the name of a missing input" {
  fails_with "would overwrite an input" loyd validate absent.in -o absent.in
  [ ! -e absent.in ]
}

@test "an answer file that links make another one too is not replaced" {
  echo YES >yes.ans
  ln -s yes.ans no.ans
  fails_with "no.ans: error: the output would overwrite ./yes.ans" loyd answers --force .
  fails_with "would overwrite ./yes.ans" loyd answers --force . --shard 1/2
  [ "$(cat yes.ans)" = YES ]
  echo NO >yes.ans
  fails_with "yes.ans: error: the output would overwrite ./no.ans" loyd answers --force .
  [ "$(cat no.ans)" = NO ]
}

@test "equal inputs may share an answer file, and hard links part when they must" {
  cp yes.in same.in
  ln -s yes.ans same.ans
  loyd answers --force same.in yes.in
  ln yes.ans no.ans
  loyd answers --force .
  [ "$(cat no.ans same.ans yes.ans | xargs)" = "NO YES YES" ]
}

@test "an answer file that is a FIFO, a device or a descriptor is refused" {
  mkfifo yes.ans
  fails_with "not a regular file" timeout 20 loyd answers --force yes.in
  ln -sf /dev/null yes.ans
  fails_with "not a regular file" loyd answers --force yes.in
  ln -sf /dev/fd/7 yes.ans
  echo old >log
  fails_with "not a regular file" loyd answers --force yes.in 7>>log
  [ "$(cat log)" = old ]
}

@test "every path to a descriptor is written through it" {
  [ -d /proc/thread-self/fd ] || skip "there is no /proc"
  ln -s /dev/stdout link
  ln -s link chain
  ln -s /dev/fd folder
  for name in link chain folder/1 /dev/./stdout //dev/fd/1 /proc/thread-self/fd/1 "/proc/$BASHPID/fd/1"; do
    { echo before; loyd solve yes.in -o "$name"; echo after; } >log
    [ "$(xargs <log)" = "before YES after" ]
  done
}

@test "a file that only another process holds open is added to" {
  [ -d /proc/self/fd ] || skip "there is no /proc"
  echo before >log
  bash -c 'exec 7>>log; loyd solve yes.in -o /proc/$$/fd/7 7>&-; echo after >&7'
  [ "$(xargs <log)" = "before YES after" ]
}

@test "a descriptor that loyd opened itself is no output" {
  fails_with "Bad file descriptor" bash -c 'loyd gen --size 2x2 --answers a.ans -o /dev/fd/3 3>&-'
  [ "$(names)" = "no.in yes.in" ]
}

@test "of two runs into one folder, one wins and the other writes nothing" {
  need_strace
  loyd gen --size 3x3 --cases 3 --seed 1 -o first.in
  loyd gen --size 3x3 --cases 3 --seed 2 -o second.in
  loyd split first.in --cases 1 -o expected
  mkdir parts
  # The first run stalls just after it has searched the folder.
  traced -P parts -e inject=close:delay_exit=1000000:when=1 loyd split first.in --cases 1 -o parts &
  wait_for grep -qs DELAYED "$trace"
  fails_with "not part of the new set" loyd split second.in --cases 1 -o parts
  wait $!
  diff -r expected parts
}

@test "a lock on the folder itself stops no run" {
  mkdir parts
  timeout 20 flock parts loyd split yes.in --cases 1 -o parts
  cmp yes.in parts/0001.in
}

@test "a signal while the parts appear leaves all of them" {
  need_strace
  loyd gen --size 3x3 --cases 3 -o a.in
  mkdir parts
  run -143 traced -e 'inject=/^link(at)?$:signal=TERM:when=2' loyd split a.in --cases 1 -o parts
  [ "$(names)" = "a.in no.in parts parts/0001.in parts/0002.in parts/0003.in yes.in" ]
}

@test "a failure while the parts appear takes them back" {
  need_strace
  loyd gen --size 3x3 --cases 3 -o a.in
  mkdir parts
  fails_with ".in: error: cannot write: No space left on device" \
    traced -e 'inject=/^link(at)?$:error=EPERM' -e 'inject=/^rename:error=ENOSPC:when=3' loyd split a.in --cases 1 -o parts
  fails_with "new/parts: error: cannot write: No space left on device" \
    traced -e 'inject=/^rename:error=ENOSPC' loyd split a.in --cases 1 -o new/parts
  [ "$(names)" = "a.in no.in parts yes.in" ]
}

@test "cases and answers are replaced together or not at all" {
  need_strace
  echo old | tee a.in >a.ans
  for step in 1 2 3; do
    fails_with "Input/output error" \
      traced -e "inject=/^rename:error=EIO:when=$step" loyd gen --size 3x3 -o a.in --answers a.ans
    [ "$(cat a.in a.ans | xargs)" = "old old" ]
    [ "$(names)" = "a.ans a.in no.in yes.in" ]
  done
  run -143 traced -e 'inject=/^rename:signal=TERM:when=1' loyd gen --size 3x3 -o a.in --answers a.ans
  loyd check a.in a.ans
  [ "$(names)" = "a.ans a.in no.in yes.in" ]
}

@test "no signal that can be caught leaves a file or a new folder" {
  ulimit -c 0
  loyd gen --size 3x3 --cases 100000 | sed '$d' >a.in
  mkfifo pipe
  for signal in HUP INT QUIT ILL TRAP ABRT BUS FPE USR1 SEGV USR2 PIPE ALRM TERM XCPU VTALRM PROF IO SYS RTMIN RTMAX; do
    env --default-signal loyd split -j1 pipe --cases 2000 -o new/parts &
    exec 7>pipe
    cat a.in >&7
    wait_for compgen -G '.loyd-*/new/parts/*'
    kill -s "$signal" $!
    ending=0
    wait $! || ending=$?
    exec 7>&-
    [ "$(kill -l "$ending") $(names)" = "$signal a.in no.in pipe yes.in" ]
  done
}

@test "SIGBUS that no mapped file caused leaves no file" {
  need_strace
  ulimit -c 0
  loyd gen --size 3x3 --bytes 5M -o a.in
  run -135 traced -e 'inject=/^rename:signal=BUS:error=EIO' loyd split -j1 a.in --cases 100 -o parts
  grep -q MAP_FIXED <(sed -n '/"a.in"/,$p' "$trace")
  [ "$(names)" = "a.in no.in yes.in" ]
}

@test "messages name the files of a set as they would be called" {
  limited() (ulimit -f 0 && "$@")
  fails_with "parts/0001.in: error: cannot write" limited loyd split yes.in --cases 1 -o parts
  echo 1 2 5 4 >sequences
  fails_with "parts/0001.in: error: cannot write" limited loyd split -f invcnt sequences --cases 1 -o parts
  fails_with "suite/01.in: error: cannot write" limited loyd gen --suite --size 2..3x2..3 -o suite
}

@test "the folder is flushed after the files have their names, once for a set" {
  need_strace
  loyd gen --size 3x3 --cases 3 -o a.in
  mkdir out
  for command in "solve a.in -o out/a" "gen --size 3x3 -o out/b --answers out/c" "split a.in --cases 1 -o out"; do
    read -ra words <<<"$command"
    traced -y -e 'trace=/^(fsync|rename|link)' loyd "${words[@]}"
    [ "$(grep -c '^fsync(.*/out>)' "$trace")" = 1 ]
    grep -v '^+++' "$trace" | tail -n 1 | grep '^fsync(.*/out>)'
  done
}

@test "many files are flushed together before they have their names, and their names after" {
  need_strace
  loyd gen --size 3x3 --cases 100 -o a.in
  mkdir out
  steps() { sed -nE 's/^(fsync|syncfs)\(.*/flush/p; /AT_SYMLINK_FOLLOW/d; s/^(rename|link).*/name/p' "$trace"; }
  for command in "split -j1 a.in --cases 1 -o out" "answers -j1 out"; do
    read -ra words <<<"$command"
    traced -e 'trace=/^(fsync|syncfs|rename|link)' loyd "${words[@]}"
    [[ $(steps | uniq | xargs) =~ ^flush\ name\ flush(\ name\ flush)*$ ]]
    [ "$(steps | grep -c name)" = 100 ]
    [ "$(steps | grep -c flush)" -lt 50 ]
  done
}

@test "an answer file is reported as written only if it is" {
  need_strace
  run -2 traced -e 'inject=/^rename:error=EIO:when=1' loyd answers -j1 no.in yes.in
  [[ $output == *$'missing\tno.in\tno.ans: error: cannot write: Input/output error\nwritten\tyes.in'* ]]
  [ "$(names)" = "no.in yes.ans yes.in" ]
  run -2 traced -e inject=fsync:error=EIO loyd answers -j1 no.in
  [[ $output == *$'missing\tno.in'* ]]
  [ "$(names)" = "no.in yes.ans yes.in" ]
}

@test "many answer files take few descriptors, and a signal leaves no draft of them" {
  loyd gen --size 3x3 --cases 300 -o a.in --answers a.ans
  (ulimit -n 40 && loyd split a.in --cases 1 -o d && loyd answers -j4 d >report)
  cat d/*.ans | cmp - a.ans
  rm d/*.ans
  need_strace
  run -143 traced -e 'inject=/^(fsync|syncfs)$:signal=TERM' loyd answers -j1 d
  [ -z "$output$(find d -type f ! -name '*.in')" ]
}

@test "an idle pipe holds back no answer file" {
  mkfifo pipe.in
  timeout 60 loyd answers yes.in pipe.in >report &
  wait_for grep -q written report
  cat no.in >pipe.in
  wait $!
  [ "$(cat yes.ans pipe.ans | xargs)" = "YES NO" ]
}

@test "an error from closing standard output is reported" {
  need_strace
  closing_fails() { traced -P "$(pwd -P)/out" -e inject=close:error=EDQUOT loyd "$@" >out; }
  fails_with "<stdout>: error: cannot write: Disk quota exceeded" closing_fails solve yes.in
  fails_with "<stdout>: error: cannot write: Disk quota exceeded" closing_fails --help
}

@test "an error from closing a file keeps the old one" {
  need_strace
  if grep -q __asan_init "$(command -v loyd)"; then skip "AddressSanitizer closes a varying number of files"; fi
  traced -y -e trace=close loyd solve -j1 yes.in -o out
  closing=$(grep -n -m 1 -E '/(#[0-9]+|\.loyd-.*)>' "$trace" | cut -d : -f 1)
  fails_with "out: error: cannot write: Disk quota exceeded" \
    traced -e "inject=close:error=EDQUOT:when=$closing" loyd solve -j1 no.in -o out
  [ "$(cat out) $(names)" = "YES no.in out yes.in" ]
}

# Runs a command whose standard error is a full pipe that does not block, and prints what arrives there.
with_full_standard_error() {
  perl -MFcntl -e 'fcntl(STDERR, F_SETFL, O_NONBLOCK); 1 while syswrite(STDERR, "\n"); exec @ARGV' "$@" \
    2>&1 >/dev/null | { sleep 1; grep .; }
}

@test "a full standard error that does not block loses no message" {
  with_full_standard_error loyd solve absent.in | grep "absent.in: error: cannot open"
}

@test "nor does it lose the message that memory has run out" {
  prlimit --as=150000000 loyd --version || skip "this build needs more address space"
  with_full_standard_error prlimit --as=150000000 loyd gen -j1 --size 16001x16001 | grep "out of memory"
}
