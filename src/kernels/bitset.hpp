// The loop of the bitset count; count/bitset.cpp gives the idea.
#pragma once

#include <array>
#include <bit>

#include "kernels/kernels.hpp"
#include "simd/vector.hpp"

namespace loyd::kernels {

/// The sixteen entries from [16 - k] on are 1 for the children before child k.
inline constexpr std::array<std::uint32_t, 32> kOnesThenZeros = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};

template <class Level>
Tally count_by_bitset(const Tile* tiles, std::size_t count, std::uint64_t* words, std::uint32_t* const* tiers,
                      std::size_t depth) {
  constexpr std::size_t kChildren = 16;
  // Even the scalar level may use the vectors that every CPU of its architecture has.
  using Counts = std::conditional_t<Level::kHasVectors, typename Level::template Vec<std::uint32_t>,
                                    simd::Vector<std::uint32_t, 16>>;
  std::uint64_t inversions = 0;
  std::uint64_t repeats = 0;
  std::size_t blank = 0;
  for (std::size_t cell = 0; cell < count; ++cell) {
    const Tile tile = tiles[cell];
    if (tile >= count) return {};
    if (tile == 0) blank = cell;
    std::size_t child = tile / 64;
    const std::uint64_t not_smaller = words[child] >> (tile % 64);
    words[child] |= std::uint64_t{1} << (tile % 64);
    repeats |= not_smaller;
    inversions += simd::count_bits(not_smaller);
    for (std::size_t tier = 0; tier < depth; ++tier, child /= kChildren) {
      inversions += tiers[tier][child];
      std::uint32_t* node = tiers[tier] + child / kChildren * kChildren;
      const std::uint32_t* earlier = kOnesThenZeros.data() + kChildren - child % kChildren;
      for (std::size_t first = 0; first < kChildren; first += simd::kLanesOf<Counts>) {
        simd::store(node + first, simd::load<Counts>(node + first) + simd::load<Counts>(earlier + first));
      }
    }
  }
  return (repeats & 1) != 0 ? Tally{} : Tally::without_blank(inversions, blank);
}

}  // namespace loyd::kernels
