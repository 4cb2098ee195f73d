// `bitset`: a bit for each tile seen so far, under a 16-way tree of counts, for permutations only.
//
// A node holds, for each child, the tiles seen in its later siblings. The larger tiles before a tile are then one
// population count and one look-up for each tier; adding it is one vector addition for each tier. Work O(n log n),
// serial.
#include <algorithm>

#include "base/parallel.hpp"
#include "count/algorithm.hpp"

namespace loyd {
namespace {

BitsetTree empty_tree(std::size_t cells, Scratch& scratch) {
  const std::size_t word_count = divide_up(cells, 64);
  BitsetTree tree{cells, scratch.first.reserve<std::uint64_t>(word_count)};
  std::fill_n(tree.words, word_count, 0);

  auto* room = scratch.second.reserve<std::uint32_t>(word_count + BitsetTree::kMostTiers * kBitsetChildren);
  for (std::size_t children = word_count; children > 1; ++tree.depth) {
    children = divide_up(children, kBitsetChildren);
    const auto lay_out = [&]<class Count>(Count*& tier) {
      tier = reinterpret_cast<Count*>(room);
      room = reinterpret_cast<std::uint32_t*>(std::fill_n(tier, children * kBitsetChildren, 0));
    };
    if (tree.depth < BitsetTree::kLowTiers) {
      lay_out(tree.low_tiers.at(tree.depth));
    } else {
      lay_out(tree.high_tiers.at(tree.depth - BitsetTree::kLowTiers));
    }
  }
  return tree;
}

/// Whether the bits below `cells` are all set.
bool is_full(const std::uint64_t* words, std::size_t cells) {
  const std::size_t last = (cells - 1) / 64;
  return std::all_of(words, words + last, [](std::uint64_t word) { return ~word == 0; }) &&
         words[last] == ~std::uint64_t{0} >> (64 * (last + 1) - cells);
}

}  // namespace

Tally count_board_by_bitset(const JoinedNumbers& tiles, Need /*need*/, CountContext context) {
  const BitsetTree tree = empty_tree(tiles.size(), context.scratch);
  std::uint64_t inversions = 0;
  std::size_t blank = 0;
  const bool are_in_range = tiles.all_pieces([&](std::span<const Tile> piece, std::size_t first) {
    const bool had_blank = (tree.words[0] & 1) != 0;
    const auto count = context.kernels.count_by_bitset(piece.data(), piece.size(), tree);
    inversions += count.value_or(0);
    if (!had_blank && (tree.words[0] & 1) != 0)
      blank = first + static_cast<std::size_t>(std::ranges::find(piece, 0U) - piece.begin());
    return count.has_value();
  });
  return are_in_range && is_full(tree.words, tiles.size()) ? Tally::without_blank(inversions, blank) : Tally{};
}

}  // namespace loyd
