// The shuffles of a stable split, for the levels that have no compress instruction.
#pragma once

#include <array>
#include <cstdint>

#include "simd/vector.hpp"

namespace loyd::simd {

/// For each mask of low lanes, the shuffles that put the lows first, in order, and then the highs, reversed.
/// One object holds all tables so that one register reaches them: a split has none to spare.
struct alignas(64) SplitTables {
  using WidePattern = std::array<std::uint8_t, 32>;
  /// In `first_half`, marks the bytes that then change places with those of the other half.
  static constexpr std::uint8_t kOpposite = 0x40;

  /// Of sixteen shorts, orders the second eight and leaves the first.
  std::array<WidePattern, 256> second_half;
  /// Orders the first eight, and turns the second upward by the number of their lows.
  std::array<WidePattern, 256> first_half;
  std::array<std::array<std::uint8_t, 8>, 256> eight_ints;  ///< by lane numbers; the others go by byte numbers
  std::array<BytePattern, 256> eight_shorts;
  std::array<BytePattern, 16> four_ints;
};

extern const SplitTables kSplit;

}  // namespace loyd::simd
