// What only a caller in C++ can do to the batch calls; tests/python holds their results against other sources.
#include <gmock/gmock.h>

#include <loyd/loyd.hpp>
#include <numeric>

namespace loyd {
namespace {

using testing::ElementsAre;

TEST(BatchCalls, AnArrayNeedsNoStrides) {
  const std::vector<std::int16_t> values = {3, -1, 2, 1, 2, 3};
  EXPECT_THAT(batch::count_inversions({values, {2, 3}}).values, ElementsAre(2, 0));
  EXPECT_THAT(batch::count_inversions({values, {2, 3}}, {.axis = 0}).values, ElementsAre(1, 0, 0));
  EXPECT_THAT(batch::count_inversions({values, {2, 3}, {3, -1}}).values, ElementsAre(1, 3));
  const auto found = batch::kendall({values, {2, 3}}, {values, {3}});
  EXPECT_THAT(found.shape, ElementsAre(2));
  EXPECT_EQ(found.values[0].tau, 1);
  EXPECT_EQ(found.values[1].discordant, 2);
}

TEST(BatchCalls, BoardsAreDecidedAndSolved) {
  const std::vector<std::uint8_t> tiles = {1, 2, 0, 3, 2, 1, 0, 3};
  const batch::Array boards{tiles, {2, 2, 2}};
  EXPECT_THAT(batch::is_solvable(boards).values, ElementsAre(1, 0));
  EXPECT_THAT(Solver().find_distances(boards).values, ElementsAre(1, -1));
  EXPECT_THAT(Solver({.shortest = true}).find_all_moves(boards).values, ElementsAre("R", std::nullopt));
}

TEST(BatchCalls, AnArrayMustLieWithinItsValues) {
  const std::vector<float> values(6);
  constexpr std::size_t kHuge = std::size_t{1} << 40;
  for (const batch::Array& array : std::vector<batch::Array>{{values, {7}},
                                                             {values, {2, 3}, {4, 1}},
                                                             {values, {2, 3}, {-4, 1}},
                                                             {values, {2, 3}, {1}},
                                                             {values, {kHuge, kHuge, 1}, {0, 0, 0}}})
    EXPECT_THROW(batch::count_inversions(array), Error);
}

TEST(BatchCalls, AnExceptionFromTheCheckpointEndsTheCall) {
  std::vector<double> values(400'000);
  std::iota(values.rbegin(), values.rend(), 0.5);
  for (const unsigned threads : {1U, 3U}) {
    const batch::Options options{.threads = threads, .checkpoint = [] { throw std::length_error("enough"); }};
    EXPECT_THROW(batch::count_inversions({values, {1, 400'000}}, options), std::length_error);
    EXPECT_THROW(batch::kendall({values, {40'000, 10}}, {values, {10}}, options), std::length_error);
  }
  EXPECT_EQ(count_inversions(values), 79'999'800'000U);
}

}  // namespace
}  // namespace loyd
