#include <gmock/gmock.h>

#include "support/program.hpp"

namespace loyd::test {
namespace {

class Validate : public ProgramTest {
 protected:
  void expect_faults(const std::string& options, const std::string& text, const std::string& faults) const {
    folder.write("a.in", text);
    EXPECT_EQ(run("loyd validate a.in " + options), (Outcome{1, "a.in: invalid\n", faults})) << text;
  }

  /// Two cases: YES and NO.
  const std::string two_cases = "2 3\n1 2 3\n4 5 0\n3 2\n1 2\n0 4\n3 5\n0 0\n";
};

TEST_F(Validate, NamesEachFaultOfLayoutWhichLenientAllows) {
  const std::vector<std::pair<std::string, std::string>> examples = {
      {"2 3\n1 2 3 \n4 5 0\n0 0\n", "2:6: error: case 1: expected a line end, found a space before the line end"},
      {"2 3\n1 2  3\n4 5 0\n0 0\n", "2:5: error: case 1: expected a number, found a second space"},
      {"2 3\n1 2 3\n 4 5 0\n0 0\n", "3:1: error: case 1: expected a number, found a space at the start of the line"},
      {"2 3\n1\t2 3\n4 5 0\n0 0\n", "2:2: error: case 1: expected a space or LF, found a tab"},
      {"2 3\n1,2 3\n4 5 0\n0 0\n", "2:2: error: case 1: expected a space or LF, found \",\""},
      {"2 3\n1 2 3\n4 5 0\r\n0 0\n", "3:6: error: case 1: expected LF, found CRLF"},
      {"2 3\n\n1 2 3\n4 5 0\n0 0\n", "2:1: error: case 1: expected no empty line, found one"},
      {"2 3\n1 2 3\n4 5 0\n0 0\n\n", "5:1: error: expected no empty line, found one"},
      {"2 3\n1 2 3\n4 5 0\n0 0", "4:4: error: expected LF, found the end of the file: no final newline"},
      {"\xEF\xBB\xBF"
       "2 3\n1 2 3\n4 5 0\n0 0\n",
       "1:1: error: case 1: expected a number, found a byte-order mark"},
      {"2 3\n# hi\n1 2 3\n4 5 0\n0 0\n", "2:1: error: case 1: expected a number, found a comment"},
      {"2 3\n1 02 3\n4 5 0\n0 0\n", "2:3: error: case 1: expected a plain number, found a leading zero: \"02\""},
      {"2 3\n1 +2 3\n4 5 0\n0 0\n", "2:3: error: case 1: expected a plain number, found a sign: \"+2\""},
      {"2 3\n1 2 3\n4 5 x\n0 0\n", "3:5: error: case 1: expected a plain number, found a blank mark: \"x\""},
      {"2 3\n1 2 3\n4 5 0\n3 3\n1 2 3 4 5 6\n7 8 0\n0 0\n",
       "5:7: error: case 2: expected the line to end here, found another number"},
  };
  for (const auto& [text, fault] : examples) {
    expect_faults("", text, "a.in:" + fault + '\n');
    EXPECT_EQ(run("loyd validate --lenient a.in >/dev/null"), Outcome{}) << text;
  }
}

TEST_F(Validate, GivesAByteThatIsNoUtf8AColumn) {
  expect_faults("", "2 3\n1 2 3\n4 \xB0,0\n0 0\n",
                "a.in:3:3: error: case 1: expected a tile, found \"\\xb0\"\n"
                "a.in:3:4: error: case 1: expected a space or LF, found \",\"\n");
}

TEST_F(Validate, RefusesWhatSolveOnlyWarnsOfEvenIfLenient) {
  for (const std::string text : {"Title\n2 3\n1 2 3\n4 5 0\n0 0\n", "2 3\n1 2 3\n4 5 0\n",
                                 "2 3\n1 2 3\n4 5 0\n0 0\n7\n", "2 3\n1 2 3\n4 5 0\n2 3\n1 2\n3 4\n5 0\n0 0\n"}) {
    EXPECT_EQ(run("loyd solve", text).status, 0) << text;
    EXPECT_EQ(run("loyd validate", text).status, 1) << text;
    EXPECT_EQ(run("loyd validate --lenient", text).status, 1) << text;
  }
}

TEST_F(Validate, GoesOnAfterFaultsOfTilesAndSpacingUpToTheLimit) {
  const std::string first_two =
      "a.in:3:3: error: case 1: tile 1 appears twice (first at line 2); tile 5 is missing\n"
      "a.in:4:4: error: case 2: expected a line end, found a space before the line end\n";
  expect_faults(
      "", "2 3\n1 2 3\n4 1 0\n2 3 \n1 2 3\n4 9 0\n0 0\n",
      first_two + "a.in:6:3: error: case 2: tile 9 is too large; a 2x3 board holds 0 to 5; tile 5 is missing\n");
  EXPECT_EQ(run("loyd validate a.in --max-errors 2"),
            (Outcome{1, "a.in: invalid, not checked past 2 faults\n", first_two}));
  EXPECT_EQ(lines_of(run("loyd gen --size 9x9 --cases 9 | sed 's/$/ /' | loyd validate").err).size(), 20U);
}

TEST_F(Validate, GoesToTheNextFileAfterAWrongNumberOfTiles) {
  folder.write("a.in", "2 3\n1 2\n4 5 0\n2 3 \n1 1 1\n1 1 1\n0 0\n");
  folder.write("c.in", two_cases);
  const Outcome outcome = run("loyd validate a.in b.in c.in");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.err,
            "a.in:2:3: error: case 1: expected 3 numbers on the line, found 2\n"
            "b.in: error: cannot open: No such file or directory\n");
  EXPECT_THAT(outcome.out, testing::StartsWith("a.in: invalid\nb.in: unreadable\nc.in: valid, 2 cases"));
  EXPECT_THAT(outcome.out, testing::HasSubstr("total: 1 of 3 files valid, with 2 cases"));
  EXPECT_EQ(run("loyd validate a.in b.in").out, "a.in: invalid\nb.in: unreadable\ntotal: 0 of 2 files valid\n");
}

TEST_F(Validate, DemandsTheBounds) {
  const std::string even = "2 2\n1 2\n3 0\n0 0\n";
  expect_faults("", "1 3\n1 2 0\n0 0\n", "a.in:1:1: error: case 1: expected 2..999 rows, found 1\n");
  expect_faults("", "3 1000\n1 2 0\n", "a.in:1:1: error: case 1: expected 2..999 columns, found 1000\n");
  expect_faults("", even,
                "a.in:1:1: error: case 1: expected at least one odd side, found 2x2; --allow-even permits that\n");
  expect_faults("--size 2..3x3..9", two_cases, "a.in:4:1: error: case 2: expected 3..9 columns, found 2\n");
  expect_faults("--size 2x3", two_cases, "a.in:4:1: error: case 2: the header says 3x2, but --size says 2x3\n");
  expect_faults("--cases 1", two_cases, "a.in:4:1: error: case 2: expected at most 1 case, found more\n");
  expect_faults("--bytes 35", two_cases, "a.in:8:4: error: expected at most 35 bytes, found more from here on\n");
  expect_faults("-f poj2299 --size 2..9", "1\n-4\n0\n",
                "a.in:1:1: error: case 1: expected a length of 2..9, found 1\n");
  EXPECT_EQ(run("loyd validate --cases 2 --bytes 36", two_cases).status, 0);
  EXPECT_EQ(run("loyd validate --allow-even", even).status, 0);
  EXPECT_EQ(run("loyd validate --size 2x2", even).status, 0);
}

TEST_F(Validate, ReportsExcessBytesInInputOrder) {
  expect_faults("--bytes 5", "2 3 \n1 2 3\n4 5 0 \n0 0\n",
                "a.in:1:4: error: case 1: expected a line end, found a space before the line end\n"
                "a.in:2:1: error: expected at most 5 bytes, found more from here on\n"
                "a.in:3:6: error: case 1: expected a line end, found a space before the line end\n");
}

TEST_F(Validate, FindsDuplicatesWithinAndAcrossFiles) {
  folder.write("a.in", two_cases);
  // The first has the tiles of a case of a.in in another shape.
  folder.write("b.in", "3 2\n1 2\n3 4\n5 0\n3 2\n1 2\n0 4\n3 5\n3 2\n1 2\n3 4\n5 0\n0 0\n");
  EXPECT_EQ(run("loyd validate a.in b.in >/dev/null"), Outcome{});
  EXPECT_EQ(run("loyd validate --duplicates a.in b.in >/dev/null"),
            (Outcome{1, "",
                     "b.in:5:1: error: case 2: expected a new case, found a duplicate of case 2 of a.in\n"
                     "b.in:9:1: error: case 3: expected a new case, found a duplicate of case 1\n"}));
  EXPECT_THAT(run("loyd validate --duplicates -f poj2299", "1\none\n1\ntwo\n").err,
              testing::Not(testing::HasSubstr("duplicate")));
}

TEST_F(Validate, FindsTheOneDuplicateAmongManyCases) {
  EXPECT_EQ(
      run("loyd gen --size 2x4 --pattern all >a.in; loyd pick a.in 31234 >b.in\n"
          "loyd validate --size 2x4 --duplicates a.in b.in >/dev/null"),
      (Outcome{1, "", "b.in:1:1: error: case 1: expected a new case, found a duplicate of case 31234 of a.in\n"}));
}

TEST_F(Validate, ReportsCoverageAsText) {
  folder.write("a.in", "2 3\n1 2 3\n4 5 0\n0 0\n");
  folder.write("b.in", "3 3\n1 2 3\n4 5 0\n7 8 6\n3 3\n2 1 3\n4 5 6\n7 8 0\n0 0\n");
  EXPECT_EQ(run("loyd validate --size 2..4x3 --cases 2 a.in b.in"),
            (Outcome{0, R"(a.in: valid, 1 case (1 YES, 0 NO), rows 2, columns 3
  bounds reached               rows=2 columns=3
  bounds not reached           rows=4 cases=2
  always-yes                   PASSES: no case catches it
  always-no                    caught by case 1
  ignores-blank-row            cannot fail within these bounds
  adds-blank-row-on-odd-width  PASSES: no case catches it
  tests-rows-not-columns       PASSES: no case catches it
  counts-the-blank             caught by case 1
b.in: valid, 2 cases (1 YES, 1 NO), rows 3, columns 3
  bounds reached               columns=3 cases=2
  bounds not reached           rows=2 rows=4
  always-yes                   caught by case 2
  always-no                    caught by case 1
  ignores-blank-row            cannot fail within these bounds
  adds-blank-row-on-odd-width  caught by case 1
  tests-rows-not-columns       PASSES: no case catches it
  counts-the-blank             caught by case 1
total: 2 of 2 files valid, with 3 cases (2 YES, 1 NO), rows 2..3, columns 3
  bounds reached               rows=2 columns=3 cases=2
  bounds not reached           rows=4
  always-yes                   caught by case 2 of b.in
  always-no                    caught by case 1 of a.in
  ignores-blank-row            cannot fail within these bounds
  adds-blank-row-on-odd-width  caught by case 1 of b.in
  tests-rows-not-columns       PASSES: no case catches it
  counts-the-blank             caught by case 1 of a.in
)",
                     ""}));
}

