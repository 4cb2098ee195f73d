// The loops of the partition count; count/partition.cpp gives the idea.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "kernels/kernels.hpp"
#include "kernels/small_boards.hpp"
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
  return position_sum - lows * (lows - 1) / 2;
}

template <class Level, class Number>
SplitResult split(const Number* in, std::size_t count, unsigned bit, Number* out) {
  simd::SplitCursor<Number> cursor(out, count);
  std::uint64_t position_sum = 0;
  // The first and last few values go one by one: no step may read past the end, and vectors need a gap of whole
  // vectors.
  constexpr std::size_t kStep = Level::template kSplitStep<Number>;
  const auto split_singly = [&](std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index) {
      const std::uint32_t is_low = simd::Scalar::find_lows(in + index, bit);
      simd::Scalar::split(in + index, is_low, cursor);
      position_sum += index * is_low;
    }
  };
  const std::size_t odd = count % kStep;
  split_singly(0, odd);
  if (count > odd) {
    const std::size_t odd_lows = cursor.lows;
    std::uint32_t lows = Level::find_lows(in + odd, bit);
    position_sum += split_steps<Level>(in + odd, count - odd - kStep, bit, lows, cursor);
    position_sum += odd * (cursor.lows - odd_lows);
    split_singly(count - kStep, count);
  }
  return {cursor.lows, crossings_of(position_sum, cursor.lows)};
}

/// The last sixteen bits, one pass for each. After a pass, segment k holds the k-th range of values. Highs come out
/// reversed, so it runs backward if k has an odd number of set bits; its pairs that seem in order are then inversions.
template <class Level>
class NarrowPartition {
 public:
  static Tally count(const Tile* values, std::size_t count, Tile base, void* scratch) {
    const std::size_t padded = (count + kLeafValues - 1) / kLeafValues * kLeafValues;
    auto* from = static_cast<Short*>(scratch);
    Short* to = from + padded;
    if (!narrow(values, count, base, from)) return {};
    // Larger values in rising order add no inversion.
    for (std::size_t first = 0; first < kLeafValues; first += 8) {
      simd::store(from + count + first,
                  simd::lane_numbers<simd::Vector<Short, 16>>() + static_cast<Short>(count + first));
    }

    Tally tally{0, 0, true};
    for (auto bit = static_cast<unsigned>(std::bit_width(padded - 1)); bit-- > kLeafBits; std::swap(from, to)) {
      split_segments(from, padded, bit, to, tally);
    }
    count_leaves(from, padded / kLeafValues, tally);
    return tally;
  }

 private:
  using Short = std::uint16_t;
  using Words = typename Level::template Vec<std::uint32_t>;
  static constexpr std::size_t kLanes = simd::kLanesOf<Words>;
  static constexpr unsigned kLeafBits = Level::kHasVectors ? 5 : 6;
  static constexpr std::size_t kLeafValues = std::size_t{1} << kLeafBits;
  static constexpr std::uint32_t kLeafPairs = kLeafValues * (kLeafValues - 1) / 2;

  LOYD_INLINE static bool runs_backward(std::size_t segment) { return __builtin_parityll(segment) != 0; }

  /// False if a value is out of range.
  LOYD_INLINE static bool narrow(const Tile* values, std::size_t count, Tile base, Short* out) {
    if constexpr (Level::kHasVectors) {
      if (count >= 2 * kLanes) {
        Words largest{};
        const auto narrow_at = [&](std::size_t index) {
          const Words first = simd::load<Words>(values + index) - base;
          const Words second = simd::load<Words>(values + index + kLanes) - base;
          largest = simd::max(largest, simd::max(first, second));
          simd::store(out + index, Level::narrow(first, second));
        };
        for (std::size_t index = 0; index + 2 * kLanes < count; index += 2 * kLanes) narrow_at(index);
        narrow_at(count - 2 * kLanes);
        return Level::count_true(largest >= static_cast<Tile>(count)) == 0;
      }
    }
    Tile largest = 0;
    for (std::size_t index = 0; index < count; ++index) {
      largest = std::max(largest, values[index] - base);
      out[index] = static_cast<Short>(values[index] - base);
    }
    return largest < count;
  }

