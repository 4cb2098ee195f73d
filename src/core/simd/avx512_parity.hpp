// The last ten bits of the partition count with AVX-512, if only the parity is needed. kernels/parity.hpp explains own
// and lower pairs.
//
// Each 64-bit lane takes a group of eight values at a time. The bits of a value name a square (3), a row in it (3) and
// a place in that row (4), so the own pairs of a group are 8 × 8 bits for each square. That is the product of two
// matrices of bits, one for the rows of the values and one for their places, and GFNI multiplies those in one step.
#pragma once

#include <array>

#include "simd/vector.hpp"
#include "simd/x86_intrinsics.hpp"

namespace loyd::simd {

class Avx512ParityLeaf {
 public:
  static constexpr unsigned kBits = 10;

  /// Takes the low ten bits of the values, whose number is a multiple of 32.
  ///
  /// A lane's groups count as if they all came before those of the next lane. To swap two groups is an even
  /// permutation.
  template <std::size_t kSquares = 2>
  LOYD_INLINE static LeafCount count(const std::int16_t* values, std::size_t size) {
    if constexpr (kSquares < 8) {
      if (size > kSquares * kSquareValues) return count<kSquares + 1>(values, size);
    }
    std::array<Sets, kSquares> pairs{};  // within the rows of each square
    Sets rows{};                         // between the rows
    Words odd{};
    for (std::size_t first = 0; first < size; first += 64) {
      const auto left = load<Values>(values + first);
      // Places past the last value get their own number, which adds no inversion.
      const Values right = first + 32 < size ? load<Values>(values + first + 32)
                                             : lane_numbers<Values>() + static_cast<std::int16_t>(first + 32);
      odd ^= as<Words>(descents_in_eights(left) ^ descents_in_eights(right)) & 0x0001'0001'0001'0001;
      const Bytes low = low_bytes(left, right);
      const Bytes high = low_bytes(left >> 4, right >> 4);
      const Words own_pair = members(low, [](unsigned bits) { return 1U << (bits % 16 / 2); });
      const Words lower_pairs = members(low, [](unsigned bits) { return (1U << ((bits % 16 + 1) / 2)) - 1; });
      const Words row = members(high, [](unsigned bits) { return 1U << (bits % 8); });
      const Words square = members(high, [](unsigned bits) { return 1U << (bits / 8); });
      const Words lower_squares = members(high, [](unsigned bits) { return (1U << (bits / 8)) - 1; });

      const Words own_rows = product(square, row);
      const Words lower_rows = affine(own_rows, broadcast<Words>(kBitsBelow)) ^ affine(lower_squares, ~Words{});
      rows.add({own_rows, lower_rows}, odd);
#pragma GCC unroll 8
      for (std::size_t index = 0; index < kSquares; ++index) {
        const Words row_in_square = row & spread_byte(square, index);
        pairs[index].add({product(row_in_square, own_pair), product(row_in_square, lower_pairs)}, odd);
      }
    }

    rows.join_lanes(odd);
    Words faults{};
#pragma GCC unroll 8
    for (std::size_t index = 0; index < kSquares; ++index) {
      // In a full row, each pair is twice the own one, and an odd number of times a lower one.
      const std::size_t first = index * kSquareValues;
      const std::uint64_t full_rows = size > first + 64 ? ~std::uint64_t{0} : size > first ? 0xFFFF'FFFF : 0;
      const Sets all = pairs[index].join_lanes(odd);
      faults |= all.own | (all.lower ^ full_rows);
    }
    return {count_bits(xor_of_lanes(odd)), faults[7] == 0};
  }

 private:
  using Bytes = Vector<std::uint8_t, 64>;
  using Values = Vector<std::int16_t, 64>;
  using Words = Vector<std::uint64_t, 64>;
  static constexpr std::size_t kSquareValues = 128;
  static constexpr std::uint64_t kOneBitEach = 0x8040'2010'0804'0201;
  static constexpr std::uint64_t kBitsBelow = 0x0001'0307'0F1F'3F7F;

  /// The exclusive or of the sets of each lane's values.
  struct Sets {
    Words own;
    Words lower;

    LOYD_INLINE void add(const Sets& later, Words& odd) {
      odd ^= lower & later.own;
      own ^= later.own;
      lower ^= later.lower;
    }

    /// Adds the inversions between the lanes. The last lane of the result has the sets of all.
    LOYD_INLINE Sets join_lanes(Words& odd) const {  // NOLINT(modernize-use-nodiscard)
      const Sets so_far{running_xor(own), running_xor(lower)};
      odd ^= (so_far.lower ^ lower) & own;
      return so_far;
    }
  };

  template <int kLanes = 1>
  LOYD_INLINE static Words running_xor(Words words) {
    words ^= as<Words>(_mm512_alignr_epi64(as<__m512i>(words), _mm512_setzero_si512(), 8 - kLanes));
    if constexpr (kLanes < 4) words = running_xor<2 * kLanes>(words);
    return words;
  }

  LOYD_INLINE static Bytes low_bytes(Values left, Values right) {
    return shuffle(as<Bytes>(left), as<Bytes>(right), [](std::size_t lane) { return 2 * lane; });
  }

  LOYD_INLINE static Words affine(Words rows, Words columns) {
    return as<Words>(_mm512_gf2p8affine_epi64_epi8(as<__m512i>(rows), as<__m512i>(columns), 0));
  }

  /// 0, except in the Bochs emulator, which tests this level and inverts every result of `affine`. Two such cancel.
  LOYD_INLINE static Words bias() { return affine(Words{}, Words{}); }

  /// Bit i of byte j of a lane is the parity of what byte j of `rows` has in common with byte 7 - i of `columns`.
  LOYD_INLINE static Words product(Words rows, Words columns) { return affine(rows, columns) ^ bias(); }

  /// Byte j of a lane gets a bit for each value of the group for which `set_of(its low six bits)` has bit j.
  template <class SetOf>
  LOYD_INLINE static Words members(Bytes values, SetOf /*set_of*/) {
    static constexpr auto kSets = [] {
      std::array<std::uint8_t, 64> sets{};
      for (unsigned bits = 0; bits < sets.size(); ++bits) sets[bits] = static_cast<std::uint8_t>(SetOf{}(bits));
      return sets;
    }();
    const auto sets = as<__m512i>(load<Words>(&kSets) ^ bias());
    return affine(broadcast<Words>(kOneBitEach), as<Words>(_mm512_permutexvar_epi8(as<__m512i>(values), sets)));
  }

  /// Fills each lane with one of its bytes.
  LOYD_INLINE static Words spread_byte(Words words, std::size_t byte) {
    return as<Words>(_mm512_shuffle_epi8(as<__m512i>(words),
                                         as<__m512i>((lane_numbers<Bytes>() & 8) + static_cast<std::uint8_t>(byte))));
  }
};

}  // namespace loyd::simd