TEST_F(Validate, ReportsCoverageAsRecordsWhateverTheFileNames) {
  folder.write("data/a\t\"\n\xFF.in", "2 3\n1 2 3\n4 5 0\n0 0\n");
  folder.write("data/b.in", "");
  EXPECT_EQ(
      run("loyd validate --size 2..4x3 --print tsv data | tr '\\t' '|'").out,
      "file|status|cases|yes|no|min_rows|max_rows|min_columns|max_columns|bounds_reached|bounds_missed|always-yes|"
      "always-no|ignores-blank-row|adds-blank-row-on-odd-width|tests-rows-not-columns|counts-the-blank\n"
      R"(data/a\t"\n\xff.in|valid|1|1|0|2|2|3|3|rows=2 columns=3|rows=4|passes|1|cannot-fail|passes|passes|1
data/b.in|invalid|||||||||||||||
|total|1|1|0|2|2|3|3|rows=2 columns=3|rows=4|passes|data/a\t"\n\xff.in:1|cannot-fail|passes|passes|data/a\t"\n\xff.in:1
)");
  EXPECT_THAT(
      lines_of(run("loyd validate --size 2..4x3 --print jsonl data").out),
      testing::ElementsAre(
          R"({"file":"data/a\u0009\"\u000a\\xff.in","status":"valid","cases":1,"yes":1,"no":0,"min_rows":2,"max_rows":2,)"
          R"("min_columns":3,"max_columns":3,"bounds_reached":"rows=2 columns=3","bounds_missed":"rows=4",)"
          R"("always-yes":"passes","always-no":1,"ignores-blank-row":"cannot-fail",)"
          R"("adds-blank-row-on-odd-width":"passes","tests-rows-not-columns":"passes","counts-the-blank":1})",
          testing::StartsWith(R"({"file":"data/b.in","status":"invalid","cases":null,)"),
          testing::StartsWith(R"({"file":null,"status":"total","cases":1,)")));
}

