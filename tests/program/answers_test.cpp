// `answers` and `check`, which compare in the same way.
#include <gmock/gmock.h>

#include "support/program.hpp"

namespace loyd::test {
namespace {

constexpr std::string_view kYesThenNo = "2 3\n1 2 3\n4 5 0\n2 3\n2 1 3\n4 5 0\n0 0\n";

class Answers : public ProgramTest {
 protected:
  /// A file for each status.
  void write_mixed_folder() {
    for (const std::string name : {"differs", "new", "ok"}) folder.write("d/" + name + ".in", kYesThenNo);
    folder.write("d/differs.ans", "YES\nYES\n");
    folder.write("d/ok.ans", "\xEF\xBB\xBFyes\r\n\r\n  No");
    folder.write("d/invalid.in", "2 3\n1 2 3\n4 5 0\n");
    folder.write("d/orphan.ans", "YES\n");
  }

  const std::string cut_short =
      "d/invalid.in:4:1: error: the end marker \"0 0\" is missing; the file may be cut short\n";
  const std::string differs_row =
      "differs\td/differs.in\td/differs.ans:2: case 2: wrong answer: expected \"NO\", found \"YES\"\n";
  const std::string invalid_row = "invalid\td/invalid.in\t" + cut_short;
  const std::string last_rows = "ok\td/ok.in\td/ok.ans\norphan\td/orphan.ans\tthere is no input for this answer file\n";
};

TEST_F(Answers, WritesWhatIsMissingAndKeepsTheRest) {
  write_mixed_folder();
  EXPECT_EQ(run("loyd answers d"),
            (Outcome{1, differs_row + invalid_row + "written\td/new.in\td/new.ans\n" + last_rows, cut_short}));
  EXPECT_EQ(folder.read("d/new.ans"), "YES\nNO\n");
  EXPECT_EQ(folder.read("d/differs.ans"), "YES\nYES\n");
  EXPECT_THAT(folder.names(), testing::ElementsAre("d/differs.ans", "d/differs.in", "d/invalid.in", "d/new.ans",
                                                   "d/new.in", "d/ok.ans", "d/ok.in", "d/orphan.ans"));
}

TEST_F(Answers, VerifyWritesNothing) {
  write_mixed_folder();
  const std::vector<std::string> before = folder.names();
  EXPECT_EQ(run("loyd answers --verify d"),
            (Outcome{1, differs_row + invalid_row + "missing\td/new.in\td/new.ans\n" + last_rows, cut_short}));
  EXPECT_EQ(folder.names(), before);
  EXPECT_EQ(run("loyd answers --verify d/ok.in").status, 0);
  EXPECT_EQ(run("loyd answers --verify d/new.in").status, 1);
}

TEST_F(Answers, AnOrphanFailsOnlyVerify) {
  folder.write("d/a.in", kYesThenNo);
  folder.write("d/deep/b.ans", "");
  EXPECT_EQ(run("loyd answers d").status, 0);
  EXPECT_EQ(run("loyd answers --verify d").status, 1);
}

TEST_F(Answers, ForceReplacesOnlyWhatDiffersAndHasASoundInput) {
  write_mixed_folder();
  folder.write("d/invalid.ans", "old");
  EXPECT_THAT(run("loyd answers --force d").out, testing::StartsWith("written\td/differs.in\t"));
  EXPECT_EQ(folder.read("d/differs.ans"), "YES\nNO\n");
  EXPECT_EQ(folder.read("d/invalid.ans"), "old");
  EXPECT_THAT(folder.read("d/ok.ans"), testing::EndsWith("  No"));
}

TEST_F(Answers, TooFewOrTooManyAnswersDiffer) {
  folder.write("a.in", kYesThenNo);
  EXPECT_EQ(
      run("echo YES >a.ans; loyd answers a.in"),
      (Outcome{1, "differs\ta.in\ta.ans:2: case 2: missing answer: expected \"NO\", found the end of the file\n", ""}));
  EXPECT_EQ(run("echo YES NO NO >a.ans; loyd answers a.in"),
            (Outcome{1, "differs\ta.in\ta.ans:1: extra answer after the last case: \"NO\"\n", ""}));
}

TEST_F(Answers, AnUnreadableFileStopsNoOther) {
  for (const std::string name : {"b.in", "c.txt", "d.in"}) folder.write(name, kYesThenNo);
  const Outcome outcome = run("mkdir b.ans; loyd answers a.in b.in c.txt - d.in | cut -f 1,2");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.out, "unreadable\ta.in\nunreadable\tb.in\nunreadable\tc.txt\nunreadable\t<stdin>\nwritten\td.in\n");
  EXPECT_THAT(outcome.err, testing::HasSubstr("<stdin>: error: the name must end in .in"));
}

TEST_F(Answers, AFaultLateInALargeInputLeavesNoFile) {
  EXPECT_EQ(run("loyd gen --size 3x3 --bytes 1M | sed '$s/0 0/3 3/' >a.in; loyd answers a.in").status, 1);
  EXPECT_THAT(folder.names(), testing::ElementsAre("a.in"));
}

TEST_F(Answers, NamesTheFileByTheStemAndExt) {
  EXPECT_EQ(run("gzip >a.in.gz; loyd answers --ext out --words Yes,No --print jsonl a.in.gz", std::string(kYesThenNo)),
            (Outcome{0,
                     R"({"status":"written","path":"a.in.gz","detail":"a.out"})"
                     "\n",
                     ""}));
  EXPECT_EQ(folder.read("a.out"), "Yes\nNo\n");
  EXPECT_EQ(run("loyd answers --ext in a.in.gz").status, 2);
  EXPECT_EQ(run("loyd answers --force --verify a.in.gz").status, 2);
}

TEST_F(Answers, TwoInputsDoNotTakeAnAnswerFileFromEachOther) {
  folder.write("d/a.in", kYesThenNo);
  const Outcome outcome = run("echo 0 0 | gzip >d/a.in.gz; loyd answers --force d | cut -f 1");
  EXPECT_EQ(outcome, (Outcome{1, "written\ndiffers\n", ""}));
  EXPECT_EQ(folder.read("d/a.ans"), "YES\nNO\n");
}

TEST_F(Answers, ShardsReportEachFileAndOrphanOnce) {
  write_mixed_folder();
  EXPECT_EQ(run("for k in 1 2 3; do loyd answers --verify d --shard $k/3; done | sort").out,
            run("loyd answers --verify d | sort").out);
  EXPECT_EQ(run("loyd answers d --shard 2/2"),
            (Outcome{0, "written\td/new.in\td/new.ans\nok\td/ok.in\td/ok.ans\n", ""}));
}

class Check : public ProgramTest {
 protected:
  Check() { folder.write("a.in", kYesThenNo); }

