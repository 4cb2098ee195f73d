// Which boards reach each other; docs/rule.md says why.
#pragma once

#include <span>

#include "puzzle/shape.hpp"

namespace loyd {

/// What no move changes. With two rows and two columns or more, boards reach each other if this is the same.
constexpr bool is_odd_board(Shape shape, std::uint64_t inversions, std::uint32_t blank) {
  const std::uint32_t rows_below_blank = shape.rows - 1 - blank / shape.columns;
  // They count only on a board of even width. A branch on that would be mispredicted where sizes vary.
  return (inversions + (rows_below_blank & ~shape.columns)) % 2 != 0;
}

/// The rule for a single row or column. Both must be permutations of the same length.
bool same_tile_order(std::span<const Tile> first, std::span<const Tile> second);

/// Whether the tiles of a permutation stand in the order 1, 2, ..., wherever the blank is.
bool tiles_ascend(std::span<const Tile> tiles);

}  // namespace loyd
