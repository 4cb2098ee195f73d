// The board that a case should reach: a named goal of any size, one given board, or the case's own second board.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "loyd/board.hpp"
#include "puzzle/shape.hpp"

namespace loyd {

struct GivenBoard {
  Shape shape;
  std::vector<Tile> tiles;
  bool is_odd = false;  ///< see is_odd_board
};

/// See is_odd_board. Takes O(rows + columns).
bool is_odd_goal(Goal goal, Shape shape);

struct Target {
  Goal goal = Goal::kLast;
  bool paired = false;
  std::optional<GivenBoard> board;

  [[nodiscard]] unsigned boards_per_case() const { return paired ? 2 : 1; }

  // These two are for a target that is not paired, and a shape that fits it.

  [[nodiscard]] bool is_odd(Shape shape) const {
    return board ? board->is_odd : goal != Goal::kLast && is_odd_goal(goal, shape);
  }
  void lay_out(Shape shape, std::span<Tile> tiles) const;
};

}  // namespace loyd
