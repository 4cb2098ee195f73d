#include "report/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.hpp"

namespace loyd {
namespace {

std::string json_value(const Cell& cell) {
  if (cell.kind == Cell::Kind::kNothing) return "null";
  return cell.kind == Cell::Kind::kText ? json_string(cell.content) : cell.content;
}

}  // namespace

Cell Cell::decimal(double value, int places) { return {Kind::kNumber, fmt::format("{:.{}f}", value, places)}; }

std::string Table::header() const {
  return style_ == PrintStyle::kTsv ? fmt::format("{}\n", fmt::join(fields_, "\t")) : "";
}

std::string Table::line(const Row& row) const {
  std::vector<std::string> parts;
  parts.reserve(row.size());
  for (std::size_t column = 0; column < row.size(); ++column) {
    const Cell& cell = row[column];
    if (style_ == PrintStyle::kJsonl) {
      parts.push_back(json_string(fields_[column]) + ':' + json_value(cell));
    } else {
      // All text that a user can put at the start of a cell is the name of a file or a program.
      const bool may_be_name = style_ == PrintStyle::kTsv && cell.kind == Cell::Kind::kText;
      parts.push_back(may_be_name ? tsv_file_name(cell.content) : escape(cell.content));
    }
  }
  return style_ == PrintStyle::kJsonl ? fmt::format("{{{}}}\n", fmt::join(parts, ","))
                                      : fmt::format("{}\n", fmt::join(parts, "\t"));
}

std::string Table::whole(const std::vector<Row>& rows) const {
  std::string text = header();
  if (style_ != PrintStyle::kText) {
    for (const Row& row : rows) text += line(row);
    return text;
  }
  std::vector<std::string> lines(rows.size() + 1);
  for (std::size_t column = 0; column < fields_.size(); ++column) {
    std::vector<std::string> cells = {fields_[column]};
    for (const Row& row : rows) cells.push_back(escape(row[column].content));
    const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size();
    const bool is_text = !rows.empty() && rows.front()[column].kind == Cell::Kind::kText;
    for (std::size_t index = 0; index < cells.size(); ++index) {
      lines[index] += is_text ? fmt::format("{:<{}}", cells[index], width) : fmt::format("{:>{}}", cells[index], width);
      lines[index] += column + 1 == fields_.size() ? "\n" : "  ";
    }
  }
  return fmt::format("{}", fmt::join(lines, ""));
}

}  // namespace loyd
