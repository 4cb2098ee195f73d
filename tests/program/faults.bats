# shellcheck shell=bats
# What each command does when the machine or the input lets it down.
load helpers

board=$'3 3\n1 2 3\n4 5 6\n7 8 0'

prepare() {
  printf '%s\n' "$board" '0 0' >a.in
  echo old >a.ans
  echo YES >yes.txt
}

# usage: commands_but [NAME...]
commands_but() { commands | grep -vxFf <(printf '%s\n' "$@"); }

without_input=(problems gen stress package)
never_at_a_pipe=(problems stress package)
writing_folders=(split package)

# usage: choose NAME [CASES]
# Starts afresh, and sets three forms of the command, which reads a.in if it has an input: `printing`; `writing`, which
# replaces a.ans or adds files beside it; and `on_bad_data`, which must leave a.ans alone if the input is invalid.
choose() {
  local words=(a.in) to_files=(-o a.ans)
  case $1 in
    bench) words=(-q -a merge a.in) ;;
    validate) words=(--size 1..16001x1..16001 a.in) ;;
    gen) words=(--size 3x3) ;;
    answers) to_files=(--force) ;;
    check) words=(a.in yes.txt) ;;
    split) words=(--cases 50000 -o . a.in) to_files=() ;;
    problems) words=() ;;
    judge) words=(-q --ext out a.in 'echo YES') ;;
    stress) words=(-q --size 1x2 true) ;;
    package) words=(--for testlib --size 2x3 -o new) to_files=() ;;
    pick) words=(a.in "1-${2-1}") ;;
  esac
  printing=(loyd "$1" "${words[@]}")
  [[ $1 == problems ]] || printing+=(-j2)
  writing=("${printing[@]}" "${to_files[@]}")
  # The reports of validate and judge are results even then.
  if [[ $1 == validate || $1 == judge ]]; then on_bad_data=("${printing[@]}"); else on_bad_data=("${writing[@]}"); fi
  enter_new_folder
  prepare
}

old_files_remain() {
  files | is a.ans a.in yes.txt
  is old <a.ans
}

# usage: gives_up STATUS CAUSE COMMAND...
gives_up() {
  exits "$1" "${@:3}"
  err has "$2"
  old_files_remain
}

# usage: refuse_stream CAUSE SOURCE...
# Each command gives up when a.in is the output of SOURCE, which need not end. Only judge copies a stream before it
# reads that.
refuse_stream() {
  for name in $(commands_but judge "${without_input[@]}"); do
    choose "$name"
    ln -sf /dev/stdin a.in
    gives_up 1 "$1" "${on_bad_data[@]}" < <("${@:2}" 2>/dev/null)
  done
}

as_user() { if ((UID == 0)); then setpriv --bounding-set=-all --inh-caps=-all "$@"; else "$@"; fi; }

need_permissions() {
  chmod 0 a.in
  { as_user true && ! as_user cat a.in; } &>/dev/null || skip 'cannot drop the rights of root'
}

# The tiles of one huge board do not fit under this cap, and neither does a sanitizer.
capped() (ulimit -v 150000 && "$@")
starts_capped() { capped loyd --version &>/dev/null; }

into_closed_pipe() (mkfifo pipe && exec 5<>pipe && exec >pipe 5<&- && rm pipe && "$@")

# usage: interrupt NAME SIGNAL
# Sends the signal when the chosen command has written part of its results and is waiting at a pipe.
interrupt() (
  rm a.in
  mkfifo a.in
  # A shell makes its background jobs ignore SIGINT.
  if [[ $1 == gen ]]; then
    env --default-signal "${writing[@]}" --cases 1000000000 --answers a.in &
    exec 5<a.in
    head -c 200000 <&5 >/dev/null
  else
    repeat 200000 YES >yes.txt
    env --default-signal "${writing[@]}" &
    exec 5>a.in
    repeat 150000 "$board" >&5
  fi
  signal_job "$2"
)

@test "a full disk" {
  on_full_disk() {
    mount -t tmpfs -o size=64k none disk && cp a.in a.ans yes.txt disk && cd disk || return 1
    ! cat /dev/zero >filler 2>/dev/null || return 1
    "$@" >/dev/null
    local status=$?
    ls -A && cat a.ans && return $status
  }
  export -f on_full_disk
  unshare -rm mount -t tmpfs none . 2>/dev/null || skip 'cannot mount a file system'
  for name in $(commands_but); do
    choose "$name"
    mkdir disk
    exits 2 unshare -rm bash -c 'on_full_disk "$@"' bash "${writing[@]}"
    err has 'cannot write: No space left on device'
    out is a.ans a.in filler yes.txt old
  done
}

