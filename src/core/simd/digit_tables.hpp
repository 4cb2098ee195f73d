// Converting numbers at the levels that have a 16-byte shuffle but no compress instruction.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "simd/text_types.hpp"
#include "simd/vector.hpp"

namespace loyd::simd {

/// Shuffles that pack some of eight 16-bit lanes together. The bits of the index pick the lanes 0 4 1 5 2 6 3 7.
using PickPatterns = std::array<BytePattern, 256>;
/// For tokens of one byte, and of two.
alignas(64) extern const std::array<PickPatterns, 2> kPickPatterns;

/// `picks` is 16 times the index, which makes it an offset in bytes and leaves the number of its bits as it is.
template <class Token>
LOYD_INLINE const std::uint8_t* pick_pattern(std::size_t picks) {
  return reinterpret_cast<const std::uint8_t*>(&kPickPatterns[sizeof(Token) - 1]) + picks;
}

/// At most one number ends in each pair of bytes, so it can be worked out in that pair's 16-bit lane. Other lanes get
/// rubbish.
///
///     text          _ 1|2 _|7 3|_ 5
///     last digits      |1 2|   |7 3      one byte back if the pair starts with a digit, and else two
template <class Level, class Token>
LOYD_INLINE auto numbers_in_pairs(const char* text) {
  using Pairs = typename Level::template Vec<std::int16_t>;
  constexpr std::int16_t kEndsInDigit = ('0' << 8) - 1;
  // The compiler would load this twice, and every other such load crosses a cache line.
  const Pairs one_back = opaque(load<Pairs>(text - 1));
  const auto starts_with_digit = one_back > kEndsInDigit;
  const Pairs last = starts_with_digit ? one_back : load<Pairs>(text - 2);
  if constexpr (sizeof(Token) == 1) return Level::two_digit_values(last);
  const Pairs earlier = starts_with_digit ? load<Pairs>(text - 3) : load<Pairs>(text - 4);
  const auto has_hundreds = min(last << 8, earlier) > kEndsInDigit;
  return Level::two_digit_values(last) + Level::two_digit_values(earlier) * (has_hundreds & 100);
}

template <class Level, class Token>
LOYD_INLINE Token* convert_short_numbers(Numerals numerals, Token* out) {
  constexpr std::size_t kVectorBytes = sizeof(typename Level::template Vec<char>);
  std::array<std::uint16_t, kStripBytes / 16> picks;
  for (std::size_t block = 0; block < numerals.blocks; ++block) {
    const std::uint64_t pairs = (numerals.ends[block] | numerals.ends[block] >> 1) & 0x5555555555555555;
    store(&picks[4 * block], ((pairs | pairs >> 7) & 0x00FF00FF00FF00FF) * 16);
  }
  for (std::size_t block = 0; block < numerals.blocks; ++block) {
    prefetch_half(numerals.upcoming, block);
#pragma GCC unroll 4
    for (std::size_t at = 0; at < kBlockBytes; at += kVectorBytes) {
      const auto numbers = numbers_in_pairs<Level, Token>(numerals.text + block * kBlockBytes + at);
      out = Level::append_picked(numbers, &picks[4 * block + at / 16], out);
    }
  }
  return out;
}

/// Copies the last bytes of each number to `words`, and may write as many again as one block has. Returns their count.
template <class Word>
LOYD_INLINE std::size_t collect_last_bytes(Numerals numerals, Word* words) {
  // A fixed number of copies for each block, as a loop over the real number would be mispredicted.
  constexpr std::size_t kUsualNumbers = sizeof(Word) == 8 ? 10 : 7;
  constexpr std::size_t kMoreNumbers = 4;
  std::size_t total = 0;
  for (std::size_t block = 0; block < numerals.blocks; ++block) {
    prefetch_half(numerals.upcoming, block);
    const char* text = numerals.text + block * kBlockBytes - sizeof(Word);
    std::uint64_t ends = numerals.ends[block];
    Word* out = words + total;
    total += count_bits(ends);
    const auto copy = [&](std::size_t numbers) {
#pragma GCC unroll 16
      for (std::size_t number = 0; number < numbers; ++number) {
#if defined(__BMI__)
        const std::uint64_t end = __builtin_ia32_tzcnt_u64(ends);
#else
        const int end = std::countr_zero(ends);
#endif
        *out++ = opaque(load<Word>(text + end));
        ends &= ends - 1;
      }
    };
    copy(kUsualNumbers);
    while (ends != 0) copy(kMoreNumbers);  // NOLINT(bugprone-infinite-loop): `copy` clears bits of `ends`.
  }
  return total;
}

template <class Level, class Token>
LOYD_INLINE Token* convert_long_numbers(Numerals numerals, Token* out) {
  using Word = std::conditional_t<sizeof(Token) == 4, std::uint64_t, Vector<std::uint64_t, 16>>;
  alignas(64) std::array<Word, kStripNumbers + kBlockBytes / 2> words;
  const std::size_t count = collect_last_bytes(numerals, words.data());
#pragma GCC unroll 2
  for (std::size_t first = 0; first < count; first += kLanesOf<typename Level::template Vec<Token>>)
    store(out + first, Level::values_of(&words[first]));
  return out + count;
}

template <class Level, class Token>
LOYD_INLINE Token* convert_by_shuffles(Numerals numerals, Token* out) {
  if constexpr (sizeof(Token) <= 2) {
    return convert_short_numbers<Level>(numerals, out);
  } else {
    return convert_long_numbers<Level>(numerals, out);
  }
}

}  // namespace loyd::simd
