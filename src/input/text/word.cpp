#include "text/word.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/text.hpp"

namespace loyd {
namespace {

using Kind = Word::Kind;

std::string_view without_sign(std::string_view text) {
  return text.substr(text.starts_with('+') || text.starts_with('-') ? 1 : 0);
}

/// std::from_chars takes a minus sign, but no plus sign.
std::string_view without_plus(std::string_view text) {
  return text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
}

Word read_integer(std::string_view text, std::string_view digits, Kind kind) {
  Word word{text, kind, 0};
  if (std::from_chars(digits.data(), digits.data() + digits.size(), word.value).ec != std::errc{})
    word.kind = Kind::kOverflow;
  return word;
}

bool is_blank_mark(std::string_view text, const Dialect& dialect) {
  constexpr auto kRarerMarks = std::to_array<std::string_view>({"-", "--", "__", "*", "null", "NULL", "None"});
  return text == dialect.blank || text == "x" || text == "X" || text == "_" || text == "." ||
         (dialect.is_lenient && std::ranges::find(kRarerMarks, text) != kRarerMarks.end());
}

/// The digits on both sides of the x in "3x4".
std::optional<std::pair<std::string_view, std::string_view>> sides_of(std::string_view text) {
  for (const std::string_view times : {"x", "X", "\xC3\x97"}) {
    const std::size_t at = text.find(times);
    if (at != std::string_view::npos && is_all_digits(text.substr(0, at)) &&
        is_all_digits(text.substr(at + times.size())))
      return std::pair(text.substr(0, at), text.substr(at + times.size()));
  }
  return std::nullopt;
}

bool may_group_thousands(std::string_view number) {
  constexpr std::size_t kPointAndGroup = 4;
  if (number.size() <= kPointAndGroup || number.size() > kPointAndGroup + 3 || number.front() == '0') return false;
  const std::size_t point = number.size() - kPointAndGroup;
  return number[point] == '.' && is_all_digits(number.substr(0, point)) && is_all_digits(number.substr(point + 1));
}

/// Of a text whose nearest double is a whole number. Empty if it is too large to be sure of.
std::optional<Value> whole_value(std::string_view number, double nearest) {
  constexpr double kExactBelow = 0x1p53;
  if (std::abs(nearest) < kExactBelow) return static_cast<Value>(nearest);
  const std::size_t point = number.find('.');
  if (point == std::string_view::npos || number.find_first_not_of('0', point + 1) != std::string_view::npos)
    return std::nullopt;
  const Word exact = read_integer(number, number.substr(0, point), Kind::kNumber);
  return exact.is_bad() ? std::nullopt : std::optional(exact.value);
}

Word read_decimal(std::string_view text, bool is_sequence) {
  const std::string_view number = without_plus(text);
  double nearest = 0;
  const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), nearest);
  if (error == std::errc::invalid_argument || end != number.data() + number.size() || std::isnan(nearest))
    return {text};
  if (error != std::errc{}) return {text, Kind::kOutOfRange};
  if (is_sequence && may_group_thousands(without_sign(text)))
    return {text, Kind::kNumber, decimal_key(nearest), NumberForm::kMayBeThousands};
  if (const std::optional<Value> whole = std::trunc(nearest) == nearest ? whole_value(number, nearest) : std::nullopt)
    return {text, Kind::kNumber, *whole, NumberForm::kWhole};
  if (is_sequence) return {text, Kind::kNumber, decimal_key(nearest), NumberForm::kDecimal};
  return {text, std::isinf(nearest) ? Kind::kText : Kind::kFraction};
}

Word read_number(std::string_view text, const Dialect& dialect) {
  constexpr std::string_view kTypesetMinus = "\xE2\x88\x92";
  if (dialect.is_lenient && dialect.is_sequence && text.starts_with(kTypesetMinus)) {
    Word word = read_number(fmt::format("-{}", text.substr(kTypesetMinus.size())), dialect);
    word.text = text;
    return word;
  }
  if (is_all_digits(without_sign(text))) return read_integer(text, without_plus(text), Kind::kNumber);
  if (dialect.is_lenient) return read_decimal(text, dialect.is_sequence);
  const bool is_fraction = std::ranges::any_of(text, is_digit) && text.find_first_of(".eE") != std::string_view::npos &&
                           text.find_first_not_of("0123456789+-.eE") == std::string_view::npos;
  return {text, is_fraction ? Kind::kFraction : Kind::kText};
}

