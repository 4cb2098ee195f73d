// The scalar scanner: it defines where words start and end, and what a comment and a separator are.
// It reads what the kernels pass on, all of a grid, and text again for a message. The kernels are tested against it.
#pragma once

#include <optional>
#include <string_view>

#include "text/cells.hpp"
#include "text/word.hpp"

namespace loyd {

/// The length of the separator that `text` starts with, or 0.
std::size_t separator_length(std::string_view text);

class Scanner {
 public:
  /// The byte before `text` must be readable.
  Scanner(std::string_view text, const Dialect& dialect, bool ends_file, bool starts_in_comment = false);

  std::optional<Word> next() { return cells_ ? next_in_cells() : next_word(); }

  /// Just after the last word, or at the end of the text.
  [[nodiscard]] const char* position() const { return next_; }
  /// The missing values, or rows with one, that it has passed over in a table.
  [[nodiscard]] std::size_t left_out() const { return cells_ ? cells_->left_out : 0; }

  // What the scanner has passed. Its user may reset `row_ended`.
  std::size_t line_ends = 0;
  const char* line_start = nullptr;  ///< after the last line end
  bool row_ended = false;
  bool in_comment;

 private:
  std::optional<Word> next_word();
  std::optional<Word> next_in_cells();
  std::optional<Word> first_word_of(const DataCell& cell);
  void move_to(std::string_view text, LineCount lines);
  void skip_gap();
  [[nodiscard]] bool is_end_of_file_mark(const char* at) const;
  [[nodiscard]] const char* end_of_word(const char* at) const;
  [[nodiscard]] std::size_t passed_word_length() const;

  const char* next_;
  const char* end_;  ///< of the text, or of the cell that is being read
  const char* text_end_;
  Dialect dialect_;
  bool ends_file_;
  std::optional<Word> second_of_size_;
  std::optional<DataCells> cells_;
  std::string_view cell_content_;  ///< the cell that is being read, without the spaces at its ends
};

}  // namespace loyd
