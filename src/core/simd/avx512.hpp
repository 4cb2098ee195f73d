// The operations of the AVX-512 level; simd/avx2.hpp says what each must do.
#pragma once

#include "simd/avx2.hpp"
#include "simd/avx512_leaf.hpp"
#include "simd/avx512_parity.hpp"
#include "simd/vector.hpp"
#include "simd/x86_intrinsics.hpp"

namespace loyd::simd {

struct Avx512 {
  static constexpr bool kHasVectors = true;

  template <class Lane>
  using Vec = Vector<Lane, 64>;

  LOYD_INLINE static std::uint32_t find_lows(Vec<std::int32_t> values, Vec<std::int32_t> bound,
                                             Vec<std::int32_t>& lows_by_lane) {
    const __mmask16 lows = _mm512_cmplt_epi32_mask(as<__m512i>(values), as<__m512i>(bound));
    const auto counts = as<__m512i>(lows_by_lane);
    lows_by_lane = as<Vec<std::int32_t>>(_mm512_mask_add_epi32(counts, lows, counts, _mm512_set1_epi32(1)));
    return lows;
  }

  LOYD_INLINE static std::uint32_t find_lows(Vec<std::int16_t> values, Vec<std::int16_t> bound,
                                             Vec<std::int16_t>& lows_by_lane) {
    const __mmask32 lows = _mm512_cmplt_epi16_mask(as<__m512i>(values), as<__m512i>(bound));
    const auto counts = as<__m512i>(lows_by_lane);
    lows_by_lane = as<Vec<std::int16_t>>(_mm512_mask_add_epi16(counts, lows, counts, _mm512_set1_epi16(1)));
    return lows;
  }

  LOYD_INLINE static Vec<std::int32_t> order(Vec<std::int32_t> values, std::uint32_t low_bits) {
    const auto all = as<__m512i>(values);
    const auto lows = static_cast<__mmask16>(low_bits);
    const auto highs = as<Vec<std::int32_t>>(_mm512_mask_compress_epi32(all, _knot_mask16(lows), all));
    return as<Vec<std::int32_t>>(_mm512_mask_compress_epi32(as<__m512i>(reverse(highs)), lows, all));
  }

  LOYD_INLINE static Vec<std::int16_t> order(Vec<std::int16_t> values, std::uint32_t lows) {
    const auto all = as<__m512i>(values);
    // Each compress merges into its own source: the Bochs emulator, which tests this level, errs on any other form.
    const __m512i low_values = _mm512_mask_compress_epi16(all, lows, all);
    const __m512i high_values = _mm512_mask_compress_epi16(all, _knot_mask32(lows), all);
    const auto high_slots = static_cast<__mmask32>(~std::uint64_t{0} << __builtin_popcount(lows));
    const auto backward = as<__m512i>(31 - lane_numbers<Vec<std::uint16_t>>());
    return as<Vec<std::int16_t>>(_mm512_mask_permutexvar_epi16(low_values, high_slots, backward, high_values));
  }

  using Leaf = Avx512Leaf;
  /// Like Leaf, for the parity alone. A level with no such class uses the one in kernels/parity.hpp.
  using ParityLeaf = Avx512ParityLeaf;

  template <class Mask>
  LOYD_INLINE static std::size_t count_true(Mask mask) {
    const unsigned bits = kLanesOf<Mask> == 16 ? unsigned{_mm512_movepi32_mask(as<__m512i>(mask))}
                                               : unsigned{_mm512_movepi64_mask(as<__m512i>(mask))};
    return static_cast<std::size_t>(__builtin_popcount(bits));
  }

  /// With `count_true` the comparison would pass through a vector, and each step of a merge waits for this count.
  template <class Keys>
  LOYD_INLINE static std::size_t count_less(Keys first, Keys second) {
    return count_bits(kLanesOf<Keys> == 16
                          ? _mm512_cmplt_epi32_mask(as<__m512i>(first), as<__m512i>(second))
                          : __mmask16{_mm512_cmplt_epi64_mask(as<__m512i>(first), as<__m512i>(second))});
  }

  static constexpr std::size_t kLaneBytes = 64;

  template <class Address>
  LOYD_INLINE static __m512i load_lane_pieces(Address address) {
    __m512i pieces = _mm512_broadcast_i32x4(load<__m128i>(address(0)));
    pieces = _mm512_inserti32x4(pieces, load<__m128i>(address(1)), 1);
    pieces = _mm512_inserti32x4(pieces, load<__m128i>(address(2)), 2);
    return _mm512_inserti32x4(pieces, load<__m128i>(address(3)), 3);
  }

  LOYD_INLINE static Vec<std::uint8_t> look_up_lanes(BytePattern table, Vec<std::uint8_t> indices) {
    return as<Vec<std::uint8_t>>(
        _mm512_shuffle_epi8(_mm512_broadcast_i32x4(load<__m128i>(&table)), as<__m512i>(indices)));
  }

  LOYD_INLINE static bool any_lane(Vec<std::int8_t> mask) { return _mm512_movepi8_mask(as<__m512i>(mask)) != 0; }
};

}  // namespace loyd::simd
