// Counts a board so small that the set of the tiles seen so far fits a machine word.
#pragma once

#include <cassert>

#include "kernels/kernels.hpp"
#include "simd/vector.hpp"

namespace loyd::kernels {

/// All inversions of a permutation of base, base + 1, ..., and the place of `base`, which is a multiple of 64.
template <class Number>
LOYD_INLINE Tally count_in_word(const Number* values, std::size_t count, Number base) {
  assert(count >= 1 && count <= kMostInWord);
  std::uint64_t seen = 0;
  std::uint32_t inversions = 0;
  auto blank = static_cast<std::uint32_t>(count - 1);
  unsigned stray_bits = 0;
  for (std::size_t index = 0; index < count; ++index) {
    const auto value = static_cast<unsigned>(values[index] ^ base);
    stray_bits |= value;
    blank -= seen & 1;
    inversions += simd::count_bits(seen >> (value % 64));
    seen |= std::uint64_t{1} << (value % 64);
  }
  return {inversions, blank, stray_bits < 64 && seen == ~std::uint64_t{0} >> (64 - count)};
}

template <class Level>
Tally count_board_in_word(const Tile* tiles, std::size_t count) {
  const Tally all = count_in_word<Tile>(tiles, count, 0);
  return all.is_permutation ? Tally::without_blank(all.inversions, all.blank) : Tally{};
}

}  // namespace loyd::kernels
