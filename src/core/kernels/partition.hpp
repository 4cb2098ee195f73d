// The loops of the partition count; count/partition.cpp gives the idea.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

#include "kernels/kernels.hpp"
#include "kernels/leaves.hpp"
#include "kernels/parity.hpp"
#include "kernels/scan.hpp"
#include "kernels/split.hpp"

namespace loyd::kernels {

template <class Level, class Out>
SplitResult split_tiles(const Tile* in, std::size_t count, Tile bound, Out* out, const Tile* upcoming) {
  using Number = std::make_signed_t<Out>;
  const auto key = static_cast<Number>(sizeof(Out) == sizeof(Tile) ? bound : bound / kNarrowValues);
  Split split(reinterpret_cast<const std::int32_t*>(in), count, key, reinterpret_cast<Number*>(out));
  split.template take_remainder<Level>();
  // Narrow tiles go to memory that is not in the cache, and the next split goes on where this one ends.
  [[maybe_unused]] const Out* next_out = out + count;
  return split.template finish<Level>([&](std::size_t values) {
    constexpr std::size_t kLineTiles = 64 / sizeof(Tile);
    for (std::size_t tile = 0; tile < values / kSplitsPerFetch; tile += kLineTiles) __builtin_prefetch(upcoming + tile);
    upcoming += values / kSplitsPerFetch;
    if constexpr (sizeof(Out) < sizeof(Tile)) {
      for (std::size_t tile = 0; tile < values; tile += 2 * kLineTiles) __builtin_prefetch(next_out + tile);
      next_out += values;
    }
  });
}

template <class Level>
SplitResult split_narrow(const NarrowTile* in, std::size_t count, NarrowTile bound, NarrowTile* out) {
  Split<NarrowTile, NarrowTile> split(in, count, bound, out);
  split.take_remainder<Level>();
  return split.finish<Level>();
}

/// The last sixteen bits: one pass for each, down to the leaves. After a pass, segment k holds the k-th range of
/// values.
template <class Level, Need kNeed>
class NarrowPartition {
 public:
  static Tally count(NarrowTile* values, std::size_t count, NarrowTile* spare) {
    assert(count > 0 && count <= kNarrowValues);
    static_assert(kLeafStep<Level> + 8 <= kPartitionSlack);
    const std::size_t padded = padded_size(count);
    // Larger values in rising order add no inversion.
    for (std::size_t first = 0; count + first < padded; first += 8) {
      const auto padding =
          simd::lane_numbers<simd::Vector<std::uint16_t, 16>>() + static_cast<std::uint16_t>(count + first);
      simd::store(values + count + first, simd::as<simd::Vector<NarrowTile, 16>>(padding) ^ kNarrowZero);
    }
    return count_padded(values, padded, spare);
  }

  /// One pass narrows the tiles, checks their range, pads them and finds the blank.
  static Tally count_board(const std::uint16_t* tiles, std::size_t count, NarrowTile* values, NarrowTile* spare) {
    using Row = typename Level::template Vec<std::uint16_t>;
    constexpr std::size_t kLanes = simd::kLanesOf<Row>;
    assert(count > 0 && count < kNarrowValues);
    static_assert(kLeafStep<Level> * sizeof(*tiles) <= kCaseListSlack);
    const std::size_t padded = padded_size(count);
    const auto last = static_cast<std::uint16_t>(count - 1);
    auto cells = simd::lane_numbers<Row>();
    Row blanks{};
    Row largest{};
    for (std::size_t first = 0; first < padded; first += kLanes, cells += kLanes) {
      const auto is_inside = cells <= last;
      const Row row = is_inside ? simd::load<Row>(tiles + first) : cells;
      largest = simd::max(largest, is_inside ? row : Row{});
      blanks = row == 0 ? cells : blanks;
      simd::store(values + first, row ^ 0x8000);
    }
    if (any_true<Level>(largest > last)) return {};
    const Tally all = count_padded(values, padded, spare);
    return all.is_permutation ? Tally::without_blank(all.inversions, simd::xor_of_lanes(blanks)) : Tally{};
  }

 private:
  using Leaf = std::conditional_t<kNeed == Need::kParity, ParityLeaves<Level>, Leaves<Level>>;

  LOYD_INLINE static std::size_t padded_size(std::size_t count) {
    return (count + kLeafStep<Level> - 1) / kLeafStep<Level> * kLeafStep<Level>;
  }

  LOYD_INLINE static Tally count_padded(NarrowTile* values, std::size_t padded, NarrowTile* spare) {
    Tally tally{0, 0, true};
    count_range(values, 0, padded, static_cast<unsigned>(std::bit_width(padded - 1)), spare, tally);
    return tally;
  }

  /// A range of this many bits takes its remaining passes one after another, for all its segments.
  static constexpr unsigned kBlockBits = 11;

  /// Adds the inversions among `count` values that differ in their last `bits` bits. It goes depth first and reuses the
  /// memory that it has just read, so that most passes stay in the first-level cache.
  static void count_range(NarrowTile* values, std::size_t least, std::size_t count, unsigned bits, NarrowTile* spare,
                          Tally& tally) {
    if (bits > kBlockBits) {
      const std::size_t half = std::size_t{1} << (bits - 1);
      split_segments(values, least, count, bits - 1, spare, tally);
      for (std::size_t first = 0; first < count; first += half)
        count_range(spare + first, least + first, std::min(half, count - first), bits - 1, values, tally);
      return;
    }
    for (; bits > Leaf::kBits; std::swap(values, spare)) split_segments(values, least, count, --bits, spare, tally);
    Tally leaves{0, 0, true};
    Leaf::add_up(values, count, leaves);
    tally.inversions += runs_backward(least) ? pairs_in_leaves(count) - leaves.inversions : leaves.inversions;
    tally.is_permutation &= leaves.is_permutation;
  }

  LOYD_INLINE static std::uint64_t pairs_in_leaves(std::size_t count) {
    constexpr std::size_t kLeaf = std::size_t{1} << Leaf::kBits;
    return count / kLeaf * pairs(kLeaf) + pairs(count % kLeaf);
  }

  /// Splits each segment by one bit. It is not inlined, as its loop needs every register.
  [[gnu::noinline]] static void split_segments(const NarrowTile* from, std::size_t least, std::size_t count,
                                               unsigned bit, NarrowTile* to, Tally& tally) {
    const std::size_t half = std::size_t{1} << bit;
    for (std::size_t first = 0; first < count; first += 2 * half) {
      const std::size_t size = std::min(2 * half, count - first);
      const NarrowTile bound = to_narrow(least + first + half);
      const SplitResult result = Split<NarrowTile, NarrowTile>(from + first, size, bound, to + first).finish<Level>();
      tally.inversions += result.inversions(size, runs_backward(least + first));
      tally.is_permutation &= result.lows == std::min(half, size);
    }
  }
};

}  // namespace loyd::kernels
