// The loops of the vector merge sort; count/merge.cpp gives the idea.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "kernels/kernels.hpp"
#include "simd/vector.hpp"

namespace loyd::kernels {

template <class Level, class Key>
class Merge {
  using Keys = typename Level::template Vec<Key>;

 public:
  static constexpr std::size_t kLanes = simd::kLanesOf<Keys>;

  static std::uint64_t sort_block(const Key* keys, std::size_t count, Key* out) {
    // Each run is followed by its vector of sentinels, so the shortest runs take twice the room.
    alignas(Keys) std::array<std::array<Key, 2 * MergeKernels<Key>::kBlockKeys>, 2> buffers;
    Key* from = count == kLanes ? out : buffers[0].data();
    Key* to = buffers[1].data();
    std::uint64_t inversions = sort_vectors(keys, count, from);
    for (std::size_t run = kLanes; run < count; run *= 2, std::swap(from, to)) {
      if (2 * run >= count) to = out;
      inversions += merge_pairs(from, count, run, to);
    }
    return inversions;
  }

  static std::uint64_t merge(const Key* left, std::size_t left_count, const Key* right, std::size_t right_count,
                             Key* out, std::size_t from, std::size_t to) {
    Tags tags;
    const auto stream_at = [&](std::size_t position, std::size_t steps) {
      const std::size_t lefts = lefts_among_first(position, left, left_count, right, right_count);
      tags.expect(left + left_count, steps);
      return Stream{left + lefts, right + (position - lefts), out + position};
    };
    Stream last{};
    std::size_t steps = (to - from) / kLanes;
    if (steps < kStepsWorthCutting) {
      last = stream_at(from, steps);
    } else {
      const std::size_t share = steps / kStreams;
      steps -= kStreams * share;
      std::array<Stream, kStreams> streams;
      for (std::size_t index = 0; index < kStreams; ++index) {
        streams[index] = stream_at(from + index * share * kLanes, index + 1 == kStreams ? share + steps : share);
      }
      advance(streams, share, tags);
      last = streams.back();
    }
    for (; steps > 0; --steps) step(last, tags);
    if (to == left_count + right_count) simd::store(out + to, sentinels());
    return tags.left_position_sum() - (from == 0 ? pairs(left_count) : 0);
  }

 private:
  /// A step must wait for the one before in its stream, so this many streams take turns.
  static constexpr std::size_t kStreams = 4;
  static constexpr std::size_t kStepsWorthCutting = 32;

  struct Stream {
    const Key* left;
    const Key* right;
    Key* out;
  };

  /// Sums the output positions of the left keys: kLanes for each step that ends with the key still waiting, plus its
  /// lane. All sums wrap around, and are right in the end.
  class Tags {
   public:
    LOYD_INLINE void expect(const Key* left_end, std::size_t steps) {
      waiting_bytes_ += steps * reinterpret_cast<std::uintptr_t>(left_end);
      steps_ += steps;
    }

    LOYD_INLINE void add_step(const Key* left, Keys is_right) {
      waiting_bytes_ -= reinterpret_cast<std::uintptr_t>(left);
      rights_by_lane_ += is_right;
    }

    [[nodiscard]] LOYD_INLINE std::uint64_t left_position_sum() const {
      std::uint64_t sum = waiting_bytes_ / sizeof(Key) * kLanes + steps_ * pairs(kLanes);
      for (std::size_t lane = 1; lane < kLanes; ++lane) sum -= lane * static_cast<std::uint64_t>(rights_by_lane_[lane]);
      return sum;
    }

   private:
    Keys rights_by_lane_{};
    std::uint64_t waiting_bytes_ = 0;
    std::uint64_t steps_ = 0;
  };

  LOYD_INLINE static Keys sentinels() { return simd::broadcast<Keys>(std::numeric_limits<Key>::max()); }

  /// Orders each lane and lane ^ kFlip; the one with kUpper set gets the larger key.
  template <std::size_t kFlip, std::size_t kUpper>
  LOYD_INLINE static Keys exchange(Keys keys) {
    const Keys partners = simd::flip_lanes<kFlip>(keys);
    if constexpr (sizeof(Key) == 8) {
      // Most levels have no 64-bit minimum, and one comparison serves both lanes.
      const Keys is_upper = (simd::lane_numbers<Keys>() & kUpper) != 0;
      return ((keys > partners) ^ is_upper) < 0 ? partners : keys;
    } else {
      return simd::shuffle(simd::min(keys, partners), simd::max(keys, partners),
                           [](std::size_t lane) { return (lane & kUpper) != 0 ? lane + kLanes : lane; });
    }
  }