@test "a limit on the size of files" {
  limited() { prlimit --fsize=0 "$@" 2>&1 >/dev/null | cat >&2; }
  for name in $(commands_but); do
    choose "$name"
    gives_up 2 'cannot write: File too large' limited "${writing[@]}"
  done
}

@test "a read-only folder" {
  need_permissions
  for name in $(commands_but); do
    choose "$name"
    chmod 555 .
    gives_up 2 'cannot write: Permission denied' as_user "${writing[@]}"
  done
}

@test "SIGINT and SIGTERM leave nothing behind" {
  for name in $(commands_but "${never_at_a_pipe[@]}"); do
    for signal in INT TERM; do
      choose "$name" 200000
      exits $((128 + $(kill -l $signal))) interrupt "$name" $signal
      out is_empty
      err is_empty
      old_files_remain
    done
  done
}

@test "SIGKILL leaves only temporary files behind" {
  export TMPDIR=$BATS_TEST_TMPDIR
  for name in $(commands_but "${never_at_a_pipe[@]}"); do
    choose "$name" 200000
    exits 137 interrupt "$name" KILL
    rm -rf .loyd-*
    old_files_remain
  done
}

@test "a cap on memory" {
  starts_capped || skip 'this build needs more address space'
  for name in $(commands_but judge "${without_input[@]}"); do
    choose "$name"
    ln -sf /dev/stdin a.in
    gives_up 2 memory capped "${writing[@]}" < <(echo 16001 16001 && yes "$(seq -s ' ' 16001)" 2>/dev/null)
  done
  choose gen
  gives_up 2 memory capped "${writing[@]}" --size 16001x16001
}

@test "a full device" {
  into_full_device() { "$@" >/dev/full; }
  for name in $(commands_but "${writing_folders[@]}"); do
    choose "$name"
    gives_up 2 '<stdout>: error: cannot write: No space left on device' into_full_device "${printing[@]}"
    gives_up 2 '/dev/full: error: cannot write: No space left on device' "${printing[@]}" -o /dev/full
  done
}

@test "a closed output" {
  without_output() { "$@" >&-; }
  for name in $(commands_but "${writing_folders[@]}"); do
    choose "$name"
    gives_up 2 'cannot write: Bad file descriptor' without_output env "${printing[@]}"
  done
}

@test "a closed pipe ends the run quietly" {
  for name in $(commands_but "${writing_folders[@]}"); do
    choose "$name"
    for signals in --default-signal --ignore-signal=PIPE; do
      exits 141 into_closed_pipe env "$signals" "${printing[@]}"
      err is_empty
    done
    old_files_remain
  done
}

@test "the output is a loop of links" {
  for name in $(commands_but "${writing_folders[@]}"); do
    choose "$name"
    ln -s loop loop
    exits 2 "${printing[@]}" -o loop
    err has 'Too many levels of symbolic links'
    rm loop
    old_files_remain
  done
}

@test "a write-protected file is kept" {
  need_permissions
  for name in $(commands_but "${writing_folders[@]}"); do
    choose "$name"
    chmod 444 a.ans
    gives_up 2 'a.ans: error: cannot write: Permission denied' as_user "${writing[@]}"
  done
}

@test "a replaced file keeps its permissions" {
  umask 077
  for name in $(commands_but "${writing_folders[@]}"); do
    choose "$name"
    chmod 604 a.ans
    # stress writes only when it has found a failure.
    exits "$([[ $name == stress ]] && echo 1 || echo 0)" "${writing[@]}"
    stat -c %a a.ans | is 604
    lacks $'^old\n$' <a.ans
  done
}

@test "the output is an input under another name" {
  by_path() { "$@" -o ./a.in; }
  by_hard_link() { ln a.in other && "$@" -o other; }
  by_symbolic_link() { ln -s a.in other && "$@" -o other; }
  by_standard_output() { "$@" >>a.in; }
  by_descriptor() { "$@" -o /dev/fd/3 3>>a.in; }
  for name in $(commands_but split "${without_input[@]}"); do
    choose "$name"
    for way in by_path by_hard_link by_symbolic_link by_standard_output by_descriptor; do
      exits 2 "$way" "${printing[@]}"
      err has 'the output would overwrite an input'
      rm -f other
      old_files_remain
      is "$board" '0 0' <a.in
    done
  done
}

@test "an unreadable input" {
  need_permissions
  for name in $(commands_but "${without_input[@]}"); do
    choose "$name"
    chmod 0 a.in
    gives_up 2 'a.in: error: cannot open: Permission denied' as_user "${printing[@]}"
  done
}