  /// Not inlined, as its loop needs every register.
  [[gnu::noinline]] static void split_segments(const Short* from, std::size_t count, unsigned bit, Short* to,
                                               Tally& tally) {
    const std::size_t half = std::size_t{1} << bit;
    std::uint32_t lows = Level::find_lows(from, bit);
    for (std::size_t first = 0; first < count; first += 2 * half) {
      const std::size_t size = std::min(2 * half, count - first);
      simd::SplitCursor<Short> cursor(to + first, size);
      const std::uint64_t position_sum = split_steps<Level>(from + first, size, bit, lows, cursor);
      const std::uint64_t crossings = crossings_of(position_sum, cursor.lows);
      tally.inversions += runs_backward(first) ? cursor.lows * (size - cursor.lows) - crossings : crossings;
      tally.is_permutation &= cursor.lows == std::min(half, size);
    }
  }

  /// Four pairs of values from each of kLanes leaves, turned so that a leaf has one lane of each of the four vectors.
  LOYD_INLINE static std::array<Words, 4> load_columns(const Short* values) {
    const auto row = [&](std::size_t leaf) { return Level::load_pieces(values + leaf * kLeafValues, 4 * kLeafValues); };
    const auto zip_low = [](Words first, Words second) {
      return simd::shuffle(first, second,
                           [](std::size_t lane) { return lane / 4 * 4 + lane % 4 / 2 + lane % 2 * kLanes; });
    };
    const auto zip_high = [](Words first, Words second) {
      return simd::shuffle(first, second,
                           [](std::size_t lane) { return lane / 4 * 4 + 2 + lane % 4 / 2 + lane % 2 * kLanes; });
    };
    const std::array<Words, 4> rows = {row(0), row(1), row(2), row(3)};
    const std::array<Words, 4> zipped = {zip_low(rows[0], rows[2]), zip_low(rows[1], rows[3]),
                                         zip_high(rows[0], rows[2]), zip_high(rows[1], rows[3])};
    return {zip_low(zipped[0], zipped[1]), zip_high(zipped[0], zipped[1]), zip_low(zipped[2], zipped[3]),
            zip_high(zipped[2], zipped[3])};
  }

  /// Each lane does for one leaf what `count_in_word` does. Lanes past the last leaf read slack and are ignored.
  LOYD_INLINE static void count_leaves(const Short* values, std::size_t leaves, Tally& tally)
    requires Level::kHasVectors
  {
    const auto lanes = simd::lane_numbers<Words>();
    const auto odd_lanes = ((lanes ^ lanes >> 1 ^ lanes >> 2 ^ lanes >> 3) & 1) != 0;
    Words total{};
    for (std::size_t first = 0; first < leaves; first += kLanes) {
      Words seen{};
      Words counts{};
      const auto add = [&](Words value) {
        counts = Level::add_bit_counts(counts, seen >> value);
        seen |= simd::broadcast<Words>(1) << value;
      };
      for (std::size_t column = 0; column < kLeafValues; column += 8) {
        for (const Words pair : load_columns(values + first * kLeafValues + column)) {
          add(pair & (kLeafValues - 1));
          add(pair >> 16 & (kLeafValues - 1));
        }
      }
      const auto present = lanes < static_cast<std::uint32_t>(leaves - first);
      const Words inversions = Level::total_bit_counts(counts);
      const auto backward = odd_lanes ^ -static_cast<int>(runs_backward(first));
      total += present ? (backward ? kLeafPairs - inversions : inversions) : Words{};
      tally.is_permutation &= Level::count_true(present & (~seen != 0)) == 0;
    }
    tally.inversions += simd::sum_of_lanes(total);
  }

  LOYD_INLINE static void count_leaves(const Short* values, std::size_t leaves, Tally& tally)
    requires(!Level::kHasVectors)
  {
    for (std::size_t leaf = 0; leaf < leaves; ++leaf) {
      const std::size_t first = leaf * kLeafValues;
      const simd::SmallCount part = count_in_word(values + first, kLeafValues, static_cast<Short>(first));
      tally.inversions += runs_backward(leaf) ? kLeafPairs - part.inversions : part.inversions;
      tally.is_permutation &= part.is_permutation;
    }
  }
};

}  // namespace loyd::kernels