TEST_F(Validate, ReportsOnlyLengthsForSequences) {
  EXPECT_EQ(run("loyd validate -f invcnt --size 1..5", "2\n1\n-7\n2\n0\n0\n"),
            (Outcome{0,
                     "<stdin>: valid, 2 cases, length 1..2\n"
                     "  bounds reached               length=1\n"
                     "  bounds not reached           length=5\n",
                     ""}));
}

TEST_F(Validate, TakesTheSizeOfHeaderlessBoardsAsTheProblems) {
  EXPECT_THAT(run("loyd validate -f bare", "1 2 3\n4 5 6\n7 8 0\n").out,
              testing::HasSubstr("ignores-blank-row            cannot fail"));
}

TEST_F(Validate, ShardsTakeEachFileOnce) {
  for (const std::string name : {"a", "b", "c", "d", "e"}) folder.write("data/" + name + ".in", two_cases);
  EXPECT_EQ(run("for k in 1 2 3; do loyd validate data --shard $k/3 | grep -o '^data/.' | xargs; done"),
            (Outcome{0, "data/a data/b\ndata/c data/d\ndata/e\n", ""}));
  EXPECT_EQ(run("loyd validate data --shard 9/9"), (Outcome{0, "total: 0 of 0 files valid\n", ""}));
}

}  // namespace
}  // namespace loyd::test
