#include "options/values.hpp"

#include <charconv>

#include "questions/answer_reader.hpp"

namespace loyd {

std::uint64_t number_within(const OptionText& given, std::uint64_t least, std::uint64_t most) {
  const std::optional<std::uint64_t> number = parse_unsigned(given.text);
  if (!number || *number < least || *number > most)
    given.must_be(fmt::format("a whole number from {} to {}", least, most));
  return *number;
}

std::string parse_line(const OptionText& given) {
  if (folded(given.text).empty() || has_control_byte(given.text)) given.must_be("one line of text");
  return given.text;
}

std::uint64_t parse_bytes(const OptionText& given) {
  const std::size_t digits = std::min(given.text.find_first_not_of("0123456789"), given.text.size());
  const std::uint64_t number = parse_unsigned(given.text.substr(0, digits)).value_or(0);
  const std::string unit = folded(given.text.substr(digits));
  unsigned shift = 0;
  for (const std::string prefix : {"", "K", "M", "G", "T"}) {
    const bool matches = unit == prefix || unit == prefix + "B" || (shift > 0 && unit == prefix + "IB");
    if (matches && number > 0 && number <= kLargestCount >> shift) return number << shift;
    shift += 10;
  }
  given.must_be("a size such as 500, 64K, 100M or 2G");
}

double parse_seconds(const OptionText& given) {
  constexpr std::array<std::pair<std::string_view, double>, 5> kUnits = {
      {{"", 1}, {"s", 1}, {"ms", 0.001}, {"m", 60}, {"h", 3600}}};
  constexpr double kLongest = 1e7;
  double number = 0;
  const char* end = given.text.data() + given.text.size();
  const std::string_view unit(std::from_chars(given.text.data(), end, number, std::chars_format::fixed).ptr, end);
  for (const auto& [name, seconds] : kUnits) {
    if (unit == name && number * seconds >= 0.001 && number * seconds <= kLongest) return number * seconds;
  }
  given.must_be("a time such as 500ms, 2.5s or 10m");
}

ValueRange parse_values(const OptionText& given) {
  const std::optional<ValueRange> values = parse_value_range(given.text);
  if (!values) given.must_be("LOW..HIGH in whole numbers of 64 bits, such as 0..999");
  return *values;
}

std::optional<bool> parse_solvable(const OptionText& given) {
  const std::size_t index = given.index_among({"mixed", "yes", "no"});
  return index == 0 ? std::nullopt : std::optional(index == 1);
}

}  // namespace loyd