@test "the input is a loop of links" {
  for name in $(commands_but "${without_input[@]}"); do
    choose "$name"
    rm a.in
    ln -s a.in a.in
    gives_up 2 'Too many levels of symbolic links' "${printing[@]}"
  done
}

@test "an endless number" {
  number() { echo 3 3 && yes 1 | tr -d '\n'; }
  refuse_stream '64 characters' number
}

@test "an endless line" {
  line() { echo 3 3 && yes 1 | tr '\n' ' '; }
  refuse_stream a.in:2: line
}

@test "endless zero bytes" {
  refuse_stream 'a.in:1:1: error:' cat /dev/zero
}

@test "an archive that expands without end" {
  members() { echo 3 3 | gzip && while head -c 1M /dev/zero | tr '\0' 7 | gzip; do :; done; }
  refuse_stream '64 characters' members
}

@test "a header past the limit is refused at once" {
  huge_board() { echo 99999 99999 && yes 1; }
  refuse_stream 'a.in:1:1: error: case 1:' huge_board
}

@test "a huge header takes no memory" {
  local cap=()
  if starts_capped; then cap=(capped); fi
  for name in $(commands_but "${without_input[@]}"); do
    choose "$name"
    echo 16001 16001 >a.in
    gives_up 1 '0 of 256032001 tiles' "${cap[@]}" "${on_bad_data[@]}"
  done
}

# The other commands cannot be made to wait in the middle of a mapped file.
@test "the input shrinks while it is mapped" {
  shrink_while_printing() { "$@" | { read -r && truncate -s 0 a.in && cat >/dev/null; }; }
  shrink_between_answers() { { repeat 500000 YES && truncate -s 0 a.in && repeat 1500000 YES; } 2>/dev/null | "$@"; }
  for name in solve count pick check; do
    choose $name 2000000
    { repeat 2000000 "$board" && echo 0 0; } >a.in
    way=shrink_while_printing
    if [[ $name == check ]]; then way=shrink_between_answers && ln -sf /dev/stdin yes.txt; fi
    gives_up 2 'a.in: error: the file shrank' "$way" "${printing[@]}"
  done
}

@test "every kind of input is protected" {
  protects() {
    exits 2 loyd "$@"
    err has 'the output would overwrite an input'
  }
  printf '1 2 3\n4 5 6\n7 8 0\n' >goal
  # shellcheck disable=SC2094  # That is the mistake to be caught.
  protects solve -o a.in <a.in
  protects solve . -o a.in
  protects solve --goal-file goal a.in -o goal
  protects gen --goal-file goal -o goal
  protects gen --goal-file goal --answers goal
  protects check a.in yes.txt -o yes.txt
  ln -f a.in a.ans
  protects answers --force a.in
  is "$board" '0 0' <a.in
}

@test "split keeps an input that is named like a part" {
  printf '1 2\n1 0\n1 2\n0 1\n0 0\n' >0001.in
  exits 2 loyd split 0001.in --cases 1 -o .
  is '1 2' '1 0' '1 2' '0 1' '0 0' <0001.in
  files | is 0001.in a.ans a.in yes.txt
}

@test "cases and answers cannot share a file" {
  onto_input() { "$@" >>a.in; }
  local message='loyd: error: the cases and --answers would go to the same file'
  fails 2 "$message" loyd gen --size 3x3 -o new --answers ./new
  fails 2 "$message" onto_input loyd gen --size 3x3 --answers a.in
  fails 2 "$message" loyd gen --size 3x3 --answers /dev/stdout
  loyd gen --size 3x3 -o /dev/null --answers /dev/null | is_empty
}

@test "the file behind a descriptor is not replaced" {
  echo old | tee 1.log 2.log >7.log
  loyd solve a.in -o /dev/stdout >>1.log
  loyd solve a.in -o /dev/stderr 2>>2.log | is_empty
  loyd solve a.in -o /dev/fd/7 7>>7.log | is_empty
  for log in 1.log 2.log 7.log; do is old YES <$log; done
}

@test "a signal ends the first process of a container" {
  unshare -rpf true 2>/dev/null || skip 'cannot make a process namespace'
  exits 141 into_closed_pipe unshare -rpf loyd solve a.in
  err is_empty
}

@test "an ignored hang-up stays ignored" {
  mkfifo pipe
  nohup loyd solve pipe >answers &
  { kill -HUP $! && cat a.in; } >pipe
  wait $!
  is YES <answers
}
