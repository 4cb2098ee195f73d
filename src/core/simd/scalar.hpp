// The scalar level: vectors of one lane, and no operations on text.
#pragma once

#include "simd/vector.hpp"

namespace loyd::simd {

struct Scalar {
  static constexpr bool kHasVectors = false;

  template <class Lane>
  using Vec = Vector<Lane, sizeof(Lane)>;

  template <class Values>
  LOYD_INLINE static std::uint32_t find_lows(Values values, Values bound, Values& /*lows_by_lane*/) {
    return values[0] < bound[0];  // The only lane adds nothing to a position.
  }

  template <class Values>
  LOYD_INLINE static Values order(Values values, std::uint32_t /*lows*/) {
    return values;
  }

  template <class Mask>
  LOYD_INLINE static std::size_t count_true(Mask mask) {
    return static_cast<std::size_t>(mask[0] & 1);
  }

  template <class Keys>
  LOYD_INLINE static std::size_t count_less(Keys first, Keys second) {
    return count_true(first < second);
  }

  /// Every 64-bit CPU has vectors of this width, and the compiler knows them.
  static constexpr std::size_t kLaneBytes = 16;

  template <class Address>
  LOYD_INLINE static Vector<std::uint8_t, 16> load_lane_pieces(Address address) {
    return load<Vector<std::uint8_t, 16>>(address(0));
  }
};

}  // namespace loyd::simd
