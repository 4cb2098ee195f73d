// The operations of the NEON level; simd/avx2.hpp says what each must do.
#pragma once

#include <arm_neon.h>

#include "simd/split_tables.hpp"
#include "simd/vector.hpp"

namespace loyd::simd {

struct Neon {
  static constexpr bool kHasVectors = true;

  template <class Lane>
  using Vec = Vector<Lane, 16>;

  template <class Values>
  LOYD_INLINE static std::uint32_t find_lows(Values values, Values bound, Values& lows_by_lane) {
    const Values is_low = values < bound;
    lows_by_lane -= is_low;
    const Values bits = is_low & broadcast<Values>(1) << lane_numbers<Values>();
    return kLanesOf<Values> == 8 ? vaddvq_u16(as<uint16x8_t>(bits)) : vaddvq_u32(as<uint32x4_t>(bits));
  }

  template <class Values>
  LOYD_INLINE static Values order(Values values, std::uint32_t lows) {
    const BytePattern& pattern = kLanesOf<Values> == 8 ? kSplit.eight_shorts[lows] : kSplit.four_ints[lows];
    return as<Values>(vqtbl1q_u8(as<uint8x16_t>(values), load<uint8x16_t>(&pattern)));
  }

  /// Adds the set bits of each lane to `counts`, in a form that only `total_bit_counts` reads. Holds 31 full lanes.
  LOYD_INLINE static Vec<std::uint32_t> add_bit_counts(Vec<std::uint32_t> counts, Vec<std::uint32_t> bits) {
    return counts + as<Vec<std::uint32_t>>(vcntq_u8(as<uint8x16_t>(bits)));
  }

  LOYD_INLINE static Vec<std::uint32_t> total_bit_counts(Vec<std::uint32_t> counts) {
    return as<Vec<std::uint32_t>>(vpaddlq_u16(vpaddlq_u8(as<uint8x16_t>(counts))));
  }

  template <class Mask>
  LOYD_INLINE static std::size_t count_true(Mask mask) {
    return static_cast<std::size_t>(kLanesOf<Mask> == 4 ? -vaddvq_s32(as<int32x4_t>(mask))
                                                        : -vaddvq_s64(as<int64x2_t>(mask)));
  }

  template <class Keys>
  LOYD_INLINE static std::size_t count_less(Keys first, Keys second) {
    return count_true(first < second);
  }

  static constexpr std::size_t kLaneBytes = 16;

  template <class Address>
  LOYD_INLINE static Vector<std::uint8_t, 16> load_lane_pieces(Address address) {
    return load<Vector<std::uint8_t, 16>>(address(0));
  }

  LOYD_INLINE static Vec<std::uint8_t> look_up_lanes(BytePattern table, Vec<std::uint8_t> indices) {
    return as<Vec<std::uint8_t>>(vqtbl1q_u8(load<uint8x16_t>(&table), as<uint8x16_t>(indices)));
  }

  LOYD_INLINE static bool any_lane(Vec<std::int8_t> mask) { return vmaxvq_u8(as<uint8x16_t>(mask)) != 0; }
};

}  // namespace loyd::simd
