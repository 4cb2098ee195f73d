// `split` and `pick`.
#include <gmock/gmock.h>

#include "support/program.hpp"

namespace loyd::test {
namespace {

class Excerpts : public ProgramTest {
 protected:
  Excerpts() { folder.write("a.in", first + second + third + "0 0\n"); }

  const std::string first = "1 2\n1 0\n";
  const std::string second = "2 3\n1 2 3\n4 5 0\n";
  const std::string third = "1 2\n0 1\n";
};

TEST_F(Excerpts, SplitByCases) {
  EXPECT_EQ(run("loyd split a.in --cases 2 -o p"), Outcome{});
  EXPECT_THAT(folder.names(), testing::ElementsAre("a.in", "p/0001.in", "p/0002.in"));
  EXPECT_EQ(folder.read("p/0001.in"), first + second + "0 0\n");
  EXPECT_EQ(folder.read("p/0002.in"), third + "0 0\n");
}

TEST_F(Excerpts, SplitByBytesCountsTheEndMarker) {
  EXPECT_EQ(run("loyd split a.in --bytes 28 -o p; loyd split a.in --bytes 27 -o q"), Outcome{});
  EXPECT_EQ(folder.read("p/0001.in"), first + second + "0 0\n");
  EXPECT_EQ(folder.read("q/0001.in"), first + "0 0\n");
}

TEST_F(Excerpts, SplitWarnsOfACaseThatFitsNoPart) {
  EXPECT_EQ(run("loyd split a.in --bytes 19 -o p"),
            (Outcome{0, "", "a.in: warning: case 2 alone exceeds --bytes, and so does its part\n"}));
  EXPECT_EQ(folder.read("p/0002.in"), second + "0 0\n");
}

TEST_F(Excerpts, SplitGivesEachPartItsOwnCount) {
  EXPECT_EQ(run("loyd split -f invcnt - --cases 2 -o p", "3\r\n2 -9223372036854775808 +07\r\n0\r\n1 5"), Outcome{});
  EXPECT_THAT(folder.names(), testing::ElementsAre("a.in", "p/0001.in", "p/0002.in"));
  EXPECT_EQ(folder.read("p/0001.in"), "2\n2\n-9223372036854775808\n7\n0\n");
  EXPECT_EQ(folder.read("p/0002.in"), "1\n1\n5\n");
}

TEST_F(Excerpts, SplitOfAFaultyFileLeavesNothing) {
  EXPECT_EQ(run("loyd gen --size 3x3 --bytes 1M | sed '$d' | loyd split - --bytes 300K -o p").status, 1);
  EXPECT_EQ(run("ls -A").out, "a.in\n");
}

TEST_F(Excerpts, SplitNeverReplacesADifferingPart) {
  ASSERT_EQ(run("loyd split a.in --cases 2 -o p && cp -R p before && loyd split a.in --cases 2 -o p"), Outcome{});
  EXPECT_EQ(run("loyd split a.in --cases 1 -o p").status, 2);
  EXPECT_EQ(run("loyd split p/0001.in --cases 1 -o p").status, 2);
  EXPECT_EQ(run("diff -r before p"), Outcome{});
}

TEST_F(Excerpts, SplitNeedsALimitAndAFolder) {
  EXPECT_EQ(run("loyd split a.in -o p").status, 2);
  EXPECT_EQ(run("loyd split a.in --cases 1").status, 2);
}

TEST_F(Excerpts, PickGivesEachCaseOnceInInputOrder) {
  EXPECT_EQ(run("loyd pick a.in 2"), (Outcome{0, second + "0 0\n", ""}));
  EXPECT_EQ(run("loyd pick a.in 3,1").out, first + third + "0 0\n");
  EXPECT_EQ(run("loyd pick a.in 2-3,1-2,2").out, folder.read("a.in"));
}

TEST_F(Excerpts, PickWritesTheExactLayout) {
  EXPECT_EQ(run("loyd pick -f counted - 3,1-1,3", "3\r\n1,2,3,x\r\n0,1,2,3\r\n03,2,1,0").out,
            "2\n1 2\n3 0\n3 2\n1 0\n");
}

TEST_F(Excerpts, PickFindsCasesDeepInALargeFile) {
  EXPECT_EQ(run(R"(loyd gen --size 3x3 --cases 60000 >b.in
    loyd pick b.in 17,50000-50001 | cmp - <(sed -n '65,68p; 199997,200004p; $p' b.in))"),
            Outcome{});
}

TEST_F(Excerpts, PickMindsOnlyFaultsUpToItsLastCase) {
  const std::string text = first + "1 2\n1 1\n" + third + "0 0\n";
  EXPECT_EQ(run("loyd pick - 1", text), (Outcome{0, first + "0 0\n", ""}));
  EXPECT_EQ(run("loyd pick - 2", text).status, 1);
  EXPECT_EQ(run("loyd pick - 3", text).status, 1);
}

TEST_F(Excerpts, PickRefusesCasesThatAreNotThere) {
  EXPECT_EQ(run("loyd pick a.in 2-4"), (Outcome{2, "", "a.in: error: there is no case 4; the file has 3 cases\n"}));
  for (const std::string list : {"0", "3-2", "1,", "1-", "1-2-3", "one"}) {
    const Outcome outcome = run("loyd pick a.in " + list);
    EXPECT_EQ(outcome.status, 2) << list;
    EXPECT_THAT(outcome.err, testing::HasSubstr("such as 17,40-45"));
  }
}

}  // namespace
}  // namespace loyd::test
