// The scalar level: vectors of one lane, and no operations on text.
#pragma once

#include "simd/types.hpp"

namespace loyd::simd {

struct Scalar {
  static constexpr bool kHasVectors = false;

  template <class Lane>
  using Vec = Vector<Lane, sizeof(Lane)>;

  template <class Value>
  static constexpr std::size_t kSplitLanes = 1;
  template <class Value>
  static constexpr std::size_t kSplitStep = 1;

  template <class Value>
  LOYD_INLINE static void split(const Value* in, unsigned bit, SplitCursor<Value>& cursor) {
    cursor.put(*in, ((*in >> bit) & 1U) ^ 1U, 0);
  }

  template <class Mask>
  LOYD_INLINE static std::size_t count_true(Mask mask) {
    return static_cast<std::size_t>(mask[0] & 1);
  }
};

}  // namespace loyd::simd
