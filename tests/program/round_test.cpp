// The test-data commands against each other, against real wrong programs, and against a search over real moves.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>

#include "base/fault.hpp"
#include "support/oracles.hpp"
#include "support/program.hpp"

namespace loyd::test {
namespace {

class WrongPrograms : public ProgramTest {
 protected:
  /// For each solution: "FILE:CASE", "passes" or "cannot-fail".
  using Findings = std::map<std::string, std::string>;

  static void TearDownTestSuite() { built.reset(); }

  void SetUp() override {
    if (built) return;
    built = std::make_unique<TempFolder>();
    ASSERT_EQ(run(fmt::format(R"("${{CXX:-c++}}" -O1 -o '{}' '{}/tests/program/wrong_solutions/solutions.cpp')",
                              built->path("wrong"), LOYD_SOURCE_DIR)),
              Outcome{});
  }

  /// What the total of `validate` says of the folder `data`.
  [[nodiscard]] Findings reported(const std::string& options) const {
    const Outcome outcome = run("loyd validate --print tsv data " + options);
    EXPECT_EQ(outcome.status, 0) << outcome;
    const std::vector<std::string> rows = lines_of(outcome.out);
    const auto fields = split_at(rows.at(0), "\t");
    const auto total = split_at(rows.back(), "\t");
    Findings findings;
    for (std::size_t field = fields.size() - kNames.size(); field < fields.size(); ++field)
      findings.emplace(fields.at(field), total.at(field));
    return findings;
  }

