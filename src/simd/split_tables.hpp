// The shuffles of a stable split, for the levels that have no compress instruction.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "simd/types.hpp"

namespace loyd::simd {

/// For each mask of low lanes, the shuffle that puts the lows first, in order, and then the highs, reversed.
/// One object holds all tables so that one register reaches them: a split has none to spare.
struct alignas(64) SplitTables {
  std::array<BytePattern, 256> eight_lanes;   ///< by lane numbers
  std::array<BytePattern, 256> eight_shorts;  ///< by byte numbers, as are the rest
  std::array<BytePattern, 16> four_ints;
  /// Entry k moves eight shorts to lane k of sixteen, and marks the other bytes with their top bit.
  std::array<std::array<std::uint8_t, 32>, 9> nesting;
  /// For each of a step's four groups of eight lanes and each mask, the sum of the set lanes' positions in the step.
  std::array<std::array<std::uint64_t, 256>, 4> position_sums;
};

extern const SplitTables kSplit;

/// Eight bits of a step's mask, doubled: that lets one x86 address scale them to the entries of either table.
class LaneMask {
 public:
  LOYD_INLINE LaneMask(std::uint32_t lows, int first_bit) : doubled_(std::rotr(lows, first_bit - 1) & 0x1FE) {}

  [[nodiscard]] LOYD_INLINE std::size_t count() const { return static_cast<std::size_t>(std::popcount(doubled_)); }

  template <class Entry, std::size_t kEntries>
  [[nodiscard]] LOYD_INLINE const Entry* in(const std::array<Entry, kEntries>& table) const {
    return reinterpret_cast<const Entry*>(reinterpret_cast<const char*>(&table) + doubled_ * (sizeof(Entry) / 2));
  }

 private:
  std::size_t doubled_;
};

}  // namespace loyd::simd
