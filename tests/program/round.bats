# shellcheck shell=bats
# The test-data commands against each other.
load helpers

# usage: for_each_format_and_goal STEPS
# Runs STEPS in a new folder with $options, $sizes, $cases, the command $answer and, if the format can have
# --pattern all, a $small_size for that.
for_each_format_and_goal() {
  while read -r format answer cases sizes small_size <&5; do
    for goal in last first snail paired; do
      if [[ $answer == count && $goal != last ]]; then continue; fi
      options=(-f "$format" --goal "$goal")
      enter_new_folder
      "$1"
    done
  done 5<<END
poj2893  solve  30  1..9x2..8  3x2
sgu139   solve  30  4x4
square   solve  30  1..8x1..8  2x2
bare     solve  30  3x3        2x2
counted  solve  30  4x4        2x2
poj2299  count  30  1..70      4
invcnt   count  30  1..70      4
list     count  1   1..70
END
}

agree_on_every_pattern() {
  for pattern in random solved reversed near walk; do
    loyd gen "${options[@]}" --size "$sizes" --cases "$cases" --pattern $pattern --answers $pattern.known >$pattern.in
  done
  loyd validate -q "${options[@]}" --size "$sizes" . >/dev/null
  if [[ $small_size ]]; then
    loyd gen "${options[@]}" --size "$small_size" --pattern all --answers all.known >all.in
    loyd validate "${options[@]}" --size "$small_size" --duplicates all.in >/dev/null
  fi
  loyd answers -q "${options[@]}" . >/dev/null
  cat ./*.known >known
  loyd "$answer" -q "${options[@]}" . | same_as known
  cat ./*.ans | same_as known
  for input in *.in; do loyd check "${options[@]}" "$input" "${input%.in}.known" >/dev/null; done
}

agree_on_parts() {
  loyd gen "${options[@]}" --size "$sizes" --bytes 200K --answers whole.ans >whole.in
  for limit in --cases=2500 --bytes=70K; do
    loyd split "${options[@]}" whole.in $limit -o ./$limit | is_empty
    loyd validate "${options[@]}" --size "$sizes" $limit ./$limit >/dev/null
    loyd "$answer" "${options[@]}" ./$limit | same_as whole.ans
  done
  loyd pick "${options[@]}" whole.in "1-$(wc -l <whole.ans)" | same_as whole.in
}

agree_on_suite() {
  loyd gen --suite "${options[@]}" --size "$sizes" --cases "$cases" -o . | is_empty
  loyd answers --verify "${options[@]}" . >/dev/null
  loyd validate "${options[@]}" --size "$sizes" --cases "$cases" . | sed -n '/^total/,$p' |
    lacks '^$|PASSES|not reached'
}

@test "all commands agree for every pattern" {
  for_each_format_and_goal agree_on_every_pattern
}

@test "parts give the answers of the whole" {
  for_each_format_and_goal agree_on_parts
}

@test "a suite is valid and leaves nothing uncovered" {
  for_each_format_and_goal agree_on_suite
}