  /// Sorts each group of kGroup lanes, whose keys rise and then fall.
  template <std::size_t kGroup>
  LOYD_INLINE static Keys sort_bitonic(Keys keys) {
    if constexpr (kGroup > 1) return sort_bitonic<kGroup / 2>(exchange<kGroup / 2, kGroup / 2>(keys));
    return keys;
  }

  template <std::size_t kGroup>
  LOYD_INLINE static Keys sort_lanes(Keys keys) {
    if constexpr (kGroup > 1)
      return sort_bitonic<kGroup / 2>(exchange<kGroup - 1, kGroup / 2>(sort_lanes<kGroup / 2>(keys)));
    return keys;
  }

  /// For each lane, minus the number of smaller keys up to kDistance lanes after it.
  template <std::size_t kDistance>
  LOYD_INLINE static Keys smaller_after(Keys keys) {
    if constexpr (kDistance > 0) {
      const Keys later = simd::shuffle(
          keys, keys, [](std::size_t lane) { return lane + kDistance < kLanes ? lane + kDistance : lane; });
      return (keys > later) + smaller_after<kDistance - 1>(keys);
    }
    return Keys{};
  }

  LOYD_INLINE static std::uint64_t sort_vectors(const Key* keys, std::size_t count, Key* out) {
    Keys inversions{};
    for (std::size_t first = 0; first < count; first += kLanes) {
      const auto unsorted = simd::load<Keys>(keys + first);
      inversions -= smaller_after<kLanes - 1>(unsorted);
      simd::store(out + 2 * first, sort_lanes<kLanes>(unsorted));
      simd::store(out + 2 * first + kLanes, sentinels());
    }
    return static_cast<std::uint64_t>(simd::sum_of_lanes(inversions));
  }

  /// Writes the next vector of a merge. Right keys are made odd, which also puts them after equal left ones.
  ///
  ///     left              2  8 10 16
  ///     right, reversed  19 15  7  5
  ///     smaller           2  8  7  5    the four smallest of both, rising and then falling; two are left keys
  LOYD_INLINE static void step(Stream& stream, Tags& tags) {
    const auto left = simd::load<Keys>(stream.left);
    const Keys right = simd::reverse(simd::load<Keys>(stream.right)) | 1;
    const std::size_t lefts = Level::count_true(left < right);
    const Keys merged = sort_bitonic<kLanes>(simd::min(left, right));
    simd::store(stream.out, merged & ~Key{1});
    stream = {stream.left + lefts, stream.right + (kLanes - lefts), stream.out + kLanes};
    tags.add_step(stream.left, merged & 1);
  }

  LOYD_INLINE static void advance(std::array<Stream, kStreams>& streams, std::size_t steps, Tags& tags) {
    for (; steps > 0; --steps) {
#pragma GCC unroll 4
      for (Stream& stream : streams) step(stream, tags);
    }
  }

  /// The merge path: how many of the first `position` merged keys come from the left.
  LOYD_INLINE static std::size_t lefts_among_first(std::size_t position, const Key* left, std::size_t left_count,
                                                   const Key* right, std::size_t right_count) {
    std::size_t least = position - std::min(position, right_count);
    std::size_t most = std::min(position, left_count);
    while (least < most) {
      const std::size_t middle = (least + most) / 2;
      const bool comes_first = left[middle] <= right[position - middle - 1];
      least = comes_first ? middle + 1 : least;
      most = comes_first ? most : middle;
    }
    return least;
  }

  /// Merges each two neighbours among runs of `run` keys; the last may be shorter, or have no neighbour.
  LOYD_INLINE static std::uint64_t merge_pairs(const Key* from, std::size_t count, std::size_t run, Key* to) {
    const std::size_t stride = run + kLanes;
    const std::size_t steps = 2 * run / kLanes;
    std::uint64_t inversions = 0;
    if (count >= kStreams * 2 * run) {
      Tags tags;
      for (; count >= kStreams * 2 * run; count -= kStreams * 2 * run) {
        std::array<Stream, kStreams> streams;
#pragma GCC unroll 4
        for (Stream& stream : streams) {
          stream = {from, from + stride, to};
          tags.expect(from + run, steps);
          inversions -= pairs(run);
          simd::store(to + 2 * run, sentinels());
          from += 2 * stride;
          to += run + stride;
        }
        advance(streams, steps, tags);
      }
      inversions += tags.left_position_sum();
    }
    for (; count > run; from += 2 * stride, to += run + stride) {
      const std::size_t both = std::min(2 * run, count);
      inversions += merge(from, run, from + stride, both - run, to, 0, both);
      count -= both;
    }
    if (count > 0) std::memcpy(to, from, (count + kLanes) * sizeof(Key));
    return inversions;
  }
};

}  // namespace loyd::kernels
