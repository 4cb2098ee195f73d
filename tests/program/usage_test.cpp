// The command line itself: help, the ways to write options and operands, and usage errors.
#include <gmock/gmock.h>

#include "support/program.hpp"

namespace loyd::test {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;

class CommandLine : public ProgramTest {
 protected:
  static constexpr std::string_view kBoard = "2 3\n1 2 3\n4 0 5\n0 0\n";

  CommandLine() { folder.write("a.in", kBoard); }

  /// Each is a script and a part of its message.
  void expect_usage_errors(const std::vector<std::pair<std::string, std::string>>& mistakes) const {
    for (const auto& [script, cause] : mistakes) {
      const Outcome outcome = run(script, std::string(kBoard));
      EXPECT_EQ(outcome.status, 2) << script;
      EXPECT_EQ(outcome.out, "") << script;
      EXPECT_THAT(outcome.err, MatchesRegex("loyd: error: [^\n]*\n")) << script;
      EXPECT_THAT(outcome.err, HasSubstr(cause)) << script;
    }
    EXPECT_THAT(folder.names(), testing::ElementsAre("a.in"));
    EXPECT_EQ(folder.read("a.in"), kBoard);
  }
};

TEST_F(CommandLine, VersionNamesTheVectorLevel) {
  EXPECT_THAT(run("loyd --version").out,
              MatchesRegex("loyd [0-9]+\\.[0-9]+\\.[0-9]+ \\((avx512|avx2|neon|scalar)\\)\n"));
  EXPECT_THAT(run("LOYD_SIMD=scalar loyd --version").out, HasSubstr("(scalar)"));
  EXPECT_EQ(run("loyd pick --version"), run("loyd --version"));
}

TEST_F(CommandLine, EachCommandHasHelpThatFitsATerminal) {
  const std::string overview = run("loyd --help").out;
  EXPECT_EQ(run("loyd -h"), (Outcome{0, overview, ""}));
  for (const std::string name : {"solve", "count", "bench", "validate", "gen", "answers", "check", "split", "pick"}) {
    EXPECT_THAT(overview, HasSubstr("\n  " + name + ' '));
    const Outcome help = run("loyd " + name + " --help");
    EXPECT_EQ(run("loyd " + name + " -j1 -h"), (Outcome{0, help.out, ""}));
    EXPECT_THAT(help.out, HasSubstr("\nUsage: loyd " + name + " [OPTION...]"));
    EXPECT_THAT(help.out, HasSubstr("\n  -j, --threads N "));
    EXPECT_THAT(lines_of(overview + help.out), testing::Each(testing::SizeIs(testing::Le(80U))));
  }
}

TEST_F(CommandLine, TakesOptionsInTheUsualForms) {
  for (const std::string words : {"--words y,n a.in", "a.in --words=y,n", "-qj2 --words y,n a.in",
                                  "--words a,b -f auto a.in -amerge --words y,n", "--words y,n -- a.in"})
    EXPECT_EQ(run("loyd solve " + words), (Outcome{0, "y\n", ""})) << words;
}

TEST_F(CommandLine, TakesAnyNameAsAnOperandOrValue) {
  for (const std::string name : {"[a,b]", "[]", "++", "a=b", "a b", "solve", "%%"}) {
    const std::string quoted = '\'' + name + '\'';
    EXPECT_EQ(run("loyd solve a.in -o " + quoted), Outcome{}) << name;
    EXPECT_EQ(folder.read(name), "YES\n");
    folder.write(name, kBoard);
    EXPECT_EQ(run("loyd solve " + quoted), (Outcome{0, "YES\n", ""})) << name;
  }
}

TEST_F(CommandLine, TakesOnlyOperandsAfterTwoDashes) {
  for (const std::string name : {"-q", "--help", "--", "--output="}) folder.write(name, kBoard);
  EXPECT_EQ(run("loyd solve a.in -- -q --help -- --output="), (Outcome{0, "YES\nYES\nYES\nYES\nYES\n", ""}));
}

TEST_F(CommandLine, RefusesWrongWords) {
  expect_usage_errors({{"loyd", "no command given"},
                       {"loyd a.in", "unknown command \"a.in\""},
                       {"loyd solve --fast", "unknown option \"--fast\"; see loyd solve --help"},
                       {"loyd solve -qz", "unknown option \"-z\""},
                       {"loyd solve --seed 3", "unknown option \"--seed\""},
                       {"loyd solve a.in -j", "-j needs a value"},
                       {"loyd solve --stats=no", "--stats takes no value"},
                       {"loyd solve ''", "an argument is empty"},
                       {"loyd bench", "bench takes FILE, but got 0 arguments"},
                       {"loyd check a.in", "but got 1 argument"},
                       {"loyd gen --size 3x3 out", "gen takes only options"}});
}

TEST_F(CommandLine, EmptyValueDoesNotTakeTheNextWord) {
  expect_usage_errors(
      {{"loyd solve --output= a.in", "--output needs a value"}, {"loyd solve -o '' a.in", "--output needs a value"}});
}

TEST_F(CommandLine, RefusesWrongValues) {
  expect_usage_errors({{"loyd solve -j0", "--threads must be a whole number from 1 to 1024, not \"0\""},
                       {"loyd solve -j -1", "--threads must be"},
                       {"loyd solve -j 99999999999999999999", "--threads must be"},
                       {"loyd solve -f poj", "unknown format \"poj\""},
                       {"loyd solve -a quick", "unknown algorithm \"quick\""},
                       {"loyd bench -a merge,quick a.in", "unknown algorithm \"quick\""},
                       {"loyd solve --goal middle", "unknown goal \"middle\""},
                       {"loyd solve --print csv", "--print must be text, tsv or jsonl"},
                       {"loyd solve --size 3", "--size"},
                       {"loyd solve --size 2..3x3", "only gen and validate take a range"},
                       {"loyd solve --words yes", "--words must be"},
                       {"loyd solve --words yes,YES", "--words must be"},
                       {"loyd solve --words yes,", "--words must be"},
                       {"loyd solve --words $'a\\nb,c'", "--words must be"},
                       {"loyd gen --size 3x3 --bytes 1.5G", "--bytes must be"},
                       {"loyd gen --size 3x3 --bytes 99999999999T", "--bytes must be"},
                       {"loyd validate --shard 3/2", "--shard must be"},
                       {"LOYD_SIMD=mmx loyd solve", "LOYD_SIMD"},
                       {"LOYD_SIMD=neon loyd --version >/dev/null && LOYD_SIMD=avx2 loyd solve", "this CPU lacks"}});
}

TEST_F(CommandLine, RefusesOptionsThatDoNotFitTogether) {
  expect_usage_errors({{"loyd count -a cycles", "only the parity"},
                       {"loyd solve -f list", "use loyd count"},
                       {"loyd count -f list --goal first", "no goal"},
                       {"loyd solve --goal first --goal-file a.in", "contradict"},
                       {"loyd solve --goal-file -", "standard input cannot hold both"},
                       {"loyd check - -", "only one of the files can be standard input"},
                       {"loyd validate -f auto", "never guesses"}});
}

}  // namespace
}  // namespace loyd::test
