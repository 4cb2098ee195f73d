// A move swaps the blank with a neighbour, so it flips both the parity of the arrangement and the parity of the
// blank's distance from its goal. A tray can be tidied exactly when the two agree. Time: O(R * C) for each tray.

#include <cstddef>
#include <iostream>
#include <utility>
#include <vector>

namespace {

// Each swap puts at least one tile in its goal cell for good.
std::size_t count_swaps_to_sort(std::vector<std::size_t> goal_cells) {
  std::size_t swaps = 0;
  for (std::size_t cell = 0; cell < goal_cells.size(); ++cell) {
    while (goal_cells[cell] != cell) {
      std::swap(goal_cells[cell], goal_cells[goal_cells[cell]]);
      ++swaps;
    }
  }
  return swaps;
}

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);

  std::size_t rows = 0;
  std::size_t columns = 0;
  while (std::cin >> rows >> columns && rows != 0) {
    const std::size_t cells = rows * columns;
    std::vector<std::size_t> goal_cells(cells);
    std::size_t blank_distance = 0;
    for (std::size_t cell = 0; cell < cells; ++cell) {
      std::size_t tile = 0;
      std::cin >> tile;
      goal_cells[cell] = (tile == 0 ? cells : tile) - 1;
      if (tile == 0) blank_distance = (rows - 1 - cell / columns) + (columns - 1 - cell % columns);
    }
    const bool can_be_tidied = count_swaps_to_sort(std::move(goal_cells)) % 2 == blank_distance % 2;
    std::cout << (can_be_tidied ? "YES\n" : "NO\n");
  }
}
