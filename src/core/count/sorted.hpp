// The short cut for a board that is sorted, or reversed.
#pragma once

#include <algorithm>
#include <optional>

#include "count/joined_numbers.hpp"

namespace loyd {

/// Whether the values are first, first + step, ... A shuffle fails within the first stretch.
template <class Number>
bool is_progression(std::span<const Number> values, Number first, Number step) {
  constexpr std::size_t kStretch = 256;
  for (std::size_t start = 0; start < values.size(); start += kStretch) {
    if (values[start] != first) return false;
    Number differences = 0;
    for (const Number value : values.subspan(start, std::min(kStretch, values.size() - start))) {
      differences |= value ^ first;
      first += step;
    }
    if (differences != 0) return false;
  }
  return true;
}

inline bool may_be_sorted(Tile front, std::size_t cells) { return front <= 1 || front == cells - 1; }

/// The tally of 0, 1, 2, ..., of that reversed, and of 1, 2, ..., 0. Empty for any other board.
inline std::optional<Tally> count_if_sorted(const JoinedNumbers& tiles) {
  const auto last = static_cast<Tile>(tiles.size() - 1);
  const Tile front = tiles.tile_at(0);
  if (!may_be_sorted(front, tiles.size())) return std::nullopt;
  const Tile blank = front == 0 ? 0 : last;
  const Tile step = front > 1 ? ~Tile{0} : 1;
  const auto is_in_order = [&](std::span<const Tile> piece, std::size_t first) {
    // The last cell is left out if it is the blank's.
    const std::size_t size = std::min(piece.size(), last + (front == 0 ? 1 : 0) - first);
    return is_progression<Tile>(piece.first(size), front + step * static_cast<Tile>(first), step);
  };
  if (tiles.tile_at(blank) != 0 || !tiles.all_pieces(is_in_order)) return std::nullopt;
  return Tally{front > 1 ? pairs(last) : 0, blank, true};
}

}  // namespace loyd
