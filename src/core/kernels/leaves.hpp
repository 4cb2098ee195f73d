// The end of the partition count: segments of 2^kBits values, which are counted with no more splits.
#pragma once

#include <algorithm>
#include <array>

#include "kernels/kernels.hpp"
#include "kernels/word.hpp"
#include "simd/vector.hpp"

namespace loyd::kernels {

/// The leaves take a multiple of this many values.
template <class Level>
constexpr std::size_t kLeafStep = Level::kHasVectors ? 32 : 64;

/// With vectors and no `Leaf` of the level's own, each lane does for one leaf what `count_in_word` does.
template <class Level>
class Leaves {
 public:
  static constexpr unsigned kBits = 5;

  /// Lanes past the last leaf read slack and are ignored.
  LOYD_INLINE static void add_up(const NarrowTile* values, std::size_t count, Tally& tally) {
    const std::size_t leaves = count / kValues;
    const auto lanes = simd::lane_numbers<Words>();
    const auto odd_lanes = ((lanes ^ lanes >> 1) & 1) != 0;
    Words total{};
    for (std::size_t first = 0; first < leaves; first += kLanes) {
      Words seen{};
      Words counts{};
      const auto add = [&](Words value) {
        counts = Level::add_bit_counts(counts, seen >> value);
        seen |= simd::broadcast<Words>(1) << value;
      };
      for (std::size_t column = 0; column < kValues; column += 8) {
        for (const Words pair : load_columns(values + first * kValues + column)) {
          add(pair & (kValues - 1));
          add(pair >> 16 & (kValues - 1));
        }
      }
      const auto present = lanes < static_cast<std::uint32_t>(leaves - first);
      const Words inversions = Level::total_bit_counts(counts);
      const auto backward = odd_lanes ^ -static_cast<int>(runs_backward(first));
      total += present ? (backward ? std::uint32_t{pairs(kValues)} - inversions : inversions) : Words{};
      tally.is_permutation &= Level::count_true(present & (~seen != 0)) == 0;
    }
    tally.inversions += simd::sum_of_lanes(total);
  }

 private:
  using Words = typename Level::template Vec<std::uint32_t>;
  static constexpr std::size_t kLanes = simd::kLanesOf<Words>;
  static constexpr std::size_t kValues = std::size_t{1} << kBits;
  static_assert(kLanes == 4 && (kLanes - 1) * kValues + kLeafStep<Level> <= kPartitionSlack);

  /// Four pairs of values from each of four leaves, turned so that a leaf has one lane of each of the four vectors.
  LOYD_INLINE static std::array<Words, 4> load_columns(const NarrowTile* values) {
    const auto row = [&](std::size_t leaf) { return simd::load<Words>(values + leaf * kValues); };
    std::array<Words, 4> rows = {row(0), row(1), row(2), row(3)};
    simd::transpose_pieces(rows);
    return rows;
  }
};

/// For a level that has a class of its own to count one leaf.
template <class Leaf>
class LeavesOf {
 public:
  static constexpr unsigned kBits = Leaf::kBits;

  LOYD_INLINE static void add_up(const NarrowTile* values, std::size_t count, Tally& tally) {
    constexpr std::size_t kValues = std::size_t{1} << kBits;
    for (std::size_t first = 0; first < count; first += kValues) {
      const std::size_t size = std::min(kValues, count - first);
      const simd::LeafCount leaf = Leaf::count(values + first, size);
      tally.inversions += forward_inversions(first, size, leaf.inversions);
      tally.is_permutation &= leaf.is_permutation;
    }
  }
};

template <class Level>
  requires requires { typename Level::Leaf; }
class Leaves<Level> : public LeavesOf<typename Level::Leaf> {};

template <class Level>
  requires(!Level::kHasVectors)
class Leaves<Level> {
 public:
  static constexpr unsigned kBits = 6;

  LOYD_INLINE static void add_up(const NarrowTile* values, std::size_t count, Tally& tally) {
    constexpr std::size_t kValues = std::size_t{1} << kBits;
    for (std::size_t first = 0; first < count; first += kValues) {
      const Tally leaf = count_in_word(values + first, kValues, static_cast<NarrowTile>(values[first] & -int{kValues}));
      tally.inversions += forward_inversions(first, kValues, leaf.inversions);
      tally.is_permutation &= leaf.is_permutation;
    }
  }
};

}  // namespace loyd::kernels
