// The operations of the AVX2 level. This file also documents those that every vector level has.
#pragma once

#include "simd/avx2_leaf.hpp"
#include "simd/split_tables.hpp"
#include "simd/vector.hpp"
#include "simd/x86_intrinsics.hpp"

namespace loyd::simd {

struct Avx2 {
  static constexpr bool kHasVectors = true;

  template <class Lane>
  using Vec = Vector<Lane, 32>;

  /// A word with one bit for each value below `bound`, at places that only `order` knows. Adds 1 to their lanes of
  /// `lows_by_lane`.
  template <class Values>
  LOYD_INLINE static std::uint32_t find_lows(Values values, Values bound, Values& lows_by_lane) {
    const Values is_low = values < bound;
    lows_by_lane -= is_low;
    if constexpr (kLanesOf<Values> == 8) return static_cast<std::uint32_t>(_mm256_movemask_ps(as<__m256>(is_low)));
    // Each half of the word is then four times a mask of eight lanes, which one address scales to a table's entry.
    const __m128i spread = _mm_setr_epi8(-1, -1, 0, 2, 4, 6, 8, 10, 12, 14, -1, -1, -1, -1, -1, -1);
    return static_cast<std::uint32_t>(
        _mm256_movemask_epi8(_mm256_shuffle_epi8(as<__m256i>(is_low), _mm256_broadcastsi128_si256(spread))));
  }

  /// The lows, in order, and then the other values, reversed.
  LOYD_INLINE static Vec<std::int32_t> order(Vec<std::int32_t> values, std::uint32_t lows) {
    const __m256i sources = _mm256_cvtepu8_epi32(_mm_loadu_si64(&kSplit.eight_ints[lows]));
    return as<Vec<std::int32_t>>(_mm256_permutevar8x32_epi32(as<__m256i>(values), sources));
  }

  /// A shuffle cannot leave its half of the register. So the second half is ordered and then turned, until each value
  /// is in its last lane, or opposite that.
  ///
  ///     values    a B C D | E f G h
  ///     turned    a D C B | E f h G    by one lane, as the first half has one low
  ///     result    a f h G | E D C B
  LOYD_INLINE static Vec<std::int16_t> order(Vec<std::int16_t> values, std::uint32_t lows) {
    const auto pattern_in = [](const auto& table, std::size_t four_times_mask) {
      return load<__m256i>(reinterpret_cast<const char*>(&table) + four_times_mask * (sizeof(__m256i) / 4));
    };
    const __m256i second_ordered = _mm256_shuffle_epi8(as<__m256i>(values), pattern_in(kSplit.second_half, lows >> 16));
    const __m256i pattern = pattern_in(kSplit.first_half, lows & 0xFFFF);
    const __m256i turned = _mm256_shuffle_epi8(second_ordered, pattern);
    const __m256i opposite = _mm256_permute2x128_si256(turned, turned, 1);
    static_assert(2 * SplitTables::kOpposite == 0x80, "the blend reads the top bit of each byte");
    return as<Vec<std::int16_t>>(_mm256_blendv_epi8(turned, opposite, _mm256_add_epi8(pattern, pattern)));
  }

  /// Finishes a partition count. A level with no such class has the operations that kernels/leaves.hpp uses instead.
  using Leaf = Avx2Leaf;

  /// The true lanes of a comparison.
  template <class Mask>
  LOYD_INLINE static std::size_t count_true(Mask mask) {
    const int bits = kLanesOf<Mask> == 8 ? _mm256_movemask_ps(as<__m256>(mask)) : _mm256_movemask_pd(as<__m256d>(mask));
    return static_cast<std::size_t>(__builtin_popcount(static_cast<unsigned>(bits)));
  }

  /// The lanes of signed keys in which `first` is smaller.
  template <class Keys>
  LOYD_INLINE static std::size_t count_less(Keys first, Keys second) {
    return count_true(first < second);
  }

  /// The width of the vectors that hold one short case in each lane.
  static constexpr std::size_t kLaneBytes = 32;

  /// Fills such a vector with the 16 bytes at `address(0)`, `address(1)` and so on.
  template <class Address>
  LOYD_INLINE static __m256i load_lane_pieces(Address address) {
    return _mm256_set_m128i(load<__m128i>(address(1)), load<__m128i>(address(0)));
  }

  /// Each lane's entry of the table; 0 for an index of 128 or more, and anything for another that is past it.
  LOYD_INLINE static Bytes32 look_up_lanes(BytePattern table, Bytes32 indices) {
    return look_up(as<Bytes32>(in_both_halves(&table)), indices);
  }

  /// Whether a comparison of such vectors holds in any lane.
  LOYD_INLINE static bool any_lane(Vector<std::int8_t, 32> mask) {
    return _mm256_movemask_epi8(as<__m256i>(mask)) != 0;
  }
};

}  // namespace loyd::simd
