// The one writer of records, in each style of --print.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace loyd {

enum class PrintStyle : std::uint8_t { kText, kTsv, kJsonl };

struct Cell {
  /// A text is the name of a file or a program, which a spreadsheet must not take for a formula. A word stays as it is.
  enum class Kind : std::uint8_t { kText, kWord, kNumber, kNothing };

  static Cell text(std::string_view bytes) { return {Kind::kText, std::string(bytes)}; }
  static Cell word(std::string_view bytes) { return {Kind::kWord, std::string(bytes)}; }
  static Cell number(std::uint64_t value) { return {Kind::kNumber, std::to_string(value)}; }
  static Cell decimal(double value, int places);
  /// A cell whose content the caller of `Table::around` writes.
  static Cell gap(Kind kind = Kind::kNumber) { return {kind, "", true}; }

  Kind kind = Kind::kNothing;
  std::string content;
  bool is_gap = false;
};

using Row = std::vector<Cell>;

class Table {
 public:
  Table(PrintStyle style, std::vector<std::string> fields) : style_(style), fields_(std::move(fields)) {}

  /// A line for tsv, else nothing.
  [[nodiscard]] std::string header() const;
  /// Plain text is parted by tabs, as tsv is.
  [[nodiscard]] std::string line(const Row& row) const { return around(row).front(); }
  /// The pieces of a line before, between and after its gaps, for lines that are too many or too long to make as rows.
  [[nodiscard]] std::vector<std::string> around(const Row& row) const;
  /// Plain text is set in columns, under the names of the fields.
  [[nodiscard]] std::string whole(const std::vector<Row>& rows) const;

 private:
  PrintStyle style_;
  std::vector<std::string> fields_;
};

}  // namespace loyd
