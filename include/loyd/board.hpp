#pragma once

#include <cstdint>
#include <span>

namespace loyd {

/// `tiles` holds each of 0..rows*columns-1 once, row by row; 0 is the blank. At most 2^28 cells.
struct Board {
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
  std::span<const std::uint32_t> tiles;
};

enum class Goal : std::uint8_t {
  kLast,   ///< 1, 2, ..., then the blank
  kFirst,  ///< the blank, then 1, 2, ...
  kSnail,  ///< a clockwise spiral from the top left corner, with the blank at its end
};

/// Can legal moves bring the board to the goal? Throws Error if it is no board. For `threads` see count_inversions.
bool is_solvable(const Board& board, Goal goal = Goal::kLast, unsigned threads = 0);

/// Can legal moves turn `start` into `target`? Throws Error if either is no board, or their sizes differ.
bool can_reach(const Board& start, const Board& target, unsigned threads = 0);

}  // namespace loyd
