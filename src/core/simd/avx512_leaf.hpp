// The last nine bits of the partition count with AVX-512. Only the low byte of a value is kept, so that a split moves
// 64 at a time. Three splits leave eight parts of 64 values, and each is then counted in one 64-bit lane.
#pragma once

#include <array>

#include "simd/avx2_leaf.hpp"
#include "simd/vector.hpp"
#include "simd/x86_intrinsics.hpp"

namespace loyd::simd {

class Avx512Leaf {
 public:
  static constexpr unsigned kBits = 9;

  /// Counts the low nine bits of the values, whose number is a multiple of 32. If they are 256 or fewer, their ninth
  /// bit is 0.
  LOYD_INLINE static LeafCount count(const std::int16_t* values, std::size_t count) {
    if (count <= 1U << Avx2Leaf::kBits) return Avx2Leaf::count(values, count);  // Half the lanes would idle.
    Avx512Leaf leaf;
    Rows rows;
    Masks is_high;
#pragma GCC unroll 8
    for (std::size_t row = 0; row < kRows; ++row) {
      const auto first = as<Bytes>(load_padded(values, count, 64 * row));
      const auto second = as<Bytes>(load_padded(values, count, 64 * row + 32));
      rows[row] = shuffle(first, second, [](std::size_t lane) { return 2 * lane; });
      is_high[row] = has_bit(shuffle(first, second, [](std::size_t lane) { return 2 * lane + 1; }), 0);
    }
#pragma GCC unroll 3
    for (unsigned bit = 8; bit >= 6; --bit) {
#pragma GCC unroll 8
      for (std::size_t row = 0; row < kRows; ++row) is_high[row] = bit == 8 ? is_high[row] : has_bit(rows[row], bit);
      leaf.split(rows, is_high, std::size_t{2} << (bit - 6));
    }
    return leaf.finish(rows);
  }

 private:
  using Bytes = Vector<std::uint8_t, 64>;
  using Words = Vector<std::uint64_t, 64>;
  static constexpr std::size_t kRows = 8;
  using Rows = std::array<Bytes, kRows>;
  using Masks = std::array<__mmask64, kRows>;

  /// Places past the last value get their own number, which adds no inversion.
  LOYD_INLINE static __m512i load_padded(const std::int16_t* values, std::size_t count, std::size_t first) {
    const auto padding = lane_numbers<Vector<std::uint16_t, 64>>() + static_cast<std::uint16_t>(first);
    return first < count ? load<__m512i>(values + first) : as<__m512i>(padding);
  }

  LOYD_INLINE static __mmask64 has_bit(Bytes bytes, unsigned bit) {
    return _mm512_test_epi8_mask(as<__m512i>(bytes), _mm512_set1_epi8(static_cast<char>(1U << bit)));
  }

  /// Splits each part of `part_rows` rows stably. The lows of all parts become the first four rows.
  ///
  /// A high crosses the lows after it. Those are all the values after it in its part, less the highs among them.
  LOYD_INLINE void split(Rows& rows, const Masks& is_high, std::size_t part_rows) {
    // Each has room for all values, as bad input may send them all one way.
    alignas(64) std::array<std::uint8_t, sizeof(Rows)> low_bytes;
    alignas(64) std::array<std::uint8_t, sizeof(Rows)> high_bytes;
    std::size_t highs = 0;
#pragma GCC unroll 8
    for (std::size_t row = 0; row < kRows; ++row) {
      const auto all = as<__m512i>(rows[row]);
      // Each compress merges into its own source, for the reason that `Avx512::order` gives.
      store(&low_bytes[64 * row - highs], _mm512_mask_compress_epi8(all, _knot_mask64(is_high[row]), all));
      store(&high_bytes[highs], _mm512_mask_compress_epi8(all, is_high[row], all));
      highs_by_lane_ = _mm512_mask_add_epi8(highs_by_lane_, is_high[row], highs_by_lane_, _mm512_set1_epi8(1));
      const std::size_t in_row = count_bits(is_high[row]);
      highs += in_row;
      crossings_ += in_row * 64 * (part_rows - 1 - row % part_rows);
      if ((row + 1) % part_rows == 0) faults_ |= highs ^ 32 * (row + 1);
    }
    const std::size_t half = 32 * part_rows;
    crossings_ -= kRows / part_rows * (half * (half - 1) / 2);
#pragma GCC unroll 4
    for (std::size_t row = 0; row < kRows / 2; ++row) {
      rows[row] = load<Bytes>(&low_bytes[64 * row]);
      rows[row + kRows / 2] = load<Bytes>(&high_bytes[64 * row]);
    }
  }

  /// Transposes the rows, and does in each lane what `count_in_word` does.
  [[nodiscard]] LOYD_INLINE LeafCount finish(const Rows& rows) const {
    std::array<Words, kRows> columns;
#pragma GCC unroll 8
    for (std::size_t row = 0; row < kRows; ++row) columns[row] = as<Words>(rows[row] & 63);
    transpose(columns);

    const auto lanes_after = as<__m512i>(63 - lane_numbers<Bytes>());
    auto inversions = as<Words>(_mm512_maddubs_epi16(highs_by_lane_, lanes_after));
    inversions = as<Words>(widen_sum(as<Vector<std::uint16_t, 64>>(inversions)));
    Words seen{};
#pragma GCC unroll 8
    for (const Words column : columns) {
#pragma GCC unroll 8
      for (unsigned byte = 0; byte < 8; ++byte) {
        // Bytes 0 and 8 of each 16 take the chosen one of their lane, and the others become 0.
        const Words choice = (lane_numbers<Words>() & 1) * 8 + byte + 0x8080'8080'8080'8000;
        const auto value = as<Words>(_mm512_shuffle_epi8(as<__m512i>(column), as<__m512i>(choice)));
        inversions = opaque(inversions + as<Words>(_mm512_popcnt_epi64(as<__m512i>(seen >> value))));
        seen |= broadcast<Words>(1) << value;
      }
    }
    const bool are_all_seen = _mm512_cmpneq_epi64_mask(as<__m512i>(seen), _mm512_set1_epi64(-1)) == 0;
    return {static_cast<std::uint32_t>(crossings_ + sum_of_lanes(as<Vector<std::uint32_t, 64>>(inversions))),
            faults_ == 0 && are_all_seen};
  }

  template <std::size_t kDistance = kRows / 2>
  LOYD_INLINE static void transpose(std::array<Words, kRows>& rows) {
#pragma GCC unroll 8
    for (std::size_t row = 0; row < kRows; ++row) {
      if ((row & kDistance) == 0) regroup<kDistance>(rows[row], rows[row + kDistance]);
    }
    if constexpr (kDistance > 1) transpose<kDistance / 2>(rows);
  }

  __m512i highs_by_lane_{};
  std::size_t crossings_ = 0;  ///< but for the values after each high in its own row
  std::size_t faults_ = 0;     ///< not 0 if a split was uneven
};

}  // namespace loyd::simd
