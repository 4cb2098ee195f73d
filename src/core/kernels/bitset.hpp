// The loop of the bitset count; count/bitset.cpp gives the idea.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

#include "kernels/kernels.hpp"
#include "simd/vector.hpp"

namespace loyd::kernels {

/// Row k has a 1 for each child before child k.
template <class Count>
alignas(64) inline constexpr auto kEarlierChildren = [] {
  std::array<std::array<Count, kBitsetChildren>, kBitsetChildren> rows{};
  for (std::size_t child = 0; child < kBitsetChildren; ++child) std::fill_n(rows[child].begin(), child, 1);
  return rows;
}();

/// Adds a tile to `child` of a tier, and returns the tiles in its later siblings.
template <class Level, class Count>
LOYD_INLINE Count add_to_tier(Count* tier, std::size_t child) {
  // Even the scalar level may use the vectors that every CPU of its architecture has.
  constexpr std::size_t kBytes =
      std::clamp(sizeof(typename Level::template Vec<Count>), std::size_t{16}, kBitsetChildren * sizeof(Count));
  using Counts = simd::Vector<Count, kBytes>;
  const Count later = tier[child];
  Count* node = tier + child / kBitsetChildren * kBitsetChildren;
  const Count* earlier = kEarlierChildren<Count>[child % kBitsetChildren].data();
  for (std::size_t first = 0; first < kBitsetChildren; first += simd::kLanesOf<Counts>)
    simd::store(node + first, simd::load<Counts>(node + first) + simd::load<Counts>(earlier + first));
  return later;
}

/// The depth is a constant, so that the loop over the tiers unrolls.
template <class Level, std::size_t kDepth = 0>
std::optional<std::uint64_t> count_by_bitset(const Tile* tiles, std::size_t count, const BitsetTree& shared_tree) {
  if constexpr (kDepth < BitsetTree::kMostTiers) {
    if (shared_tree.depth > kDepth) return count_by_bitset<Level, kDepth + 1>(tiles, count, shared_tree);
  }
  assert(count > 0);
  const BitsetTree tree = shared_tree;  // A copy can stay in registers, as no store to the tree changes it.
  std::uint64_t inversions = 0;
  const auto add = [&](std::size_t tile) {
    std::size_t child = tile / 64;
    const std::uint64_t word = tree.words[child];
    tree.words[child] = word | std::uint64_t{1} << (tile % 64);
    inversions += simd::count_bits(word >> (tile % 64));
#pragma GCC unroll 6
    for (std::size_t tier = 0; tier != kDepth; ++tier, child /= kBitsetChildren) {
      inversions += tier < BitsetTree::kLowTiers
                        ? add_to_tier<Level>(tree.low_tiers[tier], child)
                        : add_to_tier<Level>(tree.high_tiers[tier - BitsetTree::kLowTiers], child);
    }
  };
  // The tiles are read ahead, for the reason that `Split::advance` gives.
  std::size_t tile = *tiles;
  const Tile* end = tiles + count;
  if constexpr (kDepth > BitsetTree::kLowTiers) {
    // A tree that outgrows the second-level cache is fetched ahead, too.
    constexpr std::size_t kBeyondCache = std::size_t{1} << 21;
    constexpr std::ptrdiff_t kAhead = 16;
    for (; tree.cells >= kBeyondCache && end - tiles > kAhead; add(std::exchange(tile, *++tiles))) {
      if (tile >= tree.cells) return std::nullopt;
      const std::size_t word = std::min<std::size_t>(tiles[kAhead], tree.cells - 1) / 64;
      __builtin_prefetch(tree.words + word);
      __builtin_prefetch(tree.low_tiers[0] + word);
    }
  }
  for (; ++tiles != end; add(std::exchange(tile, *tiles))) {
    if (tile >= tree.cells) return std::nullopt;
  }
  if (tile >= tree.cells) return std::nullopt;
  add(tile);
  return inversions;
}

}  // namespace loyd::kernels
