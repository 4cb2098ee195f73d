// The operations on text of the AVX2 level; simd/scalar_text.hpp says what each must do.
#pragma once

#include "simd/digit_tables.hpp"
#include "simd/text_types.hpp"
#include "simd/x86_intrinsics.hpp"

namespace loyd::simd {

struct Avx2Text {
  template <class Lane>
  using Vec = Vector<Lane, 32>;

  template <ByteSet kSet>
  LOYD_INLINE static std::uint64_t find(const char* block) {
    return top_bits(matches<kSet>(block)) | top_bits(matches<kSet>(block + 32)) << 32;
  }

  LOYD_INLINE static std::uint64_t extract_bits(std::uint64_t bits, std::uint64_t mask) {
    return _pext_u64(bits, mask);
  }

  LOYD_INLINE static void copy_digits(const char* block, std::uint64_t digits, char* copy) {
    const auto lanes = lane_numbers<Vec<std::uint8_t>>();
    const auto bit_of_lane = as<Vec<std::uint8_t>>(broadcast<Vec<std::uint64_t>>(0x8040201008040201));
    const auto masks = as<__m256i>(broadcast<Vec<std::uint64_t>>(digits));
    for (const std::uint8_t first : {std::uint8_t{0}, std::uint8_t{32}}) {
      const auto bits = as<Vec<std::uint8_t>>(_mm256_shuffle_epi8(masks, as<__m256i>((lanes + first) >> 3)));
      const auto text = load<Vec<std::int8_t>>(block + first);
      const auto digit = max(text & (text < '9' + 1), broadcast<Vec<std::int8_t>>('0'));
      store(copy + first, digit & ((bits & bit_of_lane) == bit_of_lane));
    }
  }

  template <class Token>
  LOYD_INLINE static Token* convert(Numerals numerals, Token* out) {
    return convert_by_shuffles<Avx2Text>(numerals, out);
  }

  // The rest serves simd/digit_tables.hpp.

  /// The value of the two bytes of text in each lane. A separator counts as 0.
  LOYD_INLINE static Vec<std::int16_t> two_digit_values(Vec<std::int16_t> pairs) {
    const __m256i digits = _mm256_subs_epu8(as<__m256i>(pairs), _mm256_set1_epi8('0'));
    return as<Vec<std::int16_t>>(_mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10)));
  }

  /// Appends the lanes that `picks` names, one index for each eight of them.
  template <class Token>
  LOYD_INLINE static Token* append_picked(Vec<std::int16_t> numbers, const std::uint16_t* picks, Token* out) {
    const std::size_t low = opaque(std::size_t{picks[0]});
    const std::size_t high = opaque(std::size_t{picks[1]});
    const __m256i pattern =
        _mm256_set_m128i(load<__m128i>(pick_pattern<Token>(high)), load<__m128i>(pick_pattern<Token>(low)));
    const __m256i packed = _mm256_shuffle_epi8(as<__m256i>(numbers), pattern);
    store_eight(out, _mm256_castsi256_si128(packed));
    out += _mm_popcnt_u64(low);
    store_eight(out, _mm256_extracti128_si256(packed, 1));
    return out + _mm_popcnt_u64(high);
  }

  /// A vector of the numbers that these words end with: 32-bit lanes from words of 8 bytes, or 64-bit ones from 16.
  template <class Word>
  LOYD_INLINE static __m256i values_of(const Word* words) {
    const __m256i fours = _mm256_packus_epi32(four_digit_values(words), four_digit_values(words + 32 / sizeof(Word)));
    __m256i values = _mm256_madd_epi16(fours, _mm256_set1_epi32(10000 << 16 | 1));
    if constexpr (sizeof(Word) == 16) {
      const __m256i upper = _mm256_mul_epu32(_mm256_srli_epi64(values, 32), _mm256_set1_epi64x(100'000'000));
      values = _mm256_add_epi64(upper, values & 0xFFFFFFFF);
    }
    return _mm256_permute4x64_epi64(values, 0b11'01'10'00);
  }

 private:
  /// Stores eight tokens and no more, since a wider store would cross a cache line more often.
  template <class Token>
  LOYD_INLINE static void store_eight(Token* out, __m128i tokens) {
    if constexpr (sizeof(Token) == 1) return store(out, _mm_cvtsi128_si64(tokens));
    store(out, tokens);
  }

  LOYD_INLINE static std::uint64_t top_bits(__m256i bytes) {
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(bytes));
  }

  template <ByteSet kSet>
  LOYD_INLINE static __m256i matches(const char* text) {
    const auto bytes = load<__m256i>(text);
    if (kSet.size == 1) return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(static_cast<char>(kSet.members[0])));
    __m256i found{};
    for (std::size_t layer = 0; layer < kSet.depth; ++layer) {
      const __m256i table = _mm256_broadcastsi128_si256(load<__m128i>(&kSet.layers[layer]));
      found |= _mm256_cmpeq_epi8(_mm256_shuffle_epi8(table, bytes), bytes);
    }
    return found;
  }

  /// The number that each word ends with, as groups of four digits, the last group first.
  ///
  ///     word, reversed    2  1  _  9  8  _  _  7
  ///     stops            00 00 FF 00 00 FF FF 00
  ///     stops - 1        FF FF FE 00 00 FF FF 00    the borrow marks the number's own digits
  template <class Word>
  LOYD_INLINE static __m256i four_digit_values(const Word* words) {
    const auto text = as<__m256i>(flip_lanes<sizeof(Word) - 1>(load<Vec<std::uint8_t>>(words)));
    const __m256i stops = _mm256_cmpgt_epi8(opaque(_mm256_set1_epi8('0')), text);
    auto own = as<__m256i>(as<Vec<std::uint64_t>>(stops) - 1);
    if constexpr (sizeof(Word) == 16) own &= _mm256_slli_si256(stops, 8) == 0;
    const __m256i digits = _mm256_andnot_si256(stops, own) & text & _mm256_set1_epi8(0x0F);
    const __m256i pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1));
    return _mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1));
  }
};

}  // namespace loyd::simd
