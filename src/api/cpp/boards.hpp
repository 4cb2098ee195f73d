// From the public Board and Goal to the library's own types.
#pragma once

#include "loyd/board.hpp"
#include "puzzle/target.hpp"

namespace loyd {

inline Shape shape_of(const Board& board) { return {board.rows, board.columns}; }

/// Throws if it is no board.
Tally tally_of(const Board& board, unsigned threads);

void refuse_other_shape(Shape board, Shape goal);

NamedGoal named_goal(Goal goal);

}  // namespace loyd
