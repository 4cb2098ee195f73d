// The loops of the partition count; count/partition.cpp gives the idea.
#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "kernels/kernels.hpp"
#include "kernels/leaves.hpp"
#include "kernels/split.hpp"
#include "simd/scalar.hpp"

namespace loyd::kernels {

template <class Level>
SplitResult split_tiles(const Tile* in, std::size_t count, Tile bound, Tile* out, const Tile* upcoming) {
  Split<std::int32_t> split(reinterpret_cast<const std::int32_t*>(in), count, static_cast<std::int32_t>(bound),
                            reinterpret_cast<std::int32_t*>(out));
  // Vectors need a gap of whole vectors, so the odd values go first.
  split.advance<simd::Scalar, 1>(count % simd::kLanesOf<typename Level::template Vec<Tile>>);
  return split.finish<Level>(
      [&](std::size_t values) { __builtin_prefetch(std::exchange(upcoming, upcoming + values / kSplitsPerFetch)); });
}

template <class Level>
bool narrow(const Tile* values, std::size_t count, Tile base, Tile limit, NarrowTile* out, const NarrowTile* upcoming) {
  if constexpr (Level::kHasVectors) {
    using Tiles = typename Level::template Vec<Tile>;
    using Narrow = typename Level::template Vec<NarrowTile>;
    constexpr std::size_t kLanes = simd::kLanesOf<Tiles>;
    if (count >= 2 * kLanes) {
      Tiles largest{};
      const auto narrow_at = [&](std::size_t index) {
        const Tiles first = simd::load<Tiles>(values + index) - base;
        const Tiles second = simd::load<Tiles>(values + index + kLanes) - base;
        __builtin_prefetch(upcoming + index);
        largest = simd::max(largest, simd::max(first, second));
        simd::store(out + index, simd::as<Narrow>(Level::narrow(first, second)) ^ kNarrowZero);
      };
      for (std::size_t index = 0; index + 2 * kLanes < count; index += 2 * kLanes) narrow_at(index);
      narrow_at(count - 2 * kLanes);
      return Level::count_true(largest >= limit) == 0;
    }
  }
  Tile largest = 0;
  for (std::size_t index = 0; index < count; ++index) {
    largest = std::max(largest, values[index] - base);
    out[index] = to_narrow(values[index] - base);
  }
  return largest < limit;
}

/// The last sixteen bits: one pass for each, down to the leaves. After a pass, segment k holds the k-th range of
/// values.
template <class Level>
class NarrowPartition {
 public:
  static Tally count(NarrowTile* values, std::size_t count, NarrowTile* spare) {
    const std::size_t padded = (count + kLeafStep<Level> - 1) / kLeafStep<Level> * kLeafStep<Level>;
    // Larger values in rising order add no inversion.
    for (std::size_t first = 0; count + first < padded; first += 8) {
      const auto padding =
          simd::lane_numbers<simd::Vector<std::uint16_t, 16>>() + static_cast<std::uint16_t>(count + first);
      simd::store(values + count + first, simd::as<simd::Vector<NarrowTile, 16>>(padding) ^ kNarrowZero);
    }

    Tally tally{0, 0, true};
    auto bits = static_cast<unsigned>(std::bit_width(padded - 1));
    for (; bits > kBlockBits; std::swap(values, spare)) split_segments(values, 0, padded, --bits, spare, tally);
    for (std::size_t first = 0; first < padded; first += kBlockValues) {
      const std::size_t size = std::min(kBlockValues, padded - first);
      const Tally block = count_block(values + first, first, size, bits, spare);
      tally.inversions += forward_inversions(first, size, block.inversions);
      tally.is_permutation &= block.is_permutation;
    }
    return tally;
  }

 private:
  /// A block takes all its remaining passes while it is in the first-level cache.
  static constexpr unsigned kBlockBits = 11;
  static constexpr std::size_t kBlockValues = std::size_t{1} << kBlockBits;

  LOYD_INLINE static Tally count_block(NarrowTile* values, std::size_t least, std::size_t count, unsigned bits,
                                       NarrowTile* spare) {
    Tally tally{0, 0, true};
    for (; bits > Leaves<Level>::kBits; std::swap(values, spare))
      split_segments(values, least, count, --bits, spare, tally);
    Leaves<Level>::add_up(values, count, tally);
    return tally;
  }

  /// Not inlined, as its loop needs every register.
  [[gnu::noinline]] static void split_segments(const NarrowTile* from, std::size_t least, std::size_t count,
                                               unsigned bit, NarrowTile* to, Tally& tally) {
    const std::size_t half = std::size_t{1} << bit;
    for (std::size_t first = 0; first < count; first += 2 * half) {
      const std::size_t size = std::min(2 * half, count - first);
      const NarrowTile bound = to_narrow(least + first + half);
      const auto [lows, crossings] = Split<NarrowTile>(from + first, size, bound, to + first).finish<Level>();
      tally.inversions += runs_backward(first) ? lows * (size - lows) - crossings : crossings;
      tally.is_permutation &= lows == std::min(half, size);
    }
  }
};

}  // namespace loyd::kernels