  const Outcome accepted{0, "ok: 2 answers\n", ""};
};

TEST_F(Check, IgnoresCaseSpacingAndAByteOrderMark) {
  for (const std::string output : {"YES\nNO\n", "yes no", "\xEF\xBB\xBFYes\r\n\r\n\tnO \r\n"})
    EXPECT_EQ(run("loyd check a.in -", output), accepted) << output;
  EXPECT_EQ(run("loyd check a.in - --words 'Solvable,Not solvable'", "solvable NOT\nsolvable"), accepted);
}

TEST_F(Check, NamesTheFirstWrongMissingOrExtraAnswer) {
  const std::vector<std::pair<std::string, std::string>> examples = {
      {"NO\nYES\n",
       "1:1: error: case 1: wrong answer: expected \"YES\", found \"NO\"; the case starts at line 1 of a.in"},
      {"YES\r\n\r\n NOPE",
       "3:2: error: case 2: wrong answer: expected \"NO\", found \"NOPE\"; the case starts at line 4 of a.in"},
      {"YES\n",
       "2:1: error: case 2: missing answer: expected \"NO\", found the end of the file; the case starts at line 4 of "
       "a.in"},
      {"YES NO NO", "1:8: error: extra answer after the last case: \"NO\""},
  };
  for (const auto& [output, fault] : examples)
    EXPECT_EQ(run("loyd check a.in -", output), (Outcome{1, "", "<stdin>:" + fault + '\n'}));
}

TEST_F(Check, BelievesTheAnswerFile) {
  folder.write("a.ans", "TAK\nTAK\n");
  EXPECT_EQ(run("loyd check a.in - a.ans", "tak tak"), accepted);
  EXPECT_THAT(run("loyd check a.in - a.ans", "TAK NIE").err,
              testing::HasSubstr("case 2: wrong answer: expected \"TAK\""));
  EXPECT_EQ(
      run("echo TAK >a.ans; loyd check a.in - a.ans", "TAK"),
      (Outcome{
          1, "",
          "a.ans:2:1: error: case 2: the answer file ends before this case; the case starts at line 4 of a.in\n"}));
}

TEST_F(Check, RefusesAFaultyInputAndAMissingFile) {
  EXPECT_EQ(run("echo YES NO >a.out; sed '$d' a.in | loyd check - a.out").status, 1);
  EXPECT_EQ(run("loyd check a.in absent").status, 2);
}

TEST_F(Check, FindsOneWrongAnswerDeepInALargeFile) {
  ASSERT_EQ(
      run("loyd gen --size 3x3 --cases 90000 --solvable yes --answers b.ans >b.in; sed 77777s/YES/NO/ b.ans >b.out"),
      Outcome{});
  for (const std::string rest : {"-j1", "-j8", "b.ans"}) {
    EXPECT_EQ(
        run("loyd check b.in b.out " + rest).err,
        "b.out:77777:1: error: case 77777: wrong answer: expected \"YES\", found \"NO\"; the case starts at line " +
            std::to_string(77776 * 4 + 1) + " of b.in\n");
  }
}

}  // namespace
}  // namespace loyd::test
