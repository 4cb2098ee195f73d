// `naive`: looks at every pair, as the definition does. Work O(n^2), serial.
#include "count/algorithm.hpp"

namespace loyd {

Tally count_board_naively(std::span<const Tile> tiles, CountContext /*context*/) {
  Tally tally{0, 0, true};
  for (std::size_t cell = 0; cell < tiles.size(); ++cell) {
    std::uint32_t larger = 0;
    std::uint32_t equal = 0;
    for (const Tile earlier : tiles.first(cell)) {
      larger += earlier > tiles[cell] ? 1U : 0U;
      equal += earlier == tiles[cell] ? 1U : 0U;
    }
    if (equal != 0 || tiles[cell] >= tiles.size()) return {};
    if (tiles[cell] == 0) {
      tally.blank = static_cast<std::uint32_t>(cell);
    } else {
      tally.inversions += larger;
    }
  }
  return tally;
}

std::uint64_t count_values_naively(std::span<const Value> values, CountContext context) {
  constexpr std::size_t kRowsBetweenCheckpoints = 1024;
  std::uint64_t inversions = 0;
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (index % kRowsBetweenCheckpoints == kRowsBetweenCheckpoints - 1) context.scratch.checkpoint();
    for (const Value earlier : values.first(index)) inversions += earlier > values[index] ? 1U : 0U;
  }
  return inversions;
}

}  // namespace loyd
