// The scalar level: vectors of one lane, and no operations on text.
#pragma once

#include "simd/types.hpp"

namespace loyd::simd {

struct Scalar {
  static constexpr bool kHasVectors = false;

  template <class Lane>
  using Vec = Vector<Lane, sizeof(Lane)>;

  template <class Value>
  static constexpr std::size_t kSplitStep = 1;

  LOYD_INLINE static std::uint32_t find_lows(const auto* in, unsigned bit) { return ((*in >> bit) & 1U) ^ 1U; }

  template <class Value>
  LOYD_INLINE static std::uint64_t split(const Value* in, std::uint32_t lows, SplitCursor<Value>& cursor) {
    cursor.put(*in, lows);
    return 0;
  }

  template <class Mask>
  LOYD_INLINE static std::size_t count_true(Mask mask) {
    return static_cast<std::size_t>(mask[0] & 1);
  }
};

}  // namespace loyd::simd
