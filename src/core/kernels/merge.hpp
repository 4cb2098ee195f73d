// The loops of the vector merge sort; count/merge.cpp gives the idea.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>
#include <limits>
#include <utility>

#include "kernels/bitonic.hpp"
#include "kernels/kernels.hpp"
#include "simd/vector.hpp"

namespace loyd::kernels {

template <class Level, class Key>
class Merge {
  using Keys = typename Level::template Vec<Key>;
  using Pair = TwoVectors<Keys>;
  static constexpr std::size_t kLanes = simd::kLanesOf<Keys>;

 public:
  /// Keys are merged two vectors at a time.
  static constexpr std::size_t kStep = 2 * kLanes;

  static std::uint64_t sort_block(const Key* keys, std::size_t count, Key* out) {
    assert(count % kStep == 0 && count <= MergeKernels<Key>::kBlockKeys);
    // Each run is followed by its sentinels, so the shortest runs take twice the room.
    alignas(Keys) std::array<std::array<Key, 2 * MergeKernels<Key>::kBlockKeys>, 2> buffers;
    Key* from = count == kStep ? out : buffers[0].data();
    Key* to = buffers[1].data();
    std::uint64_t inversions = sort_steps(keys, count, from);
    for (std::size_t run = kStep; run < count; run *= 2, std::swap(from, to)) {
      if (2 * run >= count) to = out;
      inversions += merge_pairs(from, count, run, to);
    }
    return inversions;
  }

  static std::uint64_t merge(const Key* left, std::size_t left_count, const Key* right, std::size_t right_count,
                             Key* out, std::size_t from, std::size_t to) {
    assert(left_count % kStep == 0 && right_count % kStep == 0 && from % kStep == 0 && to % kStep == 0);
    Tags tags;
    const auto stream_at = [&](std::size_t position, std::size_t steps) {
      const std::size_t lefts = lefts_among_first(position, left, left_count, right, right_count);
      tags.expect(left + left_count, steps);
      return Stream{left + lefts, right + (position - lefts), out + position};
    };
    Stream last{};
    std::size_t steps = (to - from) / kStep;
    if (steps < kStepsWorthCutting) {
      last = stream_at(from, steps);
    } else {
      const std::size_t share = steps / kStreams;
      steps -= kStreams * share;
      std::array<Stream, kStreams> streams;
      for (std::size_t index = 0; index < kStreams; ++index) {
        streams[index] = stream_at(from + index * share * kStep, index + 1 == kStreams ? share + steps : share);
      }
      advance(streams, share, tags);
      last = streams.back();
    }
    for (; steps > 0; --steps) step(last, tags);
    if (to == left_count + right_count) write_sentinels(out + to);
    return tags.left_position_sum() - (from == 0 ? pairs(left_count) : 0);
  }

 private:
  /// A step must wait for the one before in its stream, so this many streams take turns.
  static constexpr std::size_t kStreams = 2;
  static constexpr std::size_t kStepsWorthCutting = 32;

  struct Stream {
    const Key* left;
    const Key* right;
    Key* out;
  };

  /// Sums the output positions of the left keys: kStep for each step that ends with the key still waiting, plus its
  /// place in its own step. All sums wrap around, and are right in the end.
  class Tags {
   public:
    LOYD_INLINE void expect(const Key* left_end, std::size_t steps) {
      waiting_bytes_ += steps * reinterpret_cast<std::uintptr_t>(left_end);
      steps_ += steps;
    }

    LOYD_INLINE void add_step(const Key* left, const Pair& merged) {
      waiting_bytes_ -= reinterpret_cast<std::uintptr_t>(left);
      rights_.first += merged.first & 1;
      rights_.second += merged.second & 1;
    }

    [[nodiscard]] LOYD_INLINE std::uint64_t left_position_sum() const {
      const Keys right_places =
          (rights_.first + rights_.second) * simd::lane_numbers<Keys>() + rights_.second * Key{kLanes};
      return waiting_bytes_ / sizeof(Key) * kStep + steps_ * pairs(kStep) -
             static_cast<std::uint64_t>(simd::sum_of_lanes(right_places));
    }

   private:
    Pair rights_{};  ///< for each place in a step
    std::uint64_t waiting_bytes_ = 0;
    std::uint64_t steps_ = 0;
  };

  LOYD_INLINE static void write_sentinels(Key* to) {
    const auto sentinels = simd::broadcast<Keys>(std::numeric_limits<Key>::max());
    Pair{sentinels, sentinels}.write(to);
  }

  /// Makes the shortest runs.
  LOYD_INLINE static std::uint64_t sort_steps(const Key* keys, std::size_t count, Key* out) {
    Keys inversions{};
    for (std::size_t first = 0; first < count; first += kStep) {
      Pair run = Pair::read(keys + first);
      inversions -= simd::descents(run.first, run.second);
      run.sort();
      run.write(out + 2 * first);
      write_sentinels(out + 2 * first + kStep);
    }
    return static_cast<std::uint64_t>(simd::sum_of_lanes(inversions));
  }

  /// Writes the next keys of a merge. Right keys are made odd, which also puts them after equal left ones.
  ///
  ///     left              2  8 10 16
  ///     right, reversed  19 15  7  5
  ///     smaller           2  8  7  5    the four smallest of both, rising and then falling; two are left keys
  LOYD_INLINE static void step(Stream& stream, Tags& tags) {
    const Pair left = Pair::read(stream.left);
    const Pair forward = Pair::read(stream.right);
    const Pair right = {simd::reverse(forward.second) | 1, simd::reverse(forward.first) | 1};
    const std::size_t lefts = Level::count_less(left.first, right.first) + Level::count_less(left.second, right.second);
    Pair merged = {simd::min(left.first, right.first), simd::min(left.second, right.second)};
    merged.sort_bitonic();
    Pair{merged.first & ~Key{1}, merged.second & ~Key{1}}.write(stream.out);
    stream = {stream.left + lefts, stream.right + (kStep - lefts), stream.out + kStep};
    tags.add_step(stream.left, merged);
  }

  LOYD_INLINE static void advance(std::array<Stream, kStreams>& streams, std::size_t steps, Tags& tags) {
    for (; steps > 0; --steps) {
#pragma GCC unroll 2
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
    const std::size_t stride = run + kStep;
    const std::size_t steps = 2 * run / kStep;
    std::uint64_t inversions = 0;
    if (count >= kStreams * 2 * run) {
      Tags tags;
      for (; count >= kStreams * 2 * run; count -= kStreams * 2 * run) {
        std::array<Stream, kStreams> streams;
#pragma GCC unroll 2
        for (Stream& stream : streams) {
          stream = {from, from + stride, to};
          tags.expect(from + run, steps);
          inversions -= pairs(run);
          write_sentinels(to + 2 * run);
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
    if (count > 0) std::memcpy(to, from, (count + kStep) * sizeof(Key));
    return inversions;
  }
};

}  // namespace loyd::kernels
