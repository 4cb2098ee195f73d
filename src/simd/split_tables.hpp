// The shuffles of a stable split, for the levels that have no compress instruction.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "simd/types.hpp"

namespace loyd::simd {

/// For each mask of high lanes, the shuffle that puts the lows first, in order, and then the highs, reversed.
/// One object holds all tables so that one register reaches them: a split has none to spare.
struct alignas(64) SplitTables {
  using WidePattern = std::array<std::uint8_t, 32>;

  std::array<std::array<std::uint32_t, 8>, 256> eight_ints;  ///< by lane numbers; the others go by byte numbers
  /// Takes eight shorts to both ends of sixteen lanes, and leaves zeros between.
  std::array<WidePattern, 256> outer_shorts;
  /// Each pattern for eight shorts has eight zero lanes on both sides, so that it can be read at any lane.
  std::array<WidePattern, 257> inner_shorts;
  std::array<BytePattern, 256> eight_shorts;
  std::array<BytePattern, 16> four_ints;
  /// For each of a step's four groups of eight lanes and each mask, the sum of the lows' positions in the step.
  std::array<std::array<std::uint32_t, 256>, 4> position_sums;
};

extern const SplitTables kSplit;

/// Eight bits of a step's mask, times four: that lets one x86 address scale them to the entries of any table.
class LaneMask {
 public:
  LOYD_INLINE LaneMask(std::uint32_t highs, int first_bit) : scaled_(std::rotr(highs, first_bit - 2) & 0x3FC) {}

  [[nodiscard]] LOYD_INLINE std::size_t count() const { return static_cast<std::size_t>(std::popcount(scaled_)); }

  template <class Entry, std::size_t kEntries>
  [[nodiscard]] LOYD_INLINE const Entry* in(const std::array<Entry, kEntries>& table) const {
    return reinterpret_cast<const Entry*>(reinterpret_cast<const char*>(&table) + scaled_ * (sizeof(Entry) / 4));
  }

 private:
  std::size_t scaled_;
};

}  // namespace loyd::simd
