// Boards so small that the set of tiles seen so far fits a machine word.
#pragma once

#include <bit>

#include "kernels/kernels.hpp"
#include "simd/types.hpp"

namespace loyd::kernels {

/// All inversions of 1 to 64 values that must be a permutation of base, base + 1, ...; base is a multiple of 64.
template <class Number>
LOYD_INLINE Tally count_in_word(const Number* values, std::size_t count, Number base) {
  std::uint64_t seen = 0;
  std::uint64_t inversions = 0;
  unsigned stray_bits = 0;
  for (std::size_t index = 0; index < count; ++index) {
    const unsigned value = values[index] ^ base;
    stray_bits |= value;
    inversions += static_cast<std::uint64_t>(std::popcount(seen >> (value % 64)));
    seen |= std::uint64_t{1} << (value % 64);
  }
  return {inversions, 0, stray_bits < 64 && seen == ~std::uint64_t{0} >> (64 - count)};
}

template <class Level>
std::size_t find_blank(const Tile* tiles, std::size_t count) {
  using Tiles = typename Level::template Vec<Tile>;
  constexpr std::size_t kLanes = simd::kLanesOf<Tiles>;
  std::size_t cell = 0;
  while (cell + kLanes <= count && Level::count_true(simd::load<Tiles>(tiles + cell) == 0) == 0) cell += kLanes;
  while (cell < count && tiles[cell] != 0) ++cell;
  return cell;
}

template <class Level>
LOYD_INLINE Tally count_small_board(const Tile* tiles, std::size_t cells) {
  std::uint64_t seen = 0;
  std::uint64_t inversions = 0;
  std::uint32_t after_blank = 0;
  Tile stray_bits = 0;
  for (std::size_t cell = 0; cell < cells; ++cell) {
    const Tile tile = tiles[cell];
    stray_bits |= tile;
    after_blank += seen & 1;
    inversions += static_cast<std::uint64_t>(std::popcount(seen >> (tile % 64)));
    seen |= std::uint64_t{1} << (tile % 64);
  }
  if (stray_bits >= 64 || seen != ~std::uint64_t{0} >> (64 - cells)) return {};
  return Tally::without_blank(inversions, cells - 1 - after_blank);
}

template <class Level>
void count_small_boards(const Tile* tiles, std::size_t cells, std::size_t stride, std::size_t boards, Tally* out) {
  if constexpr (Level::kHasVectors) {
    if (cells <= 16) {
      for (std::size_t board = 0; board < boards; ++board) {
        const simd::SmallCount count = Level::count_sixteen(tiles + board * stride, cells);
        out[board] = {count.inversions - count.blank, count.blank, count.is_permutation};
      }
      return;
    }
  }
  for (std::size_t board = 0; board < boards; ++board)
    out[board] = count_small_board<Level>(tiles + board * stride, cells);
}

}  // namespace loyd::kernels
