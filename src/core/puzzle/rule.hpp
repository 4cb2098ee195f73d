// Which boards reach each other; docs/rule.md says why. The result is that of Johnson and Story, "Notes on the '15'
// puzzle" (1879).
#pragma once

#include <span>

#include "puzzle/shape.hpp"
#include "puzzle/tally.hpp"

namespace loyd {

struct Verdict {
  std::uint64_t inversions;
  std::uint32_t blank;
  bool solvable;
};

/// The parity that no move changes.
constexpr bool is_odd_board(Shape shape, const Tally& tally) {
  const std::uint32_t rows_below_blank = shape.rows - 1 - tally.blank / shape.columns;
  // They count only on a board of even width. A branch on that would be mispredicted where sizes vary.
  return (tally.inversions + (rows_below_blank & ~shape.columns)) % 2 != 0;
}

/// Whether a board reaches its goal. In a single row or column tiles cannot pass each other, so there it is
/// `has_goal_order` that counts, and elsewhere the parity.
constexpr bool decide(Shape shape, const Tally& board, bool goal_is_odd, bool has_goal_order) {
  // Arithmetic, and not a branch, which would be mispredicted where sizes vary.
  const auto by_parity = static_cast<unsigned>(is_odd_board(shape, board) == goal_is_odd);
  const auto is_line = static_cast<unsigned>(shape.is_line());
  return ((is_line & static_cast<unsigned>(has_goal_order)) | (~is_line & by_parity)) != 0;
}

/// Whether two permutations of one length have their tiles in the same order, wherever their blanks are.
template <class First, class Second>
bool same_tile_order(std::span<const First> first, std::span<const Second> second) {
  auto other = second.begin();
  for (const First tile : first) {
    if (tile == 0) continue;
    if (*other == 0) ++other;
    if (tile != *other++) return false;
  }
  return true;
}

/// Whether the tiles of a permutation stand in the order 1, 2, ..., wherever the blank is.
template <class Number>
bool tiles_ascend(std::span<const Number> tiles) {
  std::size_t next = 1;
  for (const Number tile : tiles) next += static_cast<std::size_t>(tile) == next ? 1 : 0;
  return next == tiles.size();
}

}  // namespace loyd
