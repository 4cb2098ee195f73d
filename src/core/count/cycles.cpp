// `cycles`: the swap rule of SGU 139, which gives only the parity of the inversions. Work O(n), serial.
//
// It sorts the board by swaps, with the blank as the largest tile. Each swap changes the parity of the inversions, and
// the blank is part of one inversion for each cell after it.
#include <algorithm>
#include <utility>

#include "count/algorithm.hpp"

namespace loyd {

Tally count_board_by_cycles(std::span<const Tile> tiles, CountContext context) {
  const std::size_t cells = tiles.size();
  auto* visited = context.scratch.first.reserve<bool>(cells);
  std::fill_n(visited, cells, false);
  std::size_t swaps = 0;
  std::size_t blank = 0;
  for (std::size_t start = 0; start < cells; ++start) {
    if (visited[start]) continue;
    for (std::size_t cell = start;; ++swaps) {
      if (tiles[cell] >= cells || std::exchange(visited[cell], true)) return {};
      if (tiles[cell] == 0) blank = cell;
      cell = (tiles[cell] == 0 ? cells : tiles[cell]) - 1;
      if (cell == start) break;
    }
  }
  return {(swaps + (cells - 1 - blank)) % 2, static_cast<std::uint32_t>(blank), true};
}

}  // namespace loyd
