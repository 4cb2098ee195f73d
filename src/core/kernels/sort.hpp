// The loops that put keys in order; count/sort.cpp gives the idea.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <limits>
#include <utility>

#include "kernels/bitonic.hpp"
#include "kernels/merge.hpp"

namespace loyd::kernels {

/// Batcher's bitonic sort of a whole number of TwoVectors. It does O(log^2 n) work for each word, but no step waits for
/// the outcome of another, so on a bucket it is quicker than a merge sort.
template <class Level>
class BitonicSort {
  using Words = typename Level::template Vec<std::int32_t>;
  using Pair = TwoVectors<Words>;

 public:
  static void sort(std::int32_t* words, std::size_t count) {
    const std::size_t pairs = count * sizeof(std::int32_t) / sizeof(Pair);
    const auto at = [words](std::size_t pair) LOYD_INLINE_LAMBDA { return words + pair * 2 * simd::kLanesOf<Words>; };
    for (std::size_t pair = 0; pair < pairs; ++pair) {
      Pair both = Pair::read(at(pair));
      both.sort();
      both.write(at(pair));
    }
    // Words past the end count as the largest, so a comparison with them would change nothing and is left out.
    for (std::size_t run = 1; run < pairs; run *= 2) {
      for (std::size_t high = run; high < pairs; high = (high + 1) | run)
        order<true>(at(high ^ (2 * run - 1)), at(high));
      for (std::size_t distance = run / 2; distance > 0; distance /= 2) {
        for (std::size_t high = distance; high < pairs; high = (high + 1) | distance)
          order<false>(at(high - distance), at(high));
      }
#pragma GCC unroll 2
      for (std::size_t pair = 0; pair < pairs; ++pair) {
        Pair both = Pair::read(at(pair));
        both.sort_bitonic();
        both.write(at(pair));
      }
    }
  }

 private:
  /// Leaves the smaller word of each comparison at `low`. With kMirrored, the first word meets the last.
  template <bool kMirrored>
  LOYD_INLINE static void order(std::int32_t* low, std::int32_t* high) {
    const auto turn = [](Pair both) LOYD_INLINE_LAMBDA {
      return kMirrored ? Pair{simd::reverse(both.second), simd::reverse(both.first)} : both;
    };
    const Pair lows = Pair::read(low);
    const Pair highs = turn(Pair::read(high));
    Pair{simd::min(lows.first, highs.first), simd::min(lows.second, highs.second)}.write(low);
    turn({simd::max(lows.first, highs.first), simd::max(lows.second, highs.second)}).write(high);
  }
};

/// Sorts a bucket as words of 32 bits: the top bits of a key, and then its index. Few different keys agree in all those
/// bits, and they are put in order afterwards.
template <class Level>
class BucketSort {
  using Index = std::uint16_t;
  using Flag = std::uint8_t;

 public:
  static void sort(const Value* keys, std::size_t count, Index* __restrict order, Flag* __restrict repeats) {
    assert(count > 0 && count <= kMostInBucket);
    const SortedWords words(keys, count);
    for (std::size_t place = 0; place < count; ++place) order[place] = words.index_at(place);
    Flag any_shared = repeats[0] = 0;
    for (std::size_t place = 1; place < count; ++place)
      any_shared |= repeats[place] = words.share_top_bits(place) ? 1 : 0;
    if (any_shared == 0 || words.shift == 0) return;

    alignas(64) std::array<Value, kMostInBucket> sorted_keys;
    finish(words, keys, count, sorted_keys.data(), order);
    for (std::size_t place = 1; place < count; ++place)
      repeats[place] = sorted_keys[place] == sorted_keys[place - 1] ? 1 : 0;
  }

 private:
  using Merger = Merge<Level, std::int32_t>;
  static_assert(kMostInBucket <= MergeKernels<std::int32_t>::kBlockKeys);
  /// Up to this many keys with the same top bits are sorted by insertion.
  static constexpr std::size_t kMostToInsert = 16;

