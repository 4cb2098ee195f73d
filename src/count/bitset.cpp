// `bitset`: a bit for each tile seen so far, under a 16-way tree of counts, for permutations only.
//
// A node holds, for each child, the tiles seen in its later siblings. The larger tiles before a tile are then one
// population count and one look-up for each tier; adding it is one vector addition for each tier. Work O(n log n),
// serial.
#include <algorithm>
#include <array>

#include "base/parallel.hpp"
#include "count/algorithm.hpp"

namespace loyd {

Tally count_board_by_bitset(std::span<const Tile> tiles, CountContext context) {
  const std::size_t word_count = divide_up(tiles.size(), 64);
  auto* words = context.workspace.first.reserve<std::uint64_t>(word_count);
  std::fill_n(words, word_count, 0);

  auto* counts = context.workspace.second.reserve<std::uint32_t>(2 * word_count + kMostBitsetTiers * kBitsetChildren);
  std::array<std::uint32_t*, kMostBitsetTiers> tiers{};
  std::size_t depth = 0;
  for (std::size_t children = word_count; children > 1; ++depth) {
    children = divide_up(children, kBitsetChildren);
    tiers.at(depth) = counts;
    counts = std::fill_n(counts, children * kBitsetChildren, 0);
  }
  return context.kernels.count_by_bitset(tiles.data(), tiles.size(), words, tiers.data(), depth);
}

}  // namespace loyd
