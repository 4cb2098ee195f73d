// How the text of a file is read. All of it is decided before the file is cut into chunks.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "kernels/text_kernels.hpp"

namespace loyd {

/// Which cells of each row hold the data. Columns count from 0.
struct CellLayout {
  enum class Kind : std::uint8_t {
    kTable,  ///< by the rules of CSV; only the columns from `first` to `last` are read
    kPairs,  ///< the same, but only those two
    kGrid,   ///< all is read but the drawn lines, and an empty cell in those columns is the blank
  };

  Kind kind = Kind::kTable;
  char delimiter = ',';  ///< a space stands for a run of them
  std::size_t first = 0;
  std::size_t last = 0;
  std::size_t width = 0;  ///< the columns that a table has
  std::string header;     ///< the row that is skipped wherever it comes again; may be empty

  [[nodiscard]] bool is_grid() const { return kind == Kind::kGrid; }
};

struct Dialect {
  bool is_sequence = false;
  char row_end = '\0';           ///< a closing bracket or a slash, which ends a row as a line end does
  bool marks_rows = false;       ///< work out `row_starts` and `row_pending`
  bool checks_spelling = false;  ///< work out `is_canonical`
  bool reads_past_bad_words = false;
  Spelling spelling;         ///< what `is_canonical` allows
  bool is_lenient = false;   ///< also takes decimals, code fences and the rarer blank marks
  bool has_lengths = false;  ///< each sequence says how long it is
  bool has_case_on_each_line = false;
  bool has_strict_gaps = false;  ///< one kind of separator, and brackets only around a sequence
  bool skips_missing = false;
  bool counts_totals = false;         ///< a table's row of totals is data
  bool is_digits = false;             ///< each character is a tile, and each word a row
  std::size_t digits_in_word = 0;     ///< 0 while that is not known
  std::string_view blank;             ///< the word that --blank names
  std::optional<Value> blank_number;  ///< the same, if it is a number
  const CellLayout* cells = nullptr;

  /// Each token has a word of its own, which can be read again without what comes before it.
  [[nodiscard]] bool is_plain() const { return !is_digits && cells == nullptr; }
};

}  // namespace loyd
