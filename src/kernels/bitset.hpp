// The loop of the bitset count; count/bitset.cpp gives the idea.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "kernels/kernels.hpp"
#include "simd/vector.hpp"

namespace loyd::kernels {

/// Row k has a 1 for each child before child k.
alignas(64) inline constexpr auto kEarlierChildren = [] {
  std::array<std::array<std::uint32_t, kBitsetChildren>, kBitsetChildren> rows{};
  for (std::size_t child = 0; child < kBitsetChildren; ++child) std::fill_n(rows[child].begin(), child, 1);
  return rows;
}();

/// The depth is a constant, so that the loop over the tiers unrolls.
template <class Level, std::size_t kDepth = 0>
Tally count_by_bitset(const Tile* tiles, std::size_t count, std::uint64_t* words, std::uint32_t* const* tier_starts,
                      std::size_t depth) {
  if constexpr (kDepth < kMostBitsetTiers) {
    if (depth > kDepth) return count_by_bitset<Level, kDepth + 1>(tiles, count, words, tier_starts, depth);
  }
  std::array<std::uint32_t*, kDepth> tiers{};
  for (std::size_t tier = 0; tier != kDepth; ++tier) tiers[tier] = tier_starts[tier];
  // Even the scalar level may use the vectors that every CPU of its architecture has.
  using Counts = std::conditional_t<Level::kHasVectors, typename Level::template Vec<std::uint32_t>,
                                    simd::Vector<std::uint32_t, 16>>;
  std::uint64_t inversions = 0;
  std::uint64_t repeats = 0;
  std::size_t blank = 0;
  // The tiles are read ahead, for the reason that `split_steps` gives.
  Tile next = tiles[0];
  for (std::size_t cell = 0; cell < count; ++cell) {
    const Tile tile = std::exchange(next, tiles[std::min(cell + 1, count - 1)]);
    if (tile >= count) return {};
    if (tile == 0) blank = cell;
    std::size_t child = tile / 64;
    const std::uint64_t not_smaller = words[child] >> (tile % 64);
    words[child] |= std::uint64_t{1} << (tile % 64);
    repeats |= not_smaller;
    inversions += simd::count_bits(not_smaller);
    for (std::uint32_t* const tier : tiers) {
      inversions += tier[child];
      std::uint32_t* node = tier + child / kBitsetChildren * kBitsetChildren;
      const std::uint32_t* earlier = kEarlierChildren[child % kBitsetChildren].data();
      child /= kBitsetChildren;
      for (std::size_t first = 0; first < kBitsetChildren; first += simd::kLanesOf<Counts>) {
        simd::store(node + first, simd::load<Counts>(node + first) + simd::load<Counts>(earlier + first));
      }
    }
  }
  return (repeats & 1) != 0 ? Tally{} : Tally::without_blank(inversions, blank);
}

}  // namespace loyd::kernels
