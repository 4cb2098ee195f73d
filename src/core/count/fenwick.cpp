// `fenwick`: a Fenwick tree of the values seen so far; a sequence is first reduced to ranks. Work O(n log n), serial.
//
// Fenwick, "A new data structure for cumulative frequency tables" (1994).
#include <algorithm>
#include <utility>

#include "count/algorithm.hpp"
#include "count/sorting_order.hpp"

namespace loyd {
namespace {

/// All inversions of numbers below their count.
std::uint64_t count_with_tree(std::span<const Tile> numbers, Scratch& scratch) {
  const std::size_t size = numbers.size();
  auto* tree = scratch.first.reserve<std::uint32_t>(size + 1);
  std::fill_n(tree, size + 1, 0);
  std::uint64_t inversions = 0;
  for (std::size_t seen = 0; seen < size; ++seen) {
    if (seen % kNarrowValues == kNarrowValues - 1) scratch.checkpoint();
    inversions += seen;
    for (std::size_t node = numbers[seen] + 1; node > 0; node &= node - 1) inversions -= tree[node];
    for (std::size_t node = numbers[seen] + 1; node <= size; node += node & -node) ++tree[node];
  }
  return inversions;
}

}  // namespace

Tally count_board_by_fenwick(std::span<const Tile> tiles, CountContext context) {
  auto* seen = context.scratch.second.reserve<bool>(tiles.size());
  std::fill_n(seen, tiles.size(), false);
  std::size_t blank = 0;
  for (std::size_t cell = 0; cell < tiles.size(); ++cell) {
    if (tiles[cell] >= tiles.size() || std::exchange(seen[tiles[cell]], true)) return {};
    if (tiles[cell] == 0) blank = cell;
  }
  return Tally::without_blank(count_with_tree(tiles, context.scratch), blank);
}

std::uint64_t count_values_by_fenwick(std::span<const Value> values, CountContext context) {
  return count_with_tree(sorting_order(values, context.scratch), context.scratch);
}

}  // namespace loyd
