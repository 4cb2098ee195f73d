// The short cut for a permutation that is sorted, or reversed.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "puzzle/shape.hpp"

namespace loyd {

constexpr std::uint64_t pairs(std::uint64_t count) { return count * (count - 1) / 2; }

/// Whether the values are first, first + step, ... Disorder mostly shows within a few values.
inline bool is_progression(std::span<const Tile> values, Tile first, Tile step) {
  constexpr std::size_t kStretch = 256;
  if (values.front() != first) return false;
  for (std::size_t start = 0; start < values.size(); start += kStretch) {
    Tile differences = 0;
    for (const Tile value : values.subspan(start, std::min(kStretch, values.size() - start))) {
      differences |= value ^ first;
      first += step;
    }
    if (differences != 0) return false;
  }
  return true;
}

/// All inversions of one or more values, if they are base, base + 1, ... forward or backward.
inline std::optional<std::uint64_t> count_if_monotone(std::span<const Tile> values, Tile base) {
  if (is_progression(values, base, 1)) return 0;
  if (is_progression(values, static_cast<Tile>(base + values.size() - 1), ~Tile{0})) return pairs(values.size());
  return std::nullopt;
}

}  // namespace loyd
