// The parity of the inversions alone, which also shows whether the values are a permutation.
//
// Values are taken in pairs: 0 and 1, 2 and 3, and so on. A value has two sets of pairs: its own pair, and the pairs
// that start below it. One value is larger than another just if its lower pairs include the other's own pair.
//
//     value          0    1    2    3    4
//     own pair      100  100  010  010  001
//     lower pairs   000  100  100  110  110
//
// Modulo 2 that test is linear, so the exclusive or of the lower pairs of all earlier values answers it for them all at
// once. The two sets of different values are linearly independent, so their exclusive or also tells which values came
// an odd number of times. If each of n values did in n places, each came once. This is the encoding of Jordan and
// Wigner, "Über das Paulische Äquivalenzverbot" (1928).
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "kernels/kernels.hpp"
#include "kernels/leaves.hpp"
#include "simd/vector.hpp"

namespace loyd::kernels {

/// For each value, a word for each 32 pairs: its own pair in the low half, and its lower pairs in the high half.
template <std::size_t kValues>
alignas(64) inline constexpr auto kPairSets = [] {
  std::array<std::array<std::uint64_t, kValues / 64>, kValues> sets{};
  for (std::size_t value = 0; value < kValues; ++value) {
    sets[value][value / 64] = std::uint64_t{1} << (value / 2 % 32);
    for (std::size_t word = 0; word <= value / 64; ++word) {
      const std::size_t lower = std::min<std::size_t>((value + 1) / 2 - 32 * word, 32);
      sets[value][word] |= ((std::uint64_t{1} << lower) - 1) << 32;
    }
  }
  return sets;
}();

/// Stands in for kernels/leaves.hpp where only the lowest bit of a count is needed. Values are compared with each other
/// in groups of eight, and each group with all earlier ones by its sets of pairs. That takes one vector load a value.
template <class Level>
class ParityLeaves {
  using Words = typename Level::template Vec<std::uint64_t>;
  using Values = typename Level::template Vec<NarrowTile>;
  static constexpr std::size_t kValues = 8 * sizeof(Words);
  static constexpr std::size_t kGroup = 8;

 public:
  static constexpr auto kBits = static_cast<unsigned>(std::countr_zero(kValues));

