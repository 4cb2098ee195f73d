// The loops of the partition count; count/partition.cpp gives the idea.
#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "kernels/kernels.hpp"
#include "kernels/leaves.hpp"
#include "simd/scalar.hpp"

namespace loyd::kernels {

/// Splits the next `count` values, a whole number of steps, and returns the sum of the lows' positions among them.
/// `lows` is the mask of the first step, and becomes that of the step after the last, which must be readable.
///
/// The masks run one step ahead. Where a load may not pass a store of unknown address, as in virtual machines that
/// guard against speculative store bypass, each step would otherwise wait for the whole of the one before.
template <class Level, class Number>
LOYD_INLINE std::uint64_t split_steps(const Number* in, std::size_t count, unsigned bit, std::uint32_t& lows,
                                      simd::SplitCursor<Number>& cursor) {
  constexpr std::size_t kStep = Level::template kSplitStep<Number>;
  std::uint64_t positions_in_steps = 0;
  std::uint64_t lows_so_far = 0;
  for (const Number* end = in + count; in != end; in += kStep) {
    positions_in_steps += Level::split(in, std::exchange(lows, Level::find_lows(in + kStep, bit)), cursor);
    lows_so_far += cursor.lows;
  }
  // A low is missing from `lows_so_far` once for each step before its own.
  return count * cursor.lows - kStep * lows_so_far + positions_in_steps;
}

/// Each low has as many highs before it as its position exceeds its rank among the lows.
///
///     values    5 1 6 3 0     lows at 1, 3, 4; ranks 0, 1, 2     crossings 8 - 3 = 5
///     output    1 3 0 | 6 5
LOYD_INLINE std::uint64_t crossings_of(std::uint64_t position_sum, std::uint64_t lows) {
  return position_sum - pairs(lows);
}

template <class Level>
SplitResult split(const Tile* in, std::size_t count, unsigned bit, Tile* out) {
  constexpr std::size_t kStep = Level::template kSplitStep<Tile>;
  simd::SplitCursor<Tile> cursor(out, count);
  std::uint64_t position_sum = 0;
  // The first few values go one by one, as vectors need a gap of whole vectors.
  const std::size_t odd = count % kStep;
  for (std::size_t index = 0; index < odd; ++index) {
    const std::uint32_t is_low = simd::Scalar::find_lows(in + index, bit);
    simd::Scalar::split(in + index, is_low, cursor);
    position_sum += index * is_low;
  }
  if (count > odd) {
    const std::size_t odd_lows = cursor.lows;
    std::uint32_t lows = Level::find_lows(in + odd, bit);
    position_sum += split_steps<Level>(in + odd, count - odd - kStep, bit, lows, cursor);
    position_sum += odd * (cursor.lows - odd_lows);
    // The last step has nothing to look ahead to.
    const std::size_t earlier_lows = cursor.lows;
    position_sum += Level::split(in + count - kStep, lows, cursor);
    position_sum += (count - kStep) * (cursor.lows - earlier_lows);
  }
  return {cursor.lows, crossings_of(position_sum, cursor.lows)};
}

template <class Level>
bool narrow(const Tile* values, std::size_t count, Tile base, Tile limit, NarrowTile* out) {
  if constexpr (Level::kHasVectors) {
    using Tiles = typename Level::template Vec<Tile>;
    constexpr std::size_t kLanes = simd::kLanesOf<Tiles>;
    if (count >= 2 * kLanes) {
      Tiles largest{};
      const auto narrow_at = [&](std::size_t index) {
        const Tiles first = simd::load<Tiles>(values + index) - base;
        const Tiles second = simd::load<Tiles>(values + index + kLanes) - base;
        largest = simd::max(largest, simd::max(first, second));
        simd::store(out + index, Level::narrow(first, second));
      };
      for (std::size_t index = 0; index + 2 * kLanes < count; index += 2 * kLanes) narrow_at(index);
      narrow_at(count - 2 * kLanes);
      return Level::count_true(largest >= limit) == 0;
    }
  }
  Tile largest = 0;
  for (std::size_t index = 0; index < count; ++index) {
    largest = std::max(largest, values[index] - base);
    out[index] = static_cast<NarrowTile>(values[index] - base);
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
      simd::store(values + count + first,
                  simd::lane_numbers<simd::Vector<NarrowTile, 16>>() + static_cast<NarrowTile>(count + first));
    }

    Tally tally{0, 0, true};
    auto bits = static_cast<unsigned>(std::bit_width(padded - 1));
    for (; bits > kBlockBits; std::swap(values, spare)) split_segments(values, padded, --bits, spare, tally);
    for (std::size_t first = 0; first < padded; first += kBlockValues) {
      const std::size_t size = std::min(kBlockValues, padded - first);
      const Tally block = count_block(values + first, size, bits, spare);
      tally.inversions += forward_inversions(first, size, block.inversions);
      tally.is_permutation &= block.is_permutation;
    }
    return tally;
  }

 private:
  /// A block takes all its remaining passes while it is in the first-level cache.
  static constexpr unsigned kBlockBits = 11;
  static constexpr std::size_t kBlockValues = std::size_t{1} << kBlockBits;

  LOYD_INLINE static Tally count_block(NarrowTile* values, std::size_t count, unsigned bits, NarrowTile* spare) {
    Tally tally{0, 0, true};
    for (; bits > Leaves<Level>::kBits; std::swap(values, spare)) split_segments(values, count, --bits, spare, tally);
    Leaves<Level>::add_up(values, count, tally);
    return tally;
  }

  /// Not inlined, as its loop needs every register.
  [[gnu::noinline]] static void split_segments(const NarrowTile* from, std::size_t count, unsigned bit, NarrowTile* to,
                                               Tally& tally) {
    const std::size_t half = std::size_t{1} << bit;
    std::uint32_t lows = Level::find_lows(from, bit);
    for (std::size_t first = 0; first < count; first += 2 * half) {
      const std::size_t size = std::min(2 * half, count - first);
      simd::SplitCursor<NarrowTile> cursor(to + first, size);
      const std::uint64_t position_sum = split_steps<Level>(from + first, size, bit, lows, cursor);
      const std::uint64_t crossings = crossings_of(position_sum, cursor.lows);
      tally.inversions += runs_backward(first) ? cursor.lows * (size - cursor.lows) - crossings : crossings;
      tally.is_permutation &= cursor.lows == std::min(half, size);
    }
  }
};

}  // namespace loyd::kernels
