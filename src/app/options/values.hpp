// The kinds of value that options take. Each function throws FaultError for one that is malformed.
#pragma once

#include "files/paths.hpp"
#include "formats/bounds.hpp"
#include "options/option.hpp"

namespace loyd {

/// Far enough from 2^64 for sums.
constexpr std::uint64_t kLargestCount = std::uint64_t{1} << 56;

std::uint64_t number_within(const OptionText& given, std::uint64_t least, std::uint64_t most);

template <auto kLeast, auto kMost>
decltype(kMost) parse_number(const OptionText& given) {
  return static_cast<decltype(kMost)>(number_within(given, kLeast, kMost));
}

inline std::uint64_t parse_count(const OptionText& given) { return number_within(given, 1, kLargestCount); }
inline std::string parse_text(const OptionText& given) { return given.text; }
/// Text with no control byte, and with more than spaces.
std::string parse_line(const OptionText& given);
/// "100", "64K", "100M", "2G" or "1T", perhaps with "B" or "iB" after it.
std::uint64_t parse_bytes(const OptionText& given);
/// "2", "0.25s", "500ms", "10m" or "1h".
double parse_seconds(const OptionText& given);
ValueRange parse_values(const OptionText& given);
/// Empty for "mixed".
std::optional<bool> parse_solvable(const OptionText& given);

}  // namespace loyd
