#include "loyd/board.hpp"

#include "api/counting.hpp"
#include "puzzle/rule.hpp"
#include "puzzle/target.hpp"

namespace loyd {
namespace {

Shape shape_of(const Board& board) { return {board.rows, board.columns}; }

/// Throws if it is no board.
bool is_odd(const Board& board, unsigned threads) {
  const Shape shape = shape_of(board);
  if (shape.cells() == 0 || shape.cells() != board.tiles.size()) {
    fail_with(Status::kBadData, "",
              fmt::format("{} make no {} board", plural(board.tiles.size(), "tile"), shape.text()));
  }
  const Tally tally = count_with_threads(shape.cells(), threads, [&](const Algorithm& algorithm, CountContext context) {
    return algorithm.count_board(board.tiles, context);
  });
  if (!tally.is_permutation)
    fail_with(Status::kBadData, "", fmt::format("the board does not hold each of 0 to {} once", shape.cells() - 1));
  return is_odd_board(shape, tally.inversions, tally.blank);
}

}  // namespace

bool is_solvable(const Board& board, Goal goal, unsigned threads) {
  const bool board_is_odd = is_odd(board, threads);
  return shape_of(board).is_line() ? tiles_ascend(board.tiles) : board_is_odd == Target{goal}.is_odd(shape_of(board));
}

bool can_reach(const Board& start, const Board& target, unsigned threads) {
  if (shape_of(start) != shape_of(target)) {
    fail_with(Status::kBadData, "",
              fmt::format("the board is {}, but the goal is {}", shape_of(start).text(), shape_of(target).text()));
  }
  const bool have_same_parity = is_odd(start, threads) == is_odd(target, threads);
  return shape_of(start).is_line() ? same_tile_order(start.tiles, target.tiles) : have_same_parity;
}

}  // namespace loyd