std::string_view reason_of(Kind kind) {
  switch (kind) {
    case Kind::kNegative:
      return ", which is negative";
    case Kind::kFraction:
      return ", which is not written as a whole number";
    case Kind::kOverflow:
      return ", which does not fit a signed 64-bit integer";
    case Kind::kOutOfRange:
      return ", which is outside the range of a double";
    case Kind::kBlankMark:
      return ", which marks a blank";
    case Kind::kGrouped:
      return ", which may be one number with grouped thousands: remove the commas, or put spaces for them";
    case Kind::kBracketed:
      return ", which may be negative: remove the brackets, or write a minus sign";
    case Kind::kCommaInCell:
      return "; a cell holds one number, with a decimal point and with no commas that group thousands";
    case Kind::kMissing:
      return kSkipMissingAdvice;
    default:
      return "";
  }
}

std::string describe_row_fault(const Word& word, std::string_view expected) {
  switch (word.kind) {
    case Kind::kEmptyCell:
      return fmt::format("expected {}, found an empty cell", expected);
    case Kind::kEmptyValue:
      return fmt::format("expected {}, found an empty cell{}", expected, kSkipMissingAdvice);
    case Kind::kTextAfterQuote:
      return "text follows the quote that closes this cell; a quote may be missing, or need to be doubled";
    case Kind::kTotals:
      return fmt::format("the row {} may sum up the others; remove it, or give --as-is if it is data",
                         quote(word.text));
    case Kind::kMissingCell:
      return fmt::format("the row ends before column {}", word.value);
    case Kind::kExtraCell:
      return fmt::format("the table has {}, but this row has more; a cell that holds the delimiter needs quotes",
                         plural(static_cast<std::uint64_t>(word.value), "column"));
    case Kind::kOpenQuote:
      return "the quote that opens this cell is not closed";
    default:
      return fmt::format("the row is longer than {} MiB", kLongestRow >> 20);
  }
}

}  // namespace

Word read_word(std::string_view text, const Dialect& dialect) {
  if (text.size() > kLongestNumber) return {text, Kind::kTooLong};
  Word word = read_number(text, dialect);
  if (dialect.is_sequence) {
    const bool may_be_skipped = word.kind == Kind::kText && dialect.is_lenient && !dialect.has_lengths;
    return may_be_skipped && is_missing_value(text) ? Word{text, Kind::kMissing} : word;
  }
  if (word.kind == Kind::kNumber && word.value == dialect.blank_number) return {text, Kind::kBlankMark, word.value};
  if (is_blank_mark(text, dialect)) return {text, Kind::kBlankMark};
  if (text.front() == '-' && (word.kind == Kind::kNumber || word.kind == Kind::kOverflow))
    return {text, Kind::kNegative};
  const auto sides = word.kind == Kind::kText ? sides_of(text) : std::nullopt;
  return sides ? read_integer(text, sides->first, Kind::kSizeRows) : word;
}

bool is_missing_value(std::string_view word) {
  constexpr auto kSpellings = std::to_array<std::string_view>({"na", "n/a", "#n/a", "nan", "-nan", "null", "none"});
  return std::ranges::any_of(kSpellings, [&](std::string_view spelling) { return is_same_text(word, spelling); });
}

Word columns_of_size(const Word& rows) {
  return read_integer(rows.text, sides_of(rows.text)->second, Kind::kSizeColumns);
}

Word read_digit(std::string_view text, const Dialect& dialect) {
  constexpr int kHexadecimal = 16;
  std::size_t size = 1;
  while (size < std::min<std::size_t>(text.size(), 4) && (text[0] & 0x80) != 0 && is_continuation_byte(text[size]))
    ++size;
  Word word{text.substr(0, size), Kind::kNumber};
  if (is_blank_mark(word.text, dialect)) return {word.text, Kind::kBlankMark};
  if (std::from_chars(text.data(), text.data() + 1, word.value, kHexadecimal).ec != std::errc{})
    word.kind = Kind::kText;
  return word;
}

std::string unexpected_word(const Word& word, std::string_view expected) {
  if (word.kind >= Kind::kEmptyCell) return describe_row_fault(word, expected);
  std::string why(reason_of(is_decimal(word.form) ? Kind::kFraction : word.kind));
  if (word.kind == Kind::kTooLong) why = fmt::format(", which is longer than {} characters", kLongestNumber);
  if (word.kind == Kind::kText && word.text.starts_with('#'))
    why = ", which may be a spreadsheet's error value; a comment starts with # and a space";
  // These are U+FF10 to U+FF19.
  if (word.text.starts_with("\xEF\xBC") && word.text.substr(2, 1) >= "\x90" && word.text.substr(2, 1) <= "\x99")
    why = ", which has full-width digits";
  // The rest of a word that is too long may have been cut off.
  if (word.text.substr(0, kLongestNumber).find('\0') != std::string_view::npos)
    why = "; zero bytes suggest a binary file, or UTF-16 with no byte-order mark";
  return fmt::format("expected {}, found {}{}", expected, quote(word.text), why);
}

}  // namespace loyd
