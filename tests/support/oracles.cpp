#include "support/oracles.hpp"

#include <algorithm>
#include <numeric>
#include <queue>

namespace loyd::test {

std::uint64_t count_pairs(const std::vector<std::int64_t>& values) {
  std::uint64_t pairs = 0;
  for (std::size_t first = 0; first < values.size(); ++first) {
    for (std::size_t second = first + 1; second < values.size(); ++second)
      pairs += values[first] > values[second] ? 1U : 0U;
  }
  return pairs;
}

std::uint64_t count_tile_pairs(const Tiles& tiles) {
  std::vector<std::int64_t> values(tiles.begin(), tiles.end());
  std::erase(values, 0);
  return count_pairs(values);
}

std::set<Tiles> reachable_boards(const Tiles& start, std::uint32_t columns) {
  std::set<Tiles> reached = {start};
  for (std::queue<Tiles> waiting({start}); !waiting.empty(); waiting.pop()) {
    const Tiles& board = waiting.front();
    const auto blank = static_cast<std::size_t>(std::ranges::find(board, 0U) - board.begin());
    const auto slide_from = [&](std::size_t cell) {
      Tiles next = board;
      std::swap(next[blank], next[cell]);
      if (reached.insert(next).second) waiting.push(next);
    };
    if (blank % columns != 0) slide_from(blank - 1);
    if ((blank + 1) % columns != 0) slide_from(blank + 1);
    if (blank >= columns) slide_from(blank - columns);
    if (blank + columns < board.size()) slide_from(blank + columns);
  }
  return reached;
}

Tiles solved_board(std::size_t cells) {
  Tiles tiles(cells);
  std::iota(tiles.begin(), tiles.end() - 1, 1U);
  return tiles;
}

Tiles random_board(std::size_t cells, std::mt19937_64& random) {
  Tiles tiles = solved_board(cells);
  std::shuffle(tiles.begin(), tiles.end(), random);
  return tiles;
}

std::string rows_text(const Tiles& tiles, std::uint32_t columns) {
  std::string text;
  for (std::size_t cell = 0; cell < tiles.size(); ++cell)
    text += std::to_string(tiles[cell]) + ((cell + 1) % columns == 0 ? '\n' : ' ');
  return text;
}

std::string poj_case_text(const Tiles& tiles, std::uint32_t columns) {
  return std::to_string(tiles.size() / columns) + ' ' + std::to_string(columns) + '\n' + rows_text(tiles, columns);
}

}  // namespace loyd::test
