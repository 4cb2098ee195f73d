#include "generate/sequence_maker.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <set>

namespace loyd::test {
namespace {

using Sequence = std::vector<Value>;

Sequence sequence_of(const SequenceMaker& maker) {
  return std::visit([](auto numbers) { return Sequence(numbers.begin(), numbers.end()); }, maker.numbers());
}

std::uint64_t pairs_out_of_order(const Sequence& values) {
  std::uint64_t count = 0;
  for (std::size_t later = 0; later < values.size(); ++later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier) count += values[earlier] > values[later] ? 1U : 0U;
  }
  return count;
}

Sequence made(Pattern pattern, std::uint32_t length, const DrawOptions& draw = {}) {
  SequenceMaker maker(draw);
  maker.make({{length, 1}, pattern});
  return sequence_of(maker);
}

std::size_t different_values(const Sequence& values) { return std::set(values.begin(), values.end()).size(); }

void expect_sound(const DrawOptions& draw, const Recipe& recipe) {
  SequenceMaker maker(draw);
  const std::uint64_t inversions = maker.make(recipe);
  const Sequence values = sequence_of(maker);
  ASSERT_EQ(values.size(), recipe.shape.cells());
  ASSERT_EQ(inversions, pairs_out_of_order(values));
  const ValueRange range = draw.values.value_or(ValueRange{1, recipe.shape.rows});
  ASSERT_TRUE(range.contains(std::ranges::min(values)) && range.contains(std::ranges::max(values)));
  ASSERT_TRUE(!draw.is_distinct || different_values(values) == values.size());
}

TEST(SequenceMaker, EachPatternHasTheInversionsThatItClaimsInAnyRange) {
  constexpr ValueRange kAll{std::numeric_limits<Value>::min(), std::numeric_limits<Value>::max()};
  const std::vector<DrawOptions> all_draws = {{},
                                              {.is_distinct = true},
                                              {.values = ValueRange{7, 7}},
                                              {.values = ValueRange{-2, 3}},
                                              {.values = ValueRange{-50, 49}, .is_distinct = true},
                                              {.values = kAll},
                                              {.values = kAll, .is_distinct = true}};
  for (const DrawOptions& draw : all_draws) {
    for (const Pattern pattern :
         {Pattern::kRandom, Pattern::kSolved, Pattern::kReversed, Pattern::kNear, Pattern::kWalk, Pattern::kTies,
          Pattern::kRuns, Pattern::kOrganPipe, Pattern::kSawtooth}) {
      for (const std::uint32_t length : {1U, 2U, 3U, 16U, 17U, 100U}) {
        for (std::uint64_t number = 0; number < 4; ++number) {
          SCOPED_TRACE(testing::Message() << static_cast<int>(pattern) << ", " << length);
          expect_sound(draw, {.shape = {length, 1}, .pattern = pattern, .number = number, .is_extreme = number == 3});
        }
      }
    }
  }
}

TEST(SequenceMaker, MakesEveryNumberOfInversions) {
  for (const std::uint32_t length : {1U, 2U, 3U, 8U, 33U}) {
    for (std::uint64_t wanted = 0; wanted <= pairs(length); ++wanted) {
      SequenceMaker maker({.seed = wanted});
      maker.make({.shape = {length, 1}, .pattern = Pattern::kInversions, .inversions = wanted});
      ASSERT_EQ(pairs_out_of_order(sequence_of(maker)), wanted);
      ASSERT_EQ(different_values(sequence_of(maker)), length);
    }
  }
}

TEST(SequenceMaker, SpreadsFewInversionsOverBothHalves) {
  SequenceMaker maker({});
  maker.make({.shape = {1000, 1}, .pattern = Pattern::kInversions, .inversions = 200});
  const Sequence values = sequence_of(maker);
  EXPECT_GT(pairs_out_of_order({values.begin(), values.begin() + 500}), 60U);
  EXPECT_GT(pairs_out_of_order({values.begin() + 500, values.end()}), 60U);
}

TEST(SequenceMaker, ThePatternsHaveTheirShapes) {
  EXPECT_EQ(made(Pattern::kOrganPipe, 7), (Sequence{1, 2, 3, 4, 3, 2, 1}));
  EXPECT_EQ(made(Pattern::kOrganPipe, 6, {.is_distinct = true}), (Sequence{1, 3, 5, 6, 4, 2}));
  EXPECT_EQ(made(Pattern::kSawtooth, 9), (Sequence{1, 2, 3, 1, 2, 3, 1, 2, 3}));
  EXPECT_EQ(different_values(made(Pattern::kTies, 400)), 20U);
  const Sequence runs = made(Pattern::kRuns, 400);
  for (auto run = runs.begin(); run != runs.end(); run += 20)
    EXPECT_EQ(std::is_sorted_until(run, runs.end()), run + 20);
}

TEST(SequenceMaker, CountsOfBothParitiesComeUp) {
  SequenceMaker maker({});
  for (const Pattern pattern : {Pattern::kRandom, Pattern::kNear, Pattern::kWalk}) {
    std::set<std::uint64_t> parities;
    for (std::uint64_t number = 0; number < 16; ++number)
      parities.insert(maker.make({{17, 1}, pattern, {}, number}) % 2);
    EXPECT_EQ(parities.size(), 2U);
  }
}

}  // namespace
}  // namespace loyd::test