  LOYD_INLINE static unsigned bits_of(std::uint64_t number) {
    return 64 - static_cast<unsigned>(__builtin_clzll(number | 1));
  }

  LOYD_INLINE static std::pair<Value, Value> range_of(const Value* keys, std::size_t count) {
    using Row = typename Level::template Vec<Value>;
    constexpr std::size_t kLanes = simd::kLanesOf<Row>;
    auto lows = simd::broadcast<Row>(keys[0]);
    Row highs = lows;
    const auto take = [&](Row row) LOYD_INLINE_LAMBDA {
      lows = simd::min(lows, row);
      highs = simd::max(highs, row);
    };
    std::size_t index = 0;
    for (; index + kLanes <= count; index += kLanes) take(simd::load<Row>(keys + index));
    for (; index < count; ++index) take(simd::broadcast<Row>(keys[index]));
    std::pair range(keys[0], keys[0]);
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      range = {std::min(range.first, Value{lows[lane]}), std::max(range.second, Value{highs[lane]})};
    return range;
  }

  struct SortedWords {
    /// The merge sort uses the lowest bit of a word itself.
    static constexpr unsigned kSpareBits = Level::kHasVectors ? 0 : 1;

    LOYD_INLINE SortedWords(const Value* keys, std::size_t count) {
      const auto [least, most] = range_of(keys, count);
      const auto base = static_cast<std::uint64_t>(least);
      const unsigned low_bits = bits_of(count - 1) + kSpareBits;
      const unsigned all_bits = bits_of(static_cast<std::uint64_t>(most) - base) + low_bits;
      const unsigned dropped = all_bits > 32 ? all_bits - 32 : 0;
      for (std::uint32_t index = 0; index < static_cast<std::uint32_t>(count); ++index) {
        const auto top = static_cast<std::uint32_t>((static_cast<std::uint64_t>(keys[index]) - base) >> dropped);
        words[index] = static_cast<std::int32_t>((top << low_bits | index << kSpareBits) ^ 1U << 31);
      }
      shift = dropped;
      low_mask = (1U << low_bits) - 1;
      for (std::size_t index = 0; index < Merger::kStep; ++index)
        words[count + index] = std::numeric_limits<std::int32_t>::max() - int{kSpareBits};
      const std::size_t padded = (count + Merger::kStep - 1) / Merger::kStep * Merger::kStep;
      if constexpr (Level::kHasVectors) {
        BitonicSort<Level>::sort(words.data(), padded);
      } else {
        Merger::sort_block(words.data(), padded, words.data());
      }
    }

    [[nodiscard]] LOYD_INLINE Index index_at(std::size_t place) const {
      return static_cast<Index>((static_cast<std::uint32_t>(words[place]) & low_mask) >> kSpareBits);
    }
    /// Whether a word has the top bits of the one before it.
    [[nodiscard]] LOYD_INLINE bool share_top_bits(std::size_t place) const {
      return static_cast<std::uint32_t>(words[place - 1] ^ words[place]) <= low_mask;
    }

    alignas(64) std::array<std::int32_t, kMostInBucket + Merger::kStep> words;
    std::uint64_t shift;  ///< the low bits of a key that its word lacks
    std::uint32_t low_mask;
  };

  /// Copies the keys in the order of their words, and sorts each run of the same top bits that is not in order.
  /// `positions` are in the order of the words already.
  static void finish(const SortedWords& words, const Value* keys, std::size_t count, Value* __restrict out_keys,
                     Index* __restrict positions) {
    // Vector code, which `opaque` prevents, would gather the keys more slowly.
#pragma GCC unroll 4
    for (std::size_t place = 0; place < count; ++place)
      out_keys[place] = keys[simd::opaque(std::size_t{words.index_at(place)})];
    Value descents = 0;
    for (std::size_t place = 1; place < count; ++place) descents += out_keys[place] < out_keys[place - 1] ? 1 : 0;
    for (std::size_t place = 1; descents > 0 && place < count; ++place) {
      if (out_keys[place] >= out_keys[place - 1]) continue;
      std::size_t first = place;
      while (first > 0 && words.share_top_bits(first)) --first;
      while (place + 1 < count && words.share_top_bits(place + 1)) ++place;
      sort_in_place(out_keys + first, positions + first, place + 1 - first);
      --descents;
    }
  }

