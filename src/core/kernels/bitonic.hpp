// Sorting networks on the keys of two vectors, so that no lane of a comparison is wasted.
#pragma once

#include "simd/vector.hpp"

namespace loyd::kernels {

template <class Keys>
struct TwoVectors {
  Keys first;
  Keys second;

  LOYD_INLINE static TwoVectors read(const simd::LaneOf<Keys>* from) {
    return {simd::load<Keys>(from), simd::load<Keys>(from + kLanes)};
  }

  LOYD_INLINE void write(simd::LaneOf<Keys>* to) const {
    simd::store(to, first);
    simd::store(to + kLanes, second);
  }

  LOYD_INLINE void sort() {
    sort_groups<kLanes>();
    second = simd::reverse(second);
    sort_bitonic();
  }

  /// Sorts keys that rise and then fall.
  LOYD_INLINE void sort_bitonic() {
    order_lanes();
    sort_bitonic_groups<kLanes>();
  }

 private:
  static constexpr std::size_t kLanes = simd::kLanesOf<Keys>;

  /// Leaves the smaller key of each lane in `first`.
  LOYD_INLINE void order_lanes() {
    const Keys smaller = simd::min(first, second);
    second = simd::max(first, second);
    first = smaller;
  }

  /// Sorts each group of kGroup lanes, whose keys rise and then fall.
  ///
  /// Keys that are to meet go to the same lane of the two vectors. Between blocks of 16 bytes that takes a regrouping,
  /// which is undone later. Within them it takes zips, and one more zip restores the order.
  ///
  ///     a b c d | e f g h     then     a e b f | c g d h     then     a c e g | b d f h     then as at first
  template <std::size_t kGroup>
  LOYD_INLINE void sort_bitonic_groups() {
    if constexpr (kGroup * sizeof(simd::LaneOf<Keys>) > 16) {
      simd::regroup<kGroup / 2>(first, second);
      order_lanes();
      sort_bitonic_groups<kGroup / 2>();
      simd::regroup<kGroup / 2>(first, second);
    } else if constexpr (kGroup > 1) {
      simd::zip<kGroup>(first, second);
#pragma GCC unroll 2
      for (std::size_t distance = kGroup / 2; distance > 0; distance /= 2) {
        order_lanes();
        simd::zip<kGroup>(first, second);
      }
    }
  }

  template <std::size_t kGroup>
  LOYD_INLINE void sort_groups() {
    if constexpr (kGroup > 1) {
      sort_groups<kGroup / 2>();
      const auto later_halves_reversed = [](std::size_t lane) {
        return (lane & kGroup / 2) != 0 ? lane ^ (kGroup / 2 - 1) : lane;
      };
      first = simd::shuffle(first, first, later_halves_reversed);
      second = simd::shuffle(second, second, later_halves_reversed);
      sort_bitonic_groups<kGroup>();
    }
  }
};

}  // namespace loyd::kernels
