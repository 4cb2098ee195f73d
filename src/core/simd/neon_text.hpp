// The operations on text of the NEON level; simd/scalar_text.hpp and simd/avx2_text.hpp say what each must do.
#pragma once

#include <arm_neon.h>

#include "simd/digit_tables.hpp"
#include "simd/scalar_text.hpp"
#include "simd/text_types.hpp"

namespace loyd::simd {

struct NeonText {
  template <class Lane>
  using Vec = Vector<Lane, 16>;

  /// NEON has no instruction that gathers a bit from each byte: weigh the bytes, and add neighbours three times.
  template <ByteSet kSet>
  LOYD_INLINE static std::uint64_t find(const char* block) {
    const auto weighed = [&](std::size_t first) { return matches<kSet>(block + first) & bit_of_lane(); };
    const uint8x16_t fours = vpaddq_u8(vpaddq_u8(weighed(0), weighed(16)), vpaddq_u8(weighed(32), weighed(48)));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)), 0);
  }

  LOYD_INLINE static std::uint64_t extract_bits(std::uint64_t bits, std::uint64_t mask) {
    return ScalarText::extract_bits(bits, mask);
  }

  LOYD_INLINE static void copy_digits(const char* block, std::uint64_t digits, char* copy) {
    const uint8x16_t masks = vreinterpretq_u8_u64(vdupq_n_u64(digits));
    for (std::uint8_t first = 0; first < kBlockBytes; first += 16) {
      const uint8x16_t bits = vqtbl1q_u8(masks, as<uint8x16_t>((lane_numbers<Vec<std::uint8_t>>() + first) >> 3));
      const uint8x16_t digit =
          vbslq_u8(matches<kDigits>(block + first), load<uint8x16_t>(block + first), vdupq_n_u8('0'));
      store(copy + first, digit & vtstq_u8(bits, bit_of_lane()));
    }
  }

  template <class Token>
  LOYD_INLINE static Token* convert(Numerals numerals, Token* out) {
    return convert_by_shuffles<NeonText>(numerals, out);
  }

  LOYD_INLINE static Vec<std::int16_t> two_digit_values(Vec<std::int16_t> pairs) {
    const uint8x16_t digits = vqsubq_u8(as<uint8x16_t>(pairs), vdupq_n_u8('0'));
    return as<Vec<std::int16_t>>(vpaddlq_u8(vmulq_u8(digits, vreinterpretq_u8_u16(vdupq_n_u16(1 << 8 | 10)))));
  }

  template <class Token>
  LOYD_INLINE static Token* append_picked(Vec<std::int16_t> numbers, const std::uint16_t* picks, Token* out) {
    store(out, vqtbl1q_u8(as<uint8x16_t>(numbers), vld1q_u8(pick_pattern<Token>(*picks))));
    return out + count_bits(*picks);
  }

  template <class Word>
  LOYD_INLINE static auto values_of(const Word* words) {
    const uint32x4_t left = four_digit_values(words);
    const uint32x4_t right = four_digit_values(words + 16 / sizeof(Word));
    const uint32x4_t eights = vmlaq_n_u32(vuzp1q_u32(left, right), vuzp2q_u32(left, right), 10000);
    if constexpr (sizeof(Word) == 8) {
      return eights;
    } else {
      const uint64x2_t both = vreinterpretq_u64_u32(eights);
      return vmlal_n_u32(vmovl_u32(vmovn_u64(both)), vshrn_n_u64(both, 32), 100'000'000);
    }
  }

 private:
  LOYD_INLINE static uint8x16_t bit_of_lane() { return vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201)); }

  template <ByteSet kSet>
  LOYD_INLINE static uint8x16_t matches(const char* text) {
    const auto bytes = load<uint8x16_t>(text);
    if (kSet.size == 1) return vceqq_u8(bytes, vdupq_n_u8(kSet.members[0]));
    uint8x16_t found{};
    for (std::size_t layer = 0; layer < kSet.depth; ++layer)
      found |= vceqq_u8(vqtbl1q_u8(load<uint8x16_t>(&kSet.layers[layer]), bytes & 15), bytes);
    return found;
  }

  template <class Word>
  LOYD_INLINE static uint32x4_t four_digit_values(const Word* words) {
    const auto text = as<uint8x16_t>(flip_lanes<sizeof(Word) - 1>(load<Vec<std::uint8_t>>(words)));
    const uint64x2_t stops = vreinterpretq_u64_u8(vcltq_u8(text, vdupq_n_u8('0')));
    uint64x2_t own = stops - 1;
    if constexpr (sizeof(Word) == 16) own &= vceqzq_u64(vextq_u64(vdupq_n_u64(0), stops, 1));
    const uint8x16_t digits = vqsubq_u8(text, vdupq_n_u8('0')) & vreinterpretq_u8_u64(own);
    const uint16x8_t pairs = vpaddlq_u8(vmulq_u8(digits, vreinterpretq_u8_u16(vdupq_n_u16(10 << 8 | 1))));
    return vpaddlq_u16(vmulq_u16(pairs, vreinterpretq_u16_u32(vdupq_n_u32(100 << 16 | 1))));
  }
};

}  // namespace loyd::simd