  /// Where each program first differs from the answer files in `data`, or else `otherwise`.
  [[nodiscard]] Findings observed(const std::string& otherwise) const {
    Findings findings;
    for (const std::string name : kNames) {
      const Outcome outcome = run(fmt::format(R"(
        for input in data/*.in; do
          '{}' {} <$input >output || exit
          difference=$(LC_ALL=C cmp output ${{input%.in}}.ans) || {{ printf %s $input:${{difference##* }}; exit; }}
        done)",
                                              built->path("wrong"), name));
      EXPECT_EQ(outcome.status, 0) << outcome;
      findings[name] = outcome.out.empty() ? otherwise : outcome.out;
    }
    return findings;
  }

 private:
  static constexpr std::array kNames = {
      "always-yes",      "always-no", "ignores-blank-row", "adds-blank-row-on-odd-width", "tests-rows-not-columns",
      "counts-the-blank"};
  static inline std::unique_ptr<TempFolder> built;
};

TEST_F(WrongPrograms, FailOnTheSuiteAtTheCaseThatTheReportNames) {
  for (const std::string options : {"", "--size 2..9x2..9 --cases 1", "--size 5..20x7..8 --allow-even --goal snail",
                                    "--size 1..4x1..4 --goal first"}) {
    ASSERT_EQ(run("rm -rf data; loyd gen --suite -o data " + options), Outcome{});
    EXPECT_EQ(reported(options), observed("caught nowhere")) << options;
  }
}

TEST_F(WrongPrograms, PassAWeakSetAsTheReportSays) {
  ASSERT_EQ(run("mkdir data; loyd gen --size 5x5 --cases 40 --solvable yes -o data/a.in --answers data/a.ans"),
            Outcome{});
  const Findings findings = reported("");
  EXPECT_EQ(findings, observed("passes"));
  EXPECT_EQ(findings.at("ignores-blank-row"), "passes");
}

TEST_F(WrongPrograms, CannotFailJustWhereNoBoardCatchesThem) {
  const std::vector<std::tuple<std::string, std::uint32_t, Tiles>> goals = {
      {"last", 1, solved_board(1)},     {"last", 2, solved_board(2)}, {"first", 1, {0, 1}},
      {"last", 3, solved_board(3)},     {"last", 1, solved_board(3)}, {"first", 4, {0, 1, 2, 3}},
      {"last", 2, solved_board(4)},     {"first", 2, {0, 1, 2, 3}},   {"last", 3, solved_board(6)},
      {"snail", 3, {1, 2, 3, 0, 5, 4}}, {"last", 2, solved_board(6)}, {"snail", 2, {1, 2, 0, 3, 5, 4}},
      {"last", 3, solved_board(9)}};
  for (const auto& [goal, columns, goal_board] : goals) {
    const std::set<Tiles> reachable = reachable_boards(goal_board, columns);
    std::string cases;
    std::string answers;
    Tiles board = goal_board;
    std::ranges::sort(board);
    auto next_reachable = reachable.begin();  // Both run in the same order.
    do {
      const bool is_reachable = next_reachable != reachable.end() && *next_reachable == board;
      if (is_reachable) ++next_reachable;
      cases += poj_case_text(board, columns);
      answers += is_reachable ? "YES\n" : "NO\n";
    } while (std::next_permutation(board.data(), board.data() + board.size()));
    folder.write("data/all.in", cases + "0 0\n");
    folder.write("data/all.ans", answers);
    const std::string options = fmt::format("--size {}x{} --goal {}", board.size() / columns, columns, goal);
    EXPECT_EQ(reported(options), observed("cannot-fail")) << options;
  }
}

struct RoundFormat {
  std::string name;
  std::string sizes;
  std::string small_size;  ///< for --pattern all; empty if the format cannot have that
  bool is_sequence = false;
};

std::ostream& operator<<(std::ostream& stream, const RoundFormat& format) { return stream << format.name; }

class Round : public ProgramTest, public testing::WithParamInterface<RoundFormat> {
 protected:
  /// Runs `steps` in a new folder for each goal, with $options, $sizes, $small_size, $cases and the command $answer.
  void expect_success_for_each_goal(const std::string& steps) const {
    const RoundFormat& format = GetParam();
    for (const std::string goal : {"last", "first", "snail", "paired"}) {
      if (format.is_sequence && goal != "last") continue;
      const std::string variables = fmt::format("options='-f {} --goal {}' sizes={} small_size={} cases={} answer={}\n",
                                                format.name, goal, format.sizes, format.small_size,
                                                format.name == "list" ? 1 : 30, format.is_sequence ? "count" : "solve");
      EXPECT_EQ(run(fmt::format("set -e; mkdir {0}; cd {0}\n{1}{2}", goal, variables, steps)), Outcome{}) << variables;
    }
  }
};

TEST_P(Round, AllCommandsAgreeForEveryPattern) {
  expect_success_for_each_goal(R"(
    for pattern in random solved reversed near walk; do
      loyd gen $options --size $sizes --cases $cases --pattern $pattern --answers $pattern.known >$pattern.in
    done
    loyd validate $options --size $sizes . >/dev/null
    if [[ $small_size ]]; then
      loyd gen $options --size $small_size --pattern all --answers all.known >all.in
      loyd validate $options --size $small_size --duplicates all.in >/dev/null
    fi
    loyd answers $options . >/dev/null
    loyd $answer $options . | cmp - <(cat *.known)
    cmp <(cat *.ans) <(cat *.known)
    for input in *.in; do loyd check $options $input ${input%.in}.known >/dev/null; done)");
}

TEST_P(Round, PartsGiveTheAnswersOfTheWhole) {
  expect_success_for_each_goal(R"(
    loyd gen $options --size $sizes --bytes 200K --answers whole.ans >whole.in
    for limit in --cases=2500 --bytes=70K; do
      loyd split $options whole.in $limit -o ./$limit
      loyd validate $options --size $sizes $limit ./$limit >/dev/null
      loyd $answer $options ./$limit | cmp - whole.ans
    done
    loyd pick $options whole.in 1-$(wc -l <whole.ans) | cmp - whole.in)");
}

TEST_P(Round, SuiteIsValidAndLeavesNothingUncovered) {
  expect_success_for_each_goal(R"(
    loyd gen --suite $options --size $sizes --cases $cases -o .
    loyd answers --verify $options . >/dev/null
    loyd validate $options --size $sizes --cases $cases . | sed -n '/^total/,$p' |
      awk '/PASSES|not reached/; END { exit !NR }')");
}

INSTANTIATE_TEST_SUITE_P(Formats, Round,
                         testing::Values(RoundFormat{"poj2893", "1..9x2..8", "3x2"}, RoundFormat{"sgu139", "4x4", ""},
                                         RoundFormat{"square", "1..8x1..8", "2x2"}, RoundFormat{"bare", "3x3", "2x2"},
                                         RoundFormat{"counted", "4x4", "2x2"},
                                         RoundFormat{"poj2299", "1..70", "4", true},
                                         RoundFormat{"invcnt", "1..70", "4", true},
                                         RoundFormat{"list", "1..70", "", true}),
                         [](const auto& format) { return format.param.name; });

}  // namespace
}  // namespace loyd::test
