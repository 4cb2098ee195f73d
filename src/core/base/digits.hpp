// Numbers to text, for the loops that write them by the million. These may write rubbish after the number, within
// kRoomForNumber bytes.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

namespace loyd {

/// The room for any 64-bit number, and a byte after it.
constexpr std::size_t kRoomForNumber = 21;

constexpr std::uint32_t kDigitGroup = 10'000;
/// The four digits of each number below kDigitGroup, a byte each, the first in the lowest.
extern const std::array<std::uint32_t, kDigitGroup> kDigitGroups;
static_assert(std::endian::native == std::endian::little);

constexpr std::uint32_t kEightDigits = kDigitGroup * kDigitGroup;

/// Up to eight digits, ready to be stored.
struct ShortText {
  std::uint64_t bytes;
  std::size_t length;

  char* write(char* out) const {
    std::memcpy(out, &bytes, sizeof bytes);
    return out + length;
  }
};

/// The eight digits of a number below kEightDigits, less its leading zeros, but `fewest` digits at least. There is no
/// branch on their count, since the lengths of shuffled numbers cannot be predicted.
inline ShortText short_text(std::uint64_t number, unsigned fewest = 1) {
  const auto small = static_cast<std::uint32_t>(number);
  const std::uint64_t low = kDigitGroups[small % kDigitGroup];
  const std::uint64_t digits = kDigitGroups[small / kDigitGroup] | low << 32;
  const auto zeros = static_cast<unsigned>(std::countr_zero(digits | std::uint64_t{1} << 8 * (8 - fewest))) / 8;
  return {(digits | 0x3030303030303030) >> 8 * zeros, 8 - zeros};
}

/// Writes any 64-bit number. Up to sixteen digits, neither its sign nor its length takes a branch.
template <class Number>
char* write_long_number(Number number, char* out) {
  const bool is_negative = std::cmp_less(number, 0);
  const std::uint64_t sign = -std::uint64_t{is_negative};
  const std::uint64_t magnitude = (static_cast<std::uint64_t>(number) ^ sign) - sign;
  *out = '-';
  out += is_negative ? 1 : 0;
  const std::uint64_t high = magnitude / kEightDigits;
  const bool has_top = high >= kEightDigits;
  const unsigned has_high = high != 0 ? 1 : 0;
  const ShortText high_text = short_text(has_top ? high % kEightDigits : high, has_top ? 8 : 1);
  const ShortText low_text = short_text(magnitude % kEightDigits, 1 + 7 * has_high);
  if (has_top) out = short_text(high / kEightDigits).write(out);
  return low_text.write(high_text.write(out) - 1 + has_high);
}

template <class Number>
char* write_number(Number number, char* out) {
  if (static_cast<std::uint64_t>(number) >= kEightDigits) [[unlikely]]
    return write_long_number(number, out);
  return short_text(static_cast<std::uint64_t>(number)).write(out);
}

constexpr std::uint32_t kTinyLimit = 128;

/// Writes a number below kTinyLimit. It is quicker, since where the next number goes does not wait for the table.
inline char* write_tiny_number(std::uint32_t number, char* out) {
  // The length comes from arithmetic, as comparisons would become branches.
  const std::uint32_t length = 1 + (number + kTinyLimit - 10) / kTinyLimit + (number + kTinyLimit - 100) / kTinyLimit;
  const std::uint32_t text = (kDigitGroups[number] | 0x30303030) >> 8 * (4 - length);
  std::memcpy(out, &text, sizeof text);
  return out + length;
}

/// Calls `loop(write)` with the quickest of the above that takes all of `numbers`.
template <class Range, class Loop>
auto with_number_writer(const Range& numbers, Loop loop) {
  using Number = typename Range::value_type;
  Number all_bits = 0;
  for (const Number number : numbers) all_bits |= number;
  if (static_cast<std::uint64_t>(all_bits) >= kTinyLimit)
    return loop([](Number number, char* out) { return write_number(number, out); });
  return loop([](Number number, char* out) { return write_tiny_number(static_cast<std::uint32_t>(number), out); });
}

}  // namespace loyd
