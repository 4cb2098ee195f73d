#include "bench/race.hpp"

#include <gmock/gmock.h>

#include "bench/sweep.hpp"

namespace loyd {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

TEST(Figure, HasTheMedianAndTheSpread) {
  EXPECT_THAT(Figure::of({5, 1, 2}), FieldsAre(2, 1, 5));
  EXPECT_THAT(Figure::of({8, 1, 3, 2}), FieldsAre(2.5, 1, 8));
  EXPECT_EQ(Figure::of({5, 1, 2}).spread(), 2);
  EXPECT_EQ(Figure::of({4}).spread(), 0);
}

/// The letter of each algorithm that had a turn.
std::string& turns() {
  static std::string letters;
  return letters;
}

template <char kLetter>
std::optional<std::uint64_t> count_and_sign(const JoinedNumbers& values, CountContext context) {
  if (!turns().ends_with(kLetter)) turns() += kLetter;
  return find_algorithm("merge").count_sequence(values, context);
}

class TwoAlgorithms : public testing::Test {
 protected:
  static RaceResult race_by(const RaceRules& rules) {
    static const Algorithm kFirst{"a", algorithms().front().count_board, count_and_sign<'a'>};
    static const Algorithm kSecond{"b", algorithms().front().count_board, count_and_sign<'b'>};
    const Contestant first{"a", &kFirst};
    const Contestant second{"b", &kSecond};
    turns().clear();
    // Two groups of one case each.
    Console console(true);
    return race(std::array{&first, &second}, sweep_sample(Pattern::kRuns, 40'000, {}), rules, "", console);
  }
};

TEST_F(TwoAlgorithms, TakeTurnsInEachRound) {
  const RaceResult result = race_by({.rounds = 5, .give_up_seconds = 1e6, .round_seconds = 1e6});
  EXPECT_GE(std::ranges::count(turns(), 'a'), 5);
  EXPECT_GE(std::ranges::count(turns(), 'b'), 5);
  EXPECT_THAT(result.timings, testing::SizeIs(2));
  EXPECT_EQ(result.cases, 2);
  EXPECT_EQ(result.elements, 80'000);
  EXPECT_TRUE(result.is_whole);
}

TEST_F(TwoAlgorithms, ShareTheCasesThatFitARound) {
  const RaceResult result = race_by({.rounds = 1, .give_up_seconds = 1e6, .round_seconds = 0});
  EXPECT_THAT(result.timings, testing::SizeIs(2));
  EXPECT_EQ(result.cases, 1);
  EXPECT_EQ(result.elements, 40'000);
  EXPECT_FALSE(result.is_whole);
}

TEST_F(TwoAlgorithms, AreLeftOutAfterOneCountThatIsTooSlow) {
  const RaceResult result = race_by({.give_up_seconds = 0});
  EXPECT_THAT(turns(), testing::UnorderedElementsAre('a', 'b'));
  EXPECT_THAT(result.timings, testing::IsEmpty());
  EXPECT_THAT(result.skipped,
              ElementsAre(FieldsAre(testing::_, SkipReason::kTooSlow), FieldsAre(testing::_, SkipReason::kTooSlow)));
}

}  // namespace
}  // namespace loyd
