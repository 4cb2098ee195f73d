// Reports of a few rows, in each style of --print.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace loyd {

enum class PrintStyle : std::uint8_t { kText, kTsv, kJsonl };

struct Cell {
  enum class Kind : std::uint8_t { kText, kNumber, kNothing };

  static Cell text(std::string_view bytes) { return {Kind::kText, std::string(bytes)}; }
  static Cell number(std::uint64_t value) { return {Kind::kNumber, std::to_string(value)}; }
  static Cell decimal(double value, int places);

  Kind kind = Kind::kNothing;
  std::string content;
};

using Row = std::vector<Cell>;

class Table {
 public:
  Table(PrintStyle style, std::vector<std::string> fields) : style_(style), fields_(std::move(fields)) {}

  /// A line for tsv, else nothing.
  [[nodiscard]] std::string header() const;
  /// Plain text is parted by tabs, as tsv is.
  [[nodiscard]] std::string line(const Row& row) const;
  /// Plain text is set in columns, under the names of the fields.
  [[nodiscard]] std::string whole(const std::vector<Row>& rows) const;

 private:
  PrintStyle style_;
  std::vector<std::string> fields_;
};

}  // namespace loyd
