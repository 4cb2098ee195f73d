// The operations of the AVX2 level. This file also documents those that every vector level has.
#pragma once

#include "simd/shuffle_tables.hpp"
#include "simd/types.hpp"
#include "simd/x86_intrinsics.hpp"

namespace loyd::simd {

struct Avx2 {
  static constexpr bool kHasVectors = true;

  template <class Lane>
  using Vec = Vector<Lane, 32>;

  LOYD_INLINE static BlockMasks classify(const char* block) {
    const __m256i low = classes_of(load<__m256i>(block));
    const __m256i high = classes_of(load<__m256i>(block + 32));
    const __m256i zero = _mm256_setzero_si256();
    return {.digits = top_bits(low, high),
            .line_feeds = top_bits(_mm256_add_epi8(low, low), _mm256_add_epi8(high, high)),
            .returns = top_bits(_mm256_slli_epi16(low, 2), _mm256_slli_epi16(high, 2)),
            .others = top_bits(_mm256_cmpeq_epi8(low, zero), _mm256_cmpeq_epi8(high, zero))};
  }

  /// The bytes of a block that equal `byte`.
  LOYD_INLINE static std::uint64_t find_byte(const char* block, char byte) {
    const __m256i wanted = _mm256_set1_epi8(byte);
    return top_bits(_mm256_cmpeq_epi8(load<__m256i>(block), wanted),
                    _mm256_cmpeq_epi8(load<__m256i>(block + 32), wanted));
  }

  /// The bits of `bits` under `mask`, packed at the low end.
  LOYD_INLINE static std::uint64_t extract_bits(std::uint64_t bits, std::uint64_t mask) {
    return _pext_u64(bits, mask);
  }

  /// Writes the numbers of a strip, which have four digits at most, and up to a vector of rubbish after them.
  LOYD_INLINE static void convert_short_numbers(const Strip& strip, std::uint32_t* out) {
    for (std::size_t eighth = 0; eighth < strip.blocks * 8; eighth += 4) {
      // The two 16-byte windows of one load serve groups of eight bytes that are two apart.
      const auto convert = [&](std::size_t first) {
        const __m256i pattern = load_halves(digit_pattern(strip, first), digit_pattern(strip, first + 2));
        const __m256i digits = _mm256_shuffle_epi8(load<__m256i>(strip.text + first * 8 - 8), pattern);
        return four_digit_values(_mm256_and_si256(digits, _mm256_set1_epi8(0x0F)));
      };
      const auto append = [&](__m128i numbers, std::size_t group) {
        store(out, numbers);
        out += numbers_ending(strip, group);
      };
      const __m256i even = convert(eighth);
      const __m256i odd = convert(eighth + 1);
      append(_mm256_castsi256_si128(even), eighth);
      append(_mm256_castsi256_si128(odd), eighth + 1);
      append(_mm256_extracti128_si256(even, 1), eighth + 2);
      append(_mm256_extracti128_si256(odd, 1), eighth + 3);
    }
  }

