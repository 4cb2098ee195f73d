// The last eight bits of the partition count with AVX2, where splits are dear: no value moves any more.
//
// Each half of a register takes a group of sixteen values. It compares them with each other, and looks them up in the
// set of all earlier groups. That set is a square of bits, with a row for the high nibble and a column for the low one;
// a register holds its left half and then its right half.
//
//     row            0     1     2
//     set         0110  0001  1010     here with four columns
//     from row on    5     3     2     larger than row 1, column 3: these 3, less the 1 in the row up to that column
#pragma once

#include <array>

#include "simd/avx2_bytes.hpp"
#include "simd/vector.hpp"

namespace loyd::simd {

class Avx2Leaf {
 public:
  static constexpr unsigned kBits = 8;

  /// Counts the low bytes of the values, whose number is a multiple of 32.
  LOYD_INLINE static LeafCount count(const std::int16_t* values, std::size_t count) {
    // Times four, a value is an index that one x86 address can scale to its singleton.
    alignas(32) std::array<std::uint16_t, kMostValues> indices;
    alignas(32) std::array<std::uint8_t, kMostValues> bytes;
    Bytes32 within_groups{};
#pragma GCC unroll 1
    for (std::size_t first = 0; first < count; first += 2 * kGroup) {
      const auto first_group = low_bytes(values + first);
      const auto second_group = low_bytes(values + first + kGroup);
      store(&indices[first], first_group * 4);
      store(&indices[first + kGroup], second_group * 4);
      const __m256i packed = _mm256_packus_epi16(as<__m256i>(first_group), as<__m256i>(second_group));
      const auto groups = as<Bytes32>(_mm256_permute4x64_epi64(packed, 0b11'01'10'00));
      store(&bytes[first], groups);
      within_groups -= as<Bytes32>(descents_in_groups(as<Keys>(groups ^ 128)));
    }

    __m256i seen = _mm256_setzero_si256();
    Vector<std::uint64_t, 32> with_earlier_groups{};
#pragma GCC unroll 1
    for (std::size_t first = 0; first < count; first += 2 * kGroup) {
      const __m256i before_first = seen;
      const __m256i before_second = with_group(before_first, &indices[first]);
      seen = with_group(before_second, &indices[first + kGroup]);
      const auto left = as<Bytes32>(_mm256_permute2x128_si256(before_first, before_second, 0x20));
      const auto right = as<Bytes32>(_mm256_permute2x128_si256(before_first, before_second, 0x31));
      with_earlier_groups += sums_of_eight(larger_in_set(load<Bytes32>(&bytes[first]), left, right));
    }
    return {static_cast<std::uint32_t>(sum_of_lanes(with_earlier_groups + sums_of_eight(within_groups))),
            sum_of_bytes(count_bits_in_bytes(as<Bytes32>(seen))) == count};
  }

 private:
  using Keys = Vector<std::int8_t, 32>;
  static constexpr std::size_t kMostValues = 1U << kBits;
  static constexpr std::size_t kGroup = 16;

  /// For each value, the set of just that one.
  alignas(64) static constexpr auto kSingletons = [] {
    std::array<std::array<std::uint8_t, 32>, kMostValues> sets{};
    for (std::size_t value = 0; value < sets.size(); ++value)
      sets[value][value / 16 + (value & 8) * 2] = static_cast<std::uint8_t>(1U << value % 8);
    return sets;
  }();

  LOYD_INLINE static Vector<std::uint16_t, 32> low_bytes(const std::int16_t* values) {
    return load<Vector<std::uint16_t, 32>>(values) & 255;
  }

  LOYD_INLINE static __m256i with_group(__m256i set, const std::uint16_t* indices) {
    const auto singleton = [](std::size_t index) LOYD_INLINE_LAMBDA {
      return load<__m256i>(reinterpret_cast<const char*>(&kSingletons) + 8 * index);
    };
#pragma GCC unroll 8
    for (std::size_t first = 0; first < kGroup; first += 2) {
      // Loads are the limit here, so one serves two indices.
      const auto two = load<std::uint32_t>(indices + first);
      set |= singleton(two & 0xFFFF) | singleton(two >> 16);
    }
    return set;
  }

  /// For each value, the larger ones in the set of its group, which comes as its left and right columns.
  LOYD_INLINE static Bytes32 larger_in_set(Bytes32 values, Bytes32 left, Bytes32 right) {
    auto from_row_on = as<__m256i>(count_bits_in_bytes(left) + count_bits_in_bytes(right));
    from_row_on = _mm256_add_epi8(from_row_on, _mm256_srli_si256(from_row_on, 1));
    from_row_on = _mm256_add_epi8(from_row_on, _mm256_srli_si256(from_row_on, 2));
    from_row_on = _mm256_add_epi8(from_row_on, _mm256_srli_si256(from_row_on, 4));
    from_row_on = _mm256_add_epi8(from_row_on, _mm256_srli_si256(from_row_on, 8));

    const __m256i left_up_to =
        _mm256_broadcastsi128_si256(_mm_set_epi64x(-1, static_cast<std::int64_t>(0xFF7F3F1F0F070301)));
    const __m256i right_up_to = _mm256_slli_si256(left_up_to, 8);
    const Bytes32 rows = values >> 4;
    const Bytes32 columns = values & 15;
    return look_up(as<Bytes32>(from_row_on), rows) -
           count_bits_in_bytes(look_up(left, rows) & look_up(as<Bytes32>(left_up_to), columns)) -
           count_bits_in_bytes(look_up(right, rows) & look_up(as<Bytes32>(right_up_to), columns));
  }

  /// Lanes that add up to minus the inversions within the groups, of keys that all differ. A key meets the one kTurn
  /// lanes on; where that wraps around to an earlier one, the comparison has the opposite meaning.
  template <std::int8_t kTurn = 1>
  LOYD_INLINE static Keys descents_in_groups(Keys keys) {
    const Keys is_larger = keys > as<Keys>(_mm256_alignr_epi8(as<__m256i>(keys), as<__m256i>(keys), kTurn));
    const Keys wraps = (lane_numbers<Keys>() & 15) + kTurn > 15;
    if constexpr (kTurn == kGroup / 2) {
      return is_larger & ~wraps;  // Half a turn meets each pair twice.
    } else {
      return (is_larger ^ wraps) + descents_in_groups<kTurn + 1>(keys);
    }
  }
};

}  // namespace loyd::simd
