#include "report/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.hpp"

namespace loyd {

Cell Cell::decimal(double value, int places) { return {Kind::kNumber, fmt::format("{:.{}f}", value, places)}; }

std::string Table::header() const {
  return style_ == PrintStyle::kTsv ? fmt::format("{}\n", fmt::join(fields_, "\t")) : "";
}

std::vector<std::string> Table::around(const Row& row) const {
  using enum Cell::Kind;
  const bool is_json = style_ == PrintStyle::kJsonl;
  std::vector<std::string> pieces(1);
  for (std::size_t column = 0; column < row.size(); ++column) {
    const auto& [kind, content, is_gap] = row[column];
    std::string& text = pieces.back();
    const bool is_quoted = is_json && (kind == kText || kind == kWord);
    if (is_json) {
      text += (column == 0 ? '{' : ',') + json_string(fields_[column]) + ':';
      text += is_quoted ? json_string(content) : kind == kNothing ? "null" : content;
    } else {
      if (column > 0) text += '\t';
      text += style_ == PrintStyle::kTsv && kind == kText ? tsv_file_name(content) : escape(content);
    }
    if (is_gap && is_quoted) text.pop_back();
    if (is_gap) pieces.emplace_back(is_quoted ? "\"" : "");
  }
  pieces.back() += is_json ? "}\n" : "\n";
  return pieces;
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
    const bool is_text = !rows.empty() && rows.front()[column].kind <= Cell::Kind::kWord;
    for (std::size_t index = 0; index < cells.size(); ++index) {
      lines[index] += is_text ? fmt::format("{:<{}}", cells[index], width) : fmt::format("{:>{}}", cells[index], width);
      lines[index] += column + 1 == fields_.size() ? "\n" : "  ";
    }
  }
  return fmt::format("{}", fmt::join(lines, ""));
}

}  // namespace loyd