  /// As `convert_short_numbers`, for up to eight digits.
  LOYD_INLINE static void convert_long_numbers(const Strip& strip, std::uint32_t* out) {
    alignas(32) std::array<std::uint64_t, Strip::kMaxNumbers + 32> words;
    const std::size_t count = collect_last_bytes(strip, words.data());
    for (std::size_t first = 0; first < count; first += 8) {
      const __m256i halves = _mm256_packus_epi32(number_halves(&words[first]), number_halves(&words[first + 4]));
      const __m256i numbers = _mm256_madd_epi16(halves, _mm256_set1_epi32(10000 << 16 | 1));
      store(out + first, _mm256_permute4x64_epi64(numbers, 0b11'01'10'00));
    }
  }

  /// `split` takes kSplitStep values at a time, and puts them in vectors of kSplitLanes.
  template <class Value>
  static constexpr std::size_t kSplitLanes = 8;
  template <class Value>
  static constexpr std::size_t kSplitStep = sizeof(Value) == 2 ? 32 : 8;

  LOYD_INLINE static void split(const std::uint32_t* in, unsigned bit, SplitCursor<std::uint32_t>& cursor) {
    const auto values = load<__m256i>(in);
    const __m256i signs = _mm256_sllv_epi32(values, _mm256_set1_epi32(static_cast<int>(31 - bit)));
    const SplitPattern& pattern = kSplitEightLanes[static_cast<unsigned>(_mm256_movemask_ps(as<__m256>(signs)))];
    const __m256i source = _mm256_cvtepu8_epi32(load<__m128i>(&pattern.source));
    cursor.put(_mm256_permutevar8x32_epi32(values, source), pattern.lows, pattern.low_lane_sum);
  }

  LOYD_INLINE static void split(const std::uint16_t* in, unsigned bit, SplitCursor<std::uint16_t>& cursor) {
    const __m256i to_sign = _mm256_set1_epi16(static_cast<std::int16_t>(1U << (15 - bit)));
    const __m256i signs = _mm256_packs_epi16(_mm256_mullo_epi16(load<__m256i>(in), to_sign),
                                             _mm256_mullo_epi16(load<__m256i>(in + 16), to_sign));
    const auto highs = static_cast<std::uint32_t>(_mm256_movemask_epi8(signs));
    const auto put_eight = [&](std::size_t first, unsigned mask_byte) {
      const SplitPattern& pattern = kSplitEightShorts[(highs >> (8 * mask_byte)) & 0xFF];
      cursor.put(_mm_shuffle_epi8(load<__m128i>(in + first), load<__m128i>(&pattern.source)), pattern.lows,
                 pattern.low_lane_sum);
    };
    // The pack works within 128-bit halves, which swaps the two middle bytes of the mask.
    put_eight(0, 0);
    put_eight(8, 2);
    put_eight(16, 1);
    put_eight(24, 3);
  }

  /// The low 16 bits of each lane, where that is all of it; else anything.
  LOYD_INLINE static Vec<std::uint16_t> narrow(Vec<std::uint32_t> first, Vec<std::uint32_t> second) {
    const __m256i packed = _mm256_packus_epi32(as<__m256i>(first), as<__m256i>(second));
    return as<Vec<std::uint16_t>>(_mm256_permute4x64_epi64(packed, 0b11'01'10'00));
  }

  /// Fills a vector with 16-byte pieces that lie `stride` values apart.
  LOYD_INLINE static Vec<std::uint32_t> load_pieces(const std::uint16_t* first, std::size_t stride) {
    return as<Vec<std::uint32_t>>(load_halves(first, first + stride));
  }

  /// Adds the set bits of each lane to `counts`, in a form that only `total_bit_counts` reads. Holds 31 full lanes.
  LOYD_INLINE static Vec<std::uint32_t> add_bit_counts(Vec<std::uint32_t> counts, Vec<std::uint32_t> bits) {
    return counts + as<Vec<std::uint32_t>>(count_bits(as<Vec<std::uint8_t>>(bits)));
  }

  LOYD_INLINE static Vec<std::uint32_t> total_bit_counts(Vec<std::uint32_t> counts) {
    const __m256i pairs = _mm256_maddubs_epi16(as<__m256i>(counts), _mm256_set1_epi8(1));
    return as<Vec<std::uint32_t>>(_mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
  }

  /// The true lanes of a comparison.
  template <class Mask>
  LOYD_INLINE static std::size_t count_true(Mask mask) {
    const int bits = kLanesOf<Mask> == 8 ? _mm256_movemask_ps(as<__m256>(mask)) : _mm256_movemask_pd(as<__m256d>(mask));
    return static_cast<std::size_t>(__builtin_popcount(static_cast<unsigned>(bits)));
  }

  /// Counts and checks up to 16 tiles in one register. Missing lanes get their own number, which adds no inversion.
  ///
  ///     tile                2     0     3     1
  ///     its bit          0100  0001  1000  0010
  ///     seen so far      0100  0101  1101  1111    a permutation, as the last is full
  ///     of them, larger  0000  0100  0000  1100    three inversions
  LOYD_INLINE static SmallCount count_sixteen(const std::uint32_t* tiles, std::size_t cells) {
    const auto one_hot = [&](int first) {
      const __m256i lanes = as<__m256i>(lane_numbers<Vec<int>>() + first);
      const __m256i present = _mm256_cmpgt_epi32(_mm256_set1_epi32(static_cast<int>(cells)), lanes);
      const __m256i loaded = _mm256_maskload_epi32(reinterpret_cast<const int*>(tiles) + first, present);
      const __m256i padded = _mm256_or_si256(loaded, _mm256_andnot_si256(present, lanes));
      return as<Vec<std::uint32_t>>(_mm256_sllv_epi32(_mm256_set1_epi32(1), padded)) & 0xFFFF;
    };
    const Vec<std::uint16_t> bits = narrow(one_hot(0), one_hot(8));
    auto seen = as<__m256i>(bits);
    seen = _mm256_or_si256(seen, _mm256_slli_si256(seen, 2));
    seen = _mm256_or_si256(seen, _mm256_slli_si256(seen, 4));
    seen = _mm256_or_si256(seen, _mm256_slli_si256(seen, 8));
    const __m256i last_of_half = _mm256_shuffle_epi8(seen, _mm256_set1_epi16(0x0F0E));
    seen =
        _mm256_or_si256(seen, _mm256_inserti128_si256(_mm256_setzero_si256(), _mm256_castsi256_si128(last_of_half), 1));

    const auto larger = as<Vec<std::uint8_t>>(as<Vec<std::uint16_t>>(seen) & -(bits + bits));
    const __m256i sums = _mm256_sad_epu8(as<__m256i>(count_bits(larger)), _mm256_setzero_si256());
    const __m128i two_sums = _mm_add_epi64(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    const auto blanks = static_cast<unsigned>(_mm256_movemask_epi8(as<__m256i>(bits == 1)));
    return {.inversions =
                static_cast<std::uint32_t>(_mm_cvtsi128_si32(_mm_add_epi64(two_sums, _mm_srli_si128(two_sums, 8)))),
            .blank = _tzcnt_u32(blanks) / 2,
            .is_permutation = _mm256_movemask_epi8(_mm256_cmpeq_epi16(seen, _mm256_set1_epi16(-1))) < 0};
  }

 private:
  /// The set bits of each byte.
  LOYD_INLINE static Vec<std::uint8_t> count_bits(Vec<std::uint8_t> bytes) {
    const __m256i table = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    return as<Vec<std::uint8_t>>(_mm256_add_epi8(_mm256_shuffle_epi8(table, as<__m256i>(bytes & 15)),
                                                 _mm256_shuffle_epi8(table, as<__m256i>(bytes >> 4))));
  }

  LOYD_INLINE static __m256i load_halves(const void* low, const void* high) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(load<__m128i>(low)), load<__m128i>(high), 1);
  }

  LOYD_INLINE static std::uint64_t top_bits(__m256i low, __m256i high) {
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(low)) |
           std::uint64_t{static_cast<std::uint32_t>(_mm256_movemask_epi8(high))} << 32;
  }

  LOYD_INLINE static __m256i classes_of(__m256i text) {
    const __m256i by_low = _mm256_broadcastsi128_si256(load<__m128i>(&kClassByLowNibble));
    const __m256i by_high = _mm256_broadcastsi128_si256(load<__m128i>(&kClassByHighNibble));
    const __m256i high_nibbles = _mm256_and_si256(_mm256_srli_epi16(text, 4), _mm256_set1_epi8(0x0F));
    return _mm256_and_si256(_mm256_shuffle_epi8(by_low, text), _mm256_shuffle_epi8(by_high, high_nibbles));
  }

  /// The value of the four digits, last digit first, in each 32-bit lane.
  LOYD_INLINE static __m256i four_digit_values(__m256i digits) {
    const __m256i pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1));
    return _mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1));
  }

  /// The lower and upper four digits of the numbers that four words end with.
  ///
  ///     word, reversed    2  1  _  9  8  _  _  7
  ///     stops            00 00 FF 00 00 FF FF 00
  ///     stops - 1        FF FF FE 00 00 FF FF 00    the borrow marks the number's own digits
  LOYD_INLINE static __m256i number_halves(const std::uint64_t* words) {
    const Vec<std::uint8_t> digits = flip_lanes<7>(load<Vec<std::uint8_t>>(words)) - '0';
    const auto stops = as<Vec<std::uint64_t>>(as<Vec<std::int8_t>>(digits ^ 0x80) > -128 + 9);
    return four_digit_values(as<__m256i>(as<Vec<std::uint64_t>>(digits) & ~stops & (stops - 1)));
  }
};

}  // namespace loyd::simd
