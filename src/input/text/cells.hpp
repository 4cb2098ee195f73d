// The cells of a table or a grid that hold its data.
#pragma once

#include <vector>

#include "text/csv.hpp"
#include "text/word.hpp"

namespace loyd {

struct DataCell {
  /// Of kind kText if the text is still to be read. Else it is an empty cell that is the blank, or a fault of the row.
  Word word;
  LineCount lines;
  bool starts_row = false;
};

/// A row is checked as a whole before any of its cells is given.
class DataCells {
 public:
  /// The text is whole rows, unless it ends the file or one is too long. The dialect has `cells`.
  DataCells(std::string_view text, const Dialect& dialect, bool ends_file);

  /// Null at the end of the text. It is valid until the next call.
  const DataCell* next() {
    while (given_ == row_.size()) {
      if (rows_.is_done()) return nullptr;
      read_row();
    }
    return &row_[given_++];
  }

  /// Of the rows that have been read.
  [[nodiscard]] LineCount lines() const { return rows_.lines(); }

  std::size_t left_out = 0;  ///< missing values, or pairs with one

 private:
  void read_row();
  void read_table_row();
  void read_grid_row();
  void settle_empty_cells();
  void settle_missing_values();
  [[nodiscard]] bool is_at_remark() const;

  CsvRows rows_;
  const CellLayout& layout_;
  Dialect dialect_;
  bool ends_file_;
  std::vector<DataCell> row_;
  std::size_t given_ = 0;
};

std::string_view without_outer_spaces(std::string_view text);

/// Without the spaces of any kind at its ends. Most cells are spared the search for those.
inline std::string_view trimmed(std::string_view text) {
  const auto is_visible = [](char byte) { return static_cast<signed char>(byte) > ' '; };
  return text.empty() || (is_visible(text.front()) && is_visible(text.back())) ? text : without_outer_spaces(text);
}

/// Whether `text` starts with the table's header, as it does where files have been joined.
bool starts_with_header(std::string_view text, const CellLayout& layout);

/// What spreadsheets put before the sum or the mean of a column.
bool is_summary_label(std::string_view text);

/// The cells of a grid's line, up to a comment, without their spaces and quotes. The delimiter | stands for any
/// vertical bar.
std::vector<std::string_view> grid_cells(std::string_view line, char delimiter);

/// Whether a line has only what is drawn between rows, such as +---+ or |:-:|.
bool is_drawn_line(std::string_view line);

}  // namespace loyd