  LOYD_INLINE static void sort_in_place(Value* keys, Index* positions, std::size_t count) {
    if (count > kMostToInsert) return sort_copy(keys, positions, count);
    for (std::size_t next = 1; next < count; ++next) {
      const Value key = keys[next];
      const Index position = positions[next];
      std::size_t place = next;
      for (; place > 0 && key < keys[place - 1]; --place) {
        keys[place] = keys[place - 1];
        positions[place] = positions[place - 1];
      }
      keys[place] = key;
      positions[place] = position;
    }
  }

  /// Each round settles 20 bits or more, so this goes three deep at most.
  [[gnu::noinline]] static void sort_copy(Value* keys, Index* positions, std::size_t count) {
    std::array<Value, kMostInBucket> old_keys;
    std::array<Index, kMostInBucket> old_positions;
    std::memcpy(old_keys.data(), keys, count * sizeof(Value));
    std::memcpy(old_positions.data(), positions, count * sizeof(Index));
    const SortedWords words(keys, count);
    for (std::size_t place = 0; place < count; ++place) positions[place] = old_positions[words.index_at(place)];
    finish(words, old_keys.data(), count, keys, positions);
  }
};

/// Compares each row with a vector of rows at a time. Work O(n^2 / lanes).
template <class Level>
RisingPairs count_rising_pairs(const Value* x, const Value* y, std::size_t count) {
  using Row = typename Level::template Vec<Value>;
  Row in_x{};
  Row in_y{};
  Row concordant{};
  Row discordant{};
  for (std::size_t first = 0; first < count; first += simd::kLanesOf<Row>) {
    // Nothing rises from the largest value, so the lanes past the end add no pair.
    auto from_x = simd::broadcast<Row>(std::numeric_limits<Value>::max());
    Row from_y = from_x;
    if (first + simd::kLanesOf<Row> <= count) {
      from_x = simd::load<Row>(x + first);
      from_y = simd::load<Row>(y + first);
    }
    for (std::size_t row = first; first + simd::kLanesOf<Row> > count && row < count; ++row) {
      const auto is_lane = simd::lane_numbers<Row>() == static_cast<Value>(row - first);
      from_x = is_lane ? simd::broadcast<Row>(x[row]) : from_x;
      from_y = is_lane ? simd::broadcast<Row>(y[row]) : from_y;
    }
    for (std::size_t row = 0; row < count; ++row) {
      const Row x_rises = from_x < x[row];
      const Row y_rises = from_y < y[row];
      in_x -= x_rises;
      in_y -= y_rises;
      concordant -= x_rises & y_rises;
      discordant -= x_rises & (from_y > y[row]);
    }
  }
  const auto total = [](Row lanes) LOYD_INLINE_LAMBDA { return static_cast<std::uint64_t>(simd::sum_of_lanes(lanes)); };
  return {total(in_x), total(in_y), total(concordant), total(discordant)};
}

/// The bits of a float, less the sign, rise with its magnitude.
template <class Level, class Real, class Key>
bool write_keys(const Real* numbers, std::size_t count, Key* __restrict out) {
  using Bits = std::make_signed_t<Key>;
  constexpr auto kInfinity = __builtin_bit_cast(Bits, std::numeric_limits<Real>::infinity());
  constexpr Key kZero = std::is_signed_v<Key> ? 0 : Key{1} << (8 * sizeof(Key) - 1);
  Bits largest = 0;
  for (std::size_t index = 0; index < count; ++index) {
    const auto bits = simd::as<Bits>(numbers[index]);
    const Bits magnitude = bits & std::numeric_limits<Bits>::max();
    largest = magnitude > largest ? magnitude : largest;
    out[index] = static_cast<Key>(bits < 0 ? -magnitude : magnitude) ^ kZero;
  }
  return largest > kInfinity;
}

}  // namespace loyd::kernels
