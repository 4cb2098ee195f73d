// What one word of the text stands for.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "text/decimals.hpp"
#include "text/dialect.hpp"

namespace loyd {

constexpr std::size_t kLongestNumber = 64;
/// A row of a table or a grid is never cut, so it has a limit.
constexpr std::size_t kLongestRow = std::size_t{16} << 20;

constexpr std::string_view kSkipMissingAdvice = "; --skip-missing leaves out the missing values of a list";

/// The text of one token.
struct Word {
  enum class Kind : std::uint8_t {
    kNumber,
    kBlankMark,    ///< on a board; its token is 0, but if the mark is a number, `value` is that
    kSizeRows,     ///< the first token of "3x4"
    kSizeColumns,  ///< its second
    // The rest are bad wherever they stand.
    kNegative,  ///< on a board
    kFraction,
    kOverflow,    ///< past 64 bits
    kOutOfRange,  ///< of a double
    kTooLong,
    kGrouped,    ///< 1,234 alone on a line of a sequence; `value` counts its groups
    kBracketed,  ///< (5) alone on a line of a sequence
    kCommaInCell,
    kMissing,  ///< NA or the like, in a sequence
    kText,
    // These are faults of a table's row.
    kEmptyCell,
    kEmptyValue,  ///< an empty cell that --skip-missing leaves out
    kMissingCell,
    kExtraCell,
    kOpenQuote,
    kTextAfterQuote,
    kTotals,
    kLongRow,
  };

  std::string_view text;
  Kind kind = Kind::kText;
  Value value = 0;  ///< of a decimal, its key
  NumberForm form = NumberForm::kInteger;

  [[nodiscard]] bool is_bad() const { return kind >= Kind::kNegative; }
  [[nodiscard]] bool is_size() const { return kind == Kind::kSizeRows || kind == Kind::kSizeColumns; }
};

/// Reads the number at the start of `text` if it has a usual form: a few digits, and in a sequence a minus sign or a
/// point. Any other is a bad word. For that, and if the word goes on after the number, the caller uses `read_word`.
[[gnu::always_inline]] inline Word read_usual_number(std::string_view text, const Dialect& dialect) {
  // So many digits are exact as a double, as are these powers. One division then gives the nearest double.
  static constexpr std::array kPowersOfTen = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                              1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  constexpr std::size_t kMostDigits = 18;
  // Signs are often random, so no branch depends on one.
  const std::size_t first = dialect.is_sequence && !text.empty() ? static_cast<std::size_t>(text.front() == '-') : 0;
  std::uint64_t digits = 0;
  const auto read_digits = [&](std::size_t at) {
    for (; at < text.size() && is_digit(text[at]); ++at) digits = digits * 10 + static_cast<unsigned>(text[at] - '0');
    return at;
  };
  const auto with_sign = [&] { return static_cast<Value>((digits ^ -first) + first); };
  const std::size_t point = read_digits(first);
  if (point == first || point - first > kMostDigits) return {};
  if (point == text.size() || text[point] != '.' || !dialect.is_sequence || !dialect.is_lenient) {
    const bool is_blank = with_sign() == dialect.blank_number;
    return {{text.data(), point}, is_blank ? Word::Kind::kBlankMark : Word::Kind::kNumber, with_sign()};
  }
  const std::string_view number(text.data(), read_digits(point + 1));
  const std::size_t places = number.size() - point - 1;
  if (point - first + places >= kPowersOfTen.size()) return {number};
  const double nearest = static_cast<double>(with_sign()) / kPowersOfTen[places];
  if (places == 3 && point - first <= 3 && text[first] != '0')
    return {number, Word::Kind::kNumber, decimal_key(nearest), NumberForm::kMayBeThousands};
  if (const auto whole = static_cast<Value>(nearest); static_cast<double>(whole) == nearest)
    return {number, Word::Kind::kNumber, whole, NumberForm::kWhole};
  return {number, Word::Kind::kNumber, decimal_key(nearest), NumberForm::kDecimal};
}

/// Reads all of `text`, which is not empty, as one word. For a size such as 3x4 it gives the first token.
Word read_word(std::string_view text, const Dialect& dialect);
/// Whether a word is what programs write for a value that is missing, such as NA.
bool is_missing_value(std::string_view word);
/// The second token of a size.
Word columns_of_size(const Word& rows);
/// Reads the first character of `text` as a tile of a digit string.
Word read_digit(std::string_view text, const Dialect& dialect);

/// Says that `word` stands where `expected`, such as "a tile", should.
std::string unexpected_word(const Word& word, std::string_view expected);

}  // namespace loyd
