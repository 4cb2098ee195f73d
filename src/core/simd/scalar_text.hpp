// The operations on text of the scalar level, which treats a 64-bit word as eight bytes. This file also documents
// those that every level has.
#pragma once

#include <bit>

#include "simd/text_types.hpp"

namespace loyd::simd {

/// By the low five bits of a digit or a plain separator.
inline constexpr std::array<std::uint8_t, 32> kTensOf = [] {
  std::array<std::uint8_t, 32> tens{};
  for (unsigned digit = 0; digit < 10; ++digit) tens.at(16 + digit) = static_cast<std::uint8_t>(10 * digit);
  return tens;
}();

/// The value of the number that ends before `end`, and has kMostDigits at most. See Numerals for its surroundings.
template <unsigned kMostDigits>
LOYD_INLINE std::uint64_t number_before(const char* end) {
  if constexpr (kMostDigits == 2) return load<std::uint8_t>(end - 1) % 16U + kTensOf[load<std::uint8_t>(end - 2) % 32U];
  // With the last digit lowest, a borrow runs through the number's own digits and stops at the separator.
  const std::uint64_t reversed = __builtin_bswap64(load<std::uint64_t>(end - 8));
  const std::uint64_t stops = ~reversed >> 4 & 0x0101010101010101;
  std::uint64_t value = __builtin_bswap64(reversed & 0x0F0F0F0F0F0F0F0F & ~stops & (stops - 1));
  // Each multiplication joins neighbours: digits, then pairs, then fours.
  value = (value * (10 << 8 | 1)) >> 8 & 0x00FF00FF00FF00FF;
  value = (value * (100 << 16 | 1)) >> 16 & 0x0000FFFF0000FFFF;
  value = kMostDigits <= 4 ? value >> 32 : (value * (std::uint64_t{10000} << 32 | 1)) >> 32;
  if constexpr (kMostDigits > 8) {
    if (stops == 0) value += number_before<kMostDigits - 8>(end - 8) * 100'000'000;
  }
  return value;
}

struct ScalarText {
  /// The bytes of a block that are in a set.
  template <ByteSet kSet>
  LOYD_INLINE static std::uint64_t find(const char* block) {
    const Flags flags = matches<kSet>(block);
    std::uint64_t mask = 0;
    // The multiplication gathers a bit from each of eight bytes in the top one.
    for (std::size_t at = 0; at < kBlockBytes; at += 8)
      mask |= load<std::uint64_t>(&flags[at]) * 0x0102040810204080 >> 56 << at;
    return mask;
  }

  /// The bits of `bits` under `mask`, packed at the low end.
  LOYD_INLINE static std::uint64_t extract_bits(std::uint64_t bits, std::uint64_t mask) {
    std::uint64_t packed = 0;
    for (bits &= mask; bits != 0; bits &= bits - 1) packed |= std::uint64_t{1} << count_bits(mask & ~bits & (bits - 1));
    return packed;
  }

  /// Copies the bytes under `digits`, with '0' for one that is no digit. The rest of the copy is zero bytes.
  LOYD_INLINE static void copy_digits(const char* block, std::uint64_t digits, char* copy) {
    const Flags are_digits = matches<kDigits>(block);
    for (std::size_t at = 0; at < kBlockBytes; at += 8) {
      const std::uint64_t own_bits = (digits >> at & 0xFF) * 0x0101010101010101 & 0x8040201008040201;
      const std::uint64_t wanted = (own_bits + 0x7F7F7F7F7F7F7F7F) >> 7 & 0x0101010101010101;
      const std::uint64_t text = load<std::uint64_t>(block + at) & load<std::uint64_t>(&are_digits[at]) * 0xFF;
      store(copy + at, (text | 0x3030303030303030) & wanted * 0xFF);
    }
  }

  /// Writes the value of each number's last digits, two for each byte of a Token. Only a Token of 32 bits or more may
  /// get a longer number. Returns their end, after which it may have written up to 32 more.
  template <class Token>
  LOYD_INLINE static Token* convert(Numerals numerals, Token* out) {
    for (std::size_t block = 0; block < numerals.blocks; ++block) {
      prefetch_half(numerals.upcoming, block);
      const char* text = numerals.text + block * kBlockBytes;
      for (std::uint64_t ends = numerals.ends[block]; ends != 0; ends &= ends - 1)
        *out++ = static_cast<Token>(number_before<2 * sizeof(Token)>(text + std::countr_zero(ends)));
    }
    return out;
  }

 private:
  using Flags = std::array<std::uint8_t, kBlockBytes>;

  /// Written so that the compiler can use whatever vectors the base architecture has. A set that has the digits lists
  /// them first.
  template <ByteSet kSet>
  LOYD_INLINE static Flags matches(const char* block) {
    constexpr bool kHasDigits = kSet.contains('1');
    Flags flags;
    for (std::size_t at = 0; at < kBlockBytes; ++at) {
      const auto byte = static_cast<std::uint8_t>(block[at]);
      std::uint8_t flag = kHasDigits && static_cast<std::uint8_t>(byte - '0') < 10 ? 1 : 0;
#pragma GCC unroll 16
      for (std::size_t member = kHasDigits ? 10 : 0; member < kSet.size; ++member)
        flag -= static_cast<std::uint8_t>(byte == kSet.members[member] ? 0xFF : 0);
      flags[at] = flag;
    }
    return flags;
  }
};

}  // namespace loyd::simd
