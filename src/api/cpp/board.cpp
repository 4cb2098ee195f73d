#include "loyd/board.hpp"

#include "cpp/boards.hpp"
#include "cpp/calls.hpp"

namespace loyd {

Tally tally_of(const Board& board, unsigned threads) {
  const Shape shape = shape_of(board);
  if (shape.cells() == 0 || shape.cells() != board.tiles.size())
    fail_bad_data("{} make no {} board", plural(board.tiles.size(), "tile"), shape.text());
  const Tally tally = count_with_threads(
      board.tiles.size(), threads, [&](Tools& tools) { return tools.counter.count_board(board.tiles, Need::kParity); });
  if (!tally.is_permutation) fail_bad_data("the board does not hold each of 0 to {} once", shape.cells() - 1);
  return tally;
}

void refuse_other_shape(Shape board, Shape goal) {
  if (board != goal) fail_bad_data("the board is {}, but the goal is {}", board.text(), goal.text());
}

NamedGoal named_goal(Goal goal) {
  if (goal == Goal::kSnail) return NamedGoal::kSnail;
  return goal == Goal::kFirst ? NamedGoal::kFirst : NamedGoal::kLast;
}

bool is_solvable(const Board& board, Goal goal, unsigned threads) {
  return with_public_errors([&] {
    const Tally tally = tally_of(board, threads);
    return decide(shape_of(board), tally, is_odd_goal(named_goal(goal), shape_of(board)),
                  shape_of(board).is_line() && tiles_ascend(board.tiles));
  });
}

bool can_reach(const Board& start, const Board& target, unsigned threads) {
  return with_public_errors([&] {
    const Shape shape = shape_of(start);
    refuse_other_shape(shape, shape_of(target));
    const Tally tally = tally_of(start, threads);
    const bool goal_is_odd = is_odd_board(shape, tally_of(target, threads));
    return decide(shape, tally, goal_is_odd, shape.is_line() && same_tile_order(start.tiles, target.tiles));
  });
}

}  // namespace loyd
