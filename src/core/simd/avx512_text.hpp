// The operations on text of the AVX-512 level; simd/scalar_text.hpp says what each must do.
#pragma once

#include "simd/text_types.hpp"
#include "simd/x86_intrinsics.hpp"

namespace loyd::simd {

struct Avx512Text {
  template <ByteSet kSet>
  LOYD_INLINE static std::uint64_t find(const char* block) {
    const auto text = load<__m512i>(block);
    if (kSet.size == 1) return _mm512_cmpeq_epi8_mask(text, _mm512_set1_epi8(static_cast<char>(kSet.members[0])));
    std::uint64_t found = 0;
    for (std::size_t layer = 0; layer < kSet.depth; ++layer) {
      const __m512i table = _mm512_broadcast_i32x4(load<__m128i>(&kSet.layers[layer]));
      found |= _mm512_cmpeq_epi8_mask(_mm512_shuffle_epi8(table, text), text);
    }
    return found;
  }

  LOYD_INLINE static std::uint64_t extract_bits(std::uint64_t bits, std::uint64_t mask) {
    return _pext_u64(bits, mask);
  }

  LOYD_INLINE static void copy_digits(const char* block, std::uint64_t digits, char* copy) {
    const __m512i text = _mm512_mask_blend_epi8(find<kDigits>(block), _mm512_set1_epi8('0'), load<__m512i>(block));
    store(copy, _mm512_maskz_mov_epi8(digits, text));
  }

  /// Works out the value of each two neighbouring digits, and gathers every second one into the lane of its number.
  template <class Token>
  LOYD_INLINE static Token* convert(Numerals numerals, Token* out) {
    __m512i before = digit_pairs(numerals.text - kBlockBytes);
    for (std::size_t block = 0; block < numerals.blocks; ++block) {
      prefetch_half(numerals.upcoming, block);
      const std::uint64_t ends = numerals.ends[block];
      const std::size_t count = count_bits(ends);
      const __m512i pairs = digit_pairs(numerals.text + block * kBlockBytes);
      if constexpr (sizeof(Token) == 1) {
        store(out, _mm512_castsi512_si256(compress(pairs, ends)) & _mm256_set1_epi8(kLastPair - 1));
      } else {
        constexpr std::uint8_t kWidth = sizeof(Token);
        constexpr std::uint8_t kLanes = kBlockBytes / kWidth;
        const auto bytes = lane_numbers<Bytes>();
        const __m512i places = compress(as<__m512i>(bytes + std::uint8_t{kBlockBytes}), ends);
        std::uint8_t first = 0;
        do {
          const auto place = as<Bytes>(_mm512_permutexvar_epi8(as<__m512i>(bytes / kWidth + first), places));
          const auto sources = as<__m512i>(place - bytes % kWidth * 2);
          store(out + first, join_pairs<Token>(_mm512_permutex2var_epi8(before, sources, pairs)));
          first += kLanes;
        } while (sizeof(Token) > 2 && first < count);
        before = pairs;
      }
      out += count;
    }
    return out;
  }

 private:
  using Bytes = Vector<std::uint8_t, 64>;

  /// Marks the leading digits of a number, after which no more pairs belong to it.
  static constexpr std::uint8_t kLastPair = 0x80;

  /// Merges into its own source, as the emulator Bochs gets the other forms wrong.
  LOYD_INLINE static __m512i compress(__m512i bytes, std::uint64_t mask) {
    return _mm512_mask_compress_epi8(bytes, mask, bytes);
  }

  /// For each byte, the value of the two before it, with kLastPair unless both are digits.
  ///
  ///     text     _  1  2  3  _  _
  ///     pairs          1* 12 23 0*
  LOYD_INLINE static __m512i digit_pairs(const char* text) {
    // The table also takes away the '0' of the units.
    const auto table = Vector<std::uint8_t, 16>{kLastPair, 0, 10, 20, 30, 40, 50, 60, 70, 80, 90} - '0';
    const __m512i tens = _mm512_shuffle_epi8(_mm512_broadcast_i32x4(as<__m128i>(table)),
                                             _mm512_subs_epu8(load<__m512i>(text - 2), _mm512_set1_epi8('0' - 1)));
    const auto units = load<__m512i>(text - 1);
    const __mmask64 are_digits = _mm512_cmpgt_epi8_mask(units, _mm512_set1_epi8('0' - 1));
    return _mm512_mask_add_epi8(as<__m512i>(broadcast<Bytes>(kLastPair)), are_digits, tens, units);
  }

  /// The value of each lane's pairs, the last first, up to the first that has kLastPair.
  template <class Token>
  LOYD_INLINE static __m512i join_pairs(__m512i pairs) {
    using Lanes = Vector<Token, 64>;
    const auto stops = as<Lanes>(as<Bytes>(pairs) & kLastPair);
    auto values = as<__m512i>(as<Lanes>(pairs) & ~stops & (stops - 1));
    values = _mm512_maddubs_epi16(values, _mm512_set1_epi16(100 << 8 | 1));
    if constexpr (sizeof(Token) > 2) values = _mm512_madd_epi16(values, _mm512_set1_epi32(10000 << 16 | 1));
    if constexpr (sizeof(Token) > 4)
      values = _mm512_mul_epu32(_mm512_srli_epi64(values, 32), _mm512_set1_epi64(100'000'000)) + (values & 0xFFFFFFFF);
    return values;
  }
};

}  // namespace loyd::simd