  LOYD_INLINE static void add_up(const NarrowTile* values, std::size_t count, Tally& tally) {
    Values within_groups{};
    Words between_groups{};
    Words faults{};
    for (std::size_t first = 0; first < count; first += kValues) {
      const std::size_t size = std::min(kValues, count - first);
      const Words seen = add_leaf(values + first, size, within_groups, between_groups);
      // In an even number of values from 0 on, each pair is twice the own one, and an odd number of times a lower one.
      faults |= seen ^ (simd::load<Words>(&kPairSets<kValues>[size - 1]) & ~std::uint64_t{0xFFFF'FFFF});
    }
    // The leaves have an even number of pairs of values, so it does not matter which of them run backward.
    const Words odd = between_groups ^ simd::as<Words>(within_groups & 1);
    tally.inversions += simd::count_bits(simd::xor_of_lanes(odd));
    tally.is_permutation &= Level::count_true(faults != 0) == 0;
  }

 private:
  /// Returns the exclusive or of the values' sets.
  LOYD_INLINE static Words add_leaf(const NarrowTile* values, std::size_t count, Values& within_groups,
                                    Words& between_groups) {
    constexpr std::size_t kLanes = simd::kLanesOf<Values>;
    alignas(Values) std::array<std::uint16_t, kValues> offsets;
    for (std::size_t first = 0; first < count; first += kLanes) {
      const auto keys = simd::load<Values>(values + first);
      within_groups ^= simd::descents_in_eights(keys);
      simd::store(&offsets[first], (keys & (kValues - 1)) * NarrowTile{sizeof(Words)});
    }
    Words seen{};
    for (std::size_t first = 0; first < count; first += 4 * kGroup) {
#pragma GCC unroll 4
      for (std::size_t lane = 0; lane < 4 * kGroup; lane += kGroup) {
        const Words group = simd::opaque(sets_of_group(&offsets[first + lane]));
        between_groups ^= seen >> 32 & group;
        seen ^= group;
      }
    }
    return seen;
  }

  LOYD_INLINE static Words sets_of_group(const std::uint16_t* offsets) {
    const auto* table = reinterpret_cast<const char*>(&kPairSets<kValues>);
    Words sets{};
#pragma GCC unroll 2
    for (std::size_t lane = 0; lane < kGroup; lane += 4) {
      // Loads are the limit here, so one serves four offsets.
      const std::uint64_t four = simd::opaque(simd::load<std::uint64_t>(offsets + lane));
      sets ^= simd::load<Words>(table + (four & 0xFFFF)) ^
              simd::load<Words>(table + (static_cast<std::uint32_t>(four) >> 16));
      sets ^= simd::load<Words>(table + (four >> 32 & 0xFFFF)) ^ simd::load<Words>(table + (four >> 48));
    }
    return sets;
  }
};

template <class Level>
  requires requires { typename Level::ParityLeaf; }
class ParityLeaves<Level> : public LeavesOf<typename Level::ParityLeaf> {};

/// The parities of boards that lie one in each lane, with tile i of each in `tiles[i]`. A byte holds the sets for seven
/// pairs, and a byte shuffle looks them up, so each 14 values take a pass. Work O(n^2 / (14 lanes)).
template <class Level, class Column>
class LaneParities {
 public:
  /// `count` is even, and no tile is above 127.
  LOYD_INLINE LaneParities(const Column* tiles, std::size_t count) {
    for (std::size_t least = 0; least < count; least += kValues)
      add_pass(tiles, count, static_cast<std::uint8_t>(least));
  }

  /// The parity of each board, as 0 or 1.
  [[nodiscard]] LOYD_INLINE Column parities() const {
    return Level::look_up_lanes({0, 1, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 1, 1, 0}, (odd_ ^ odd_ >> 4) & 15);
  }
  /// A lane is not 0 if its board lacks a tile.
  [[nodiscard]] LOYD_INLINE Column faults() const { return faults_; }

 private:
  using Signed = simd::Vector<std::int8_t, sizeof(Column)>;
  static constexpr std::int8_t kValues = 14;
  static constexpr simd::BytePattern kOwnPair = {1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 32, 64, 64, 0};
  static constexpr simd::BytePattern kLowerPairs = {0, 1, 1, 3, 3, 7, 7, 15, 15, 31, 31, 63, 63, 127, 127};

  LOYD_INLINE void add_pass(const Column* tiles, std::size_t count, std::uint8_t least) {
    // A tile below the pass gets a negative index, and so empty sets.
    const auto index_of = [least](Column tile) {
      return simd::as<Column>(simd::min(simd::as<Signed>(tile - least), simd::broadcast<Signed>(kValues)));
    };
    Column own{};
    Column lower{};
#pragma GCC unroll 2
    for (std::size_t cell = 0; cell < count; cell += 2) {
      const Column first = index_of(tiles[cell]);
      const Column second = index_of(tiles[cell + 1]);
      const Column first_own = Level::look_up_lanes(kOwnPair, first);
      const Column second_own = Level::look_up_lanes(kOwnPair, second);
      const Column between = lower ^ Level::look_up_lanes(kLowerPairs, first);
      odd_ ^= simd::opaque((lower & first_own) ^ (between & second_own));
      lower = between ^ Level::look_up_lanes(kLowerPairs, second);
      own ^= first_own ^ second_own;
    }
    const auto largest = simd::broadcast<Column>(static_cast<std::uint8_t>(count - 1));
    faults_ |= own | (lower ^ Level::look_up_lanes(kLowerPairs, index_of(largest)));
  }

  Column odd_{};
  Column faults_{};
};

}  // namespace loyd::kernels
