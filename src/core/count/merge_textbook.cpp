// `merge-textbook`: the plain recursive merge sort, as the yardstick for the others. Work O(n log n), serial.
#include <algorithm>

#include "count/algorithm.hpp"

namespace loyd {
namespace {

template <class Item>
std::uint64_t sort_and_count(std::span<Item> items, Item* merged, const Scratch& scratch) {
  if (items.size() < 2) return 0;
  if (items.size() > kNarrowValues) scratch.checkpoint();
  const std::span<Item> left = items.first(items.size() / 2);
  const std::span<Item> right = items.subspan(left.size());
  std::uint64_t inversions = sort_and_count(left, merged, scratch);
  inversions += sort_and_count(right, merged, scratch);

  auto next_left = left.begin();
  auto next_right = right.begin();
  Item* out = merged;
  while (next_left != left.end() && next_right != right.end()) {
    if (*next_right < *next_left) {
      inversions += static_cast<std::uint64_t>(left.end() - next_left);
      *out++ = *next_right++;
    } else {
      *out++ = *next_left++;
    }
  }
  // What is left of the right half is in its place already.
  std::copy(merged, std::copy(next_left, left.end(), out), items.begin());
  return inversions;
}

/// Leaves the sorted items in `scratch.first`.
template <class Item>
std::uint64_t sort_copy(std::span<const Item> items, Scratch& scratch) {
  Item* copy = scratch.first.reserve<Item>(items.size());
  std::ranges::copy(items, copy);
  return sort_and_count(std::span(copy, items.size()), scratch.second.reserve<Item>(items.size()), scratch);
}

}  // namespace

Tally count_board_by_textbook_merge(std::span<const Tile> tiles, CountContext context) {
  const std::uint64_t inversions = sort_copy(tiles, context.scratch);
  const Tile* sorted = context.scratch.first.data<Tile>();
  for (std::size_t cell = 0; cell < tiles.size(); ++cell) {
    if (sorted[cell] != cell) return {};
  }
  return Tally::without_blank(inversions, static_cast<std::size_t>(std::ranges::find(tiles, 0U) - tiles.begin()));
}

std::uint64_t count_values_by_textbook_merge(std::span<const Value> values, CountContext context) {
  return sort_copy(values, context.scratch);
}

}  // namespace loyd
