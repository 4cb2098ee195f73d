// What one word of the text stands for.
#pragma once

#include <bit>
#include <string>
#include <string_view>

#include "text/dialect.hpp"

namespace loyd {

constexpr std::size_t kLongestNumber = 64;
/// A row of a table or a grid is never cut, so it has a limit.
constexpr std::size_t kLongestRow = std::size_t{16} << 20;

constexpr std::string_view kSkipMissingAdvice = "; --skip-missing leaves out the missing values of a list";

/// How a number is written.
enum class NumberForm : std::uint8_t {
  kInteger,
  kWhole,           ///< 4.0 or 4e2
  kDecimal,         ///< only in a sequence
  kMayBeThousands,  ///< 1.234 or 1.000 in a sequence: a decimal, unless the point groups thousands
};

/// The token of a decimal is its bits, inverted. That is negative or huge, and so never passes for a sequence's length.
constexpr Value token_of_decimal(double decimal) { return ~std::bit_cast<Value>(decimal); }
constexpr double decimal_of_token(Value token) { return std::bit_cast<double>(~token); }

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
  Value value = 0;
  NumberForm form = NumberForm::kInteger;

  [[nodiscard]] bool is_bad() const { return kind >= Kind::kNegative; }
  [[nodiscard]] bool is_size() const { return kind == Kind::kSizeRows || kind == Kind::kSizeColumns; }
  [[nodiscard]] bool is_decimal() const { return form >= NumberForm::kDecimal; }
};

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
