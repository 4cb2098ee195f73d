#include "puzzle/rule.hpp"

#include <algorithm>

namespace loyd {

bool same_tile_order(std::span<const Tile> first, std::span<const Tile> second) {
  auto other = second.begin();
  return std::ranges::all_of(first, [&](Tile tile) {
    if (tile == 0) return true;
    if (*other == 0) ++other;
    return tile == *other++;
  });
}

bool tiles_ascend(std::span<const Tile> tiles) {
  Tile next = 1;
  return std::ranges::all_of(tiles, [&](Tile tile) { return tile == 0 || tile == next++; });
}

}  // namespace loyd
