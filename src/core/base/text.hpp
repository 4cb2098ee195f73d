// Small helpers for the text of options and messages.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace loyd {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr char lower_case(char byte) { return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte | 0x20) : byte; }
constexpr bool is_line_end(char byte) { return byte == '\n' || byte == '\r'; }

inline bool is_all_digits(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }
bool has_control_byte(std::string_view text);

/// Whatever the case of their letters.
inline bool is_same_text(std::string_view one, std::string_view other) {
  return std::ranges::equal(one, other, [](char a, char b) { return lower_case(a) == lower_case(b); });
}

/// The text without those of `bytes` that it starts or ends with.
std::string_view without_ends(std::string_view text, std::string_view bytes);

/// What follows the last line end, or all of the text if it has none.
std::string_view last_line_of(std::string_view text);
constexpr bool is_continuation_byte(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

/// Valid UTF-8 on one line: a backslash, control characters and stray bytes become \\, \t, \n, \r or \xHH.
std::string escape(std::string_view bytes);
/// The same, but a backslash stays single.
std::string printable(std::string_view bytes);

/// The name escaped, and with ./ before it if a spreadsheet would take it for a formula or for the start of a quoted
/// cell.
std::string tsv_file_name(std::string_view name);

/// A JSON string. A stray byte becomes the text \xHH.
std::string json_string(std::string_view bytes);

/// The text escaped, cut short and in quotes.
std::string quote(std::string_view bytes);

/// "1 case", "2 cases"
std::string plural(std::uint64_t count, std::string_view noun);

/// "a", "a or b", "a, b or c"
std::string one_of(const std::vector<std::string>& choices);

/// The number that all of the text spells, if a Number holds it.
template <class Number>
std::optional<Number> parse_as(std::string_view text, int base = 10) {
  Number value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}
inline std::optional<std::uint64_t> parse_unsigned(std::string_view text) { return parse_as<std::uint64_t>(text); }

std::vector<std::string_view> split_at(std::string_view text, std::string_view separator);

using Replacement = std::pair<std::string_view, std::string_view>;
/// At each place, the first of the replacements that fits is made.
std::string with_replacements(std::string_view text, std::span<const Replacement> replacements);

/// `otherwise` if it is not set.
std::string_view environment_variable(const char* name, std::string_view otherwise = "");

}  // namespace loyd
