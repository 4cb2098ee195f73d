#include "generate/case_maker.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "support/oracles.hpp"

namespace loyd::test {
namespace {

constexpr std::array<std::optional<bool>, 3> kWantedAnswers = {std::nullopt, true, false};
constexpr std::array<Shape, 8> kSearchableShapes = {{{1, 1}, {1, 2}, {1, 3}, {5, 1}, {2, 2}, {2, 3}, {3, 2}, {1, 6}}};

Tiles copy_of(std::span<const Tile> tiles) { return {tiles.begin(), tiles.end()}; }

/// Pearson's test, with a margin of five standard deviations.
void expect_uniform(const std::map<Tiles, int>& counts, std::size_t kinds, int draws_per_kind) {
  ASSERT_EQ(counts.size(), kinds);
  double chi_square = 0;
  for (const auto& [tiles, count] : counts) chi_square += std::pow(count - draws_per_kind, 2) / draws_per_kind;
  const auto freedom = static_cast<double>(kinds - 1);
  EXPECT_LT(chi_square, freedom + 5 * std::sqrt(2 * freedom));
}

void expect_searched_answers(const Target& target, Shape shape, Pattern pattern, std::optional<bool> wanted) {
  SCOPED_TRACE(shape.text() + ' ' + std::string(name_of(pattern)));
  CaseMaker maker(target, {.seed = 7});
  std::set<Tiles> reachable;
  for (std::uint64_t number = 0; number < 8; ++number) {
    const bool solvable = maker.make_board({shape, pattern, wanted, number});
    const Tiles board = copy_of(maker.numbers());
    Tiles goal(shape.cells());
    lay_out_goal(target, shape, goal);
    if (is_paired(target)) goal = copy_of(maker.goal());
    if (!reachable.contains(goal)) reachable = reachable_boards(goal, shape.columns);
    ASSERT_TRUE(std::ranges::is_permutation(board, solved_board(shape.cells())));
    ASSERT_EQ(solvable, reachable.contains(board)) << rows_text(board, shape.columns);
    ASSERT_EQ(solvable, wanted.value_or(solvable));
  }
}

TEST(CaseMaker, AnswersAgreeWithASearchOverRealMoves) {
  for (const Target& target :
       std::vector<Target>{NamedGoal::kLast, NamedGoal::kFirst, NamedGoal::kSnail, SecondBoard{}}) {
    for (const Shape shape : kSearchableShapes) {
      for (const Pattern pattern :
           {Pattern::kRandom, Pattern::kSolved, Pattern::kReversed, Pattern::kNear, Pattern::kWalk}) {
        for (const std::optional<bool> wanted : kWantedAnswers) {
          if (!wanted || can_answer(shape, pattern, *wanted)) expect_searched_answers(target, shape, pattern, wanted);
        }
      }
    }
  }
}

TEST(CaseMaker, AllGivesEachArrangementOfTheAnswerOnce) {
  const Target target;
  CaseMaker maker(target, {});
  for (const Shape shape : kSearchableShapes) {
    const std::set<Tiles> reachable = reachable_boards(solved_board(shape.cells()), shape.columns);
    for (const std::optional<bool> wanted : kWantedAnswers) {
      std::vector<Tiles> expected;
      Tiles board = solved_board(shape.cells());
      std::ranges::sort(board);
      do {
        if (!wanted || *wanted == reachable.contains(board)) expected.push_back(board);
      } while (std::ranges::next_permutation(board).found);

      std::vector<Tiles> made;
      for (std::uint64_t number = 0; number < arrangements(shape, wanted); ++number) {
        const bool solvable = maker.make_board({shape, Pattern::kAll, wanted, number});
        ASSERT_EQ(solvable, reachable.contains(made.emplace_back(copy_of(maker.numbers()))));
      }
      std::ranges::sort(made);
      EXPECT_EQ(made, expected) << shape.text();
    }
  }
}

TEST(CaseMaker, RandomBoardsAreUniformWithinTheAnswer) {
  constexpr int kDrawsPerBoard = 30;
  const Target target;
  CaseMaker maker(target, {});
  for (const auto& [shape, wanted, boards] : {std::tuple<Shape, std::optional<bool>, std::size_t>({3, 2}, true, 360),
                                              {{2, 3}, false, 360},
                                              {{2, 2}, std::nullopt, 24},
                                              {{1, 4}, true, 4},
                                              {{1, 4}, false, 20}}) {
    SCOPED_TRACE(shape.text());
    std::map<Tiles, int> counts;
    for (std::uint64_t number = 0; number < boards * kDrawsPerBoard; ++number) {
      maker.make_board({shape, Pattern::kRandom, wanted, number});
      ++counts[copy_of(maker.numbers())];
    }
    expect_uniform(counts, boards, kDrawsPerBoard);
  }
}

TEST(CaseMaker, RandomSequencesAreUniform) {
  constexpr int kDrawsPerOrder = 50;
  constexpr std::size_t kOrders = 120;
  SequenceMaker maker({});
  std::map<Tiles, int> counts;
  for (std::uint64_t number = 0; number < kOrders * kDrawsPerOrder; ++number) {
    maker.make({{5, 1}, Pattern::kRandom, std::nullopt, number});
    ++counts[copy_of(std::get<std::span<const Tile>>(maker.numbers()))];
  }
  expect_uniform(counts, kOrders, kDrawsPerOrder);
}

TEST(CaseMaker, NearBoardsDifferInAFewCellsAndFavourNone) {
  const Target target;
  const Tiles goal = solved_board(100);
  CaseMaker maker(target, {});
  std::vector<int> changes(goal.size());
  for (std::uint64_t number = 0; number < 200; ++number) {
    maker.make_board({{10, 10}, Pattern::kNear, std::nullopt, number});
    int changed_cells = 0;
    for (std::size_t cell = 0; cell < goal.size(); ++cell) {
      const int change = maker.numbers()[cell] != goal[cell] ? 1 : 0;
      changes[cell] += change;
      changed_cells += change;
    }
    ASSERT_LE(changed_cells, 8);
  }
  EXPECT_LT(std::ranges::max(changes), 30);  // About 10 each are to be expected.
}

}  // namespace
}  // namespace loyd::test
