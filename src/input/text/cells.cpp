#include "text/cells.hpp"

#include <algorithm>

#include "text/scanner.hpp"

namespace loyd {
namespace {

constexpr std::size_t kBoxBytes = 3;

/// Of U+2500 to U+257F.
bool starts_with_box_character(std::string_view text) {
  return text.size() >= kBoxBytes && (text.starts_with("\xE2\x94") || text.starts_with("\xE2\x95"));
}

std::size_t delimiter_length(std::string_view text, char delimiter) {
  if (text.front() == delimiter) return 1;
  return delimiter == '|' && starts_with_box_character(text) ? kBoxBytes : 0;
}

/// The length of the space that `text` starts with, or 0.
std::size_t space_length(std::string_view text) {
  const char byte = text.front();
  if (byte == ' ' || byte == '\t' || byte == '\x1A' || is_line_end(byte)) return 1;
  return (byte & 0x80) != 0 ? separator_length(text) : 0;
}

std::string_view without_quotes(std::string_view text) {
  const bool is_quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
  return is_quoted ? trimmed(text.substr(1, text.size() - 2)) : text;
}

/// Spares most cells the search for spaces.
bool has_content(std::string_view text) { return !text.empty() && (text.front() > ' ' || !trimmed(text).empty()); }

bool is_empty_cell(const DataCell& cell) { return !has_content(cell.word.text); }

}  // namespace

bool starts_with_header(std::string_view text, const CellLayout& layout) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  const std::size_t size = layout.header.size();
  return size > 0 && text.starts_with(layout.header) && (text.size() == size || is_line_end(text[size]));
}

bool is_summary_label(std::string_view text) {
  if (text.empty() || text.front() < 'A') return false;
  if (text.ends_with(':')) text.remove_suffix(1);
  constexpr auto kLabels =
      std::to_array<std::string_view>({"total", "totals", "grand total", "subtotal", "sum", "average", "mean"});
  return std::ranges::any_of(
      kLabels, [text](std::string_view label) { return std::ranges::equal(text, label, {}, lower_case); });
}

std::string_view without_outer_spaces(std::string_view text) {
  while (!text.empty() && space_length(text) > 0) text.remove_prefix(space_length(text));
  while (!text.empty()) {
    std::size_t last = text.size() - 1;
    while (last > 0 && is_continuation_byte(text[last])) --last;
    if (space_length(text.substr(last)) != text.size() - last) break;
    text = text.substr(0, last);
  }
  return text;
}

std::vector<std::string_view> grid_cells(std::string_view line, char delimiter) {
  line = line.substr(0, line.find('#'));
  std::vector<std::string_view> cells;
  std::size_t start = 0;
  for (std::size_t at = 0; at < line.size();) {
    const std::size_t length = delimiter_length(line.substr(at), delimiter);
    if (length > 0) cells.push_back(without_quotes(trimmed(line.substr(start, at - start))));
    at += std::max<std::size_t>(length, 1);
    if (length > 0) start = at;
  }
  cells.push_back(without_quotes(trimmed(line.substr(start))));
  return cells;
}

bool is_drawn_line(std::string_view line) {
  for (; !line.empty(); line.remove_prefix(starts_with_box_character(line) ? kBoxBytes : 1)) {
    const bool is_stroke = std::string_view(" \t+-=_:|").find(line.front()) != std::string_view::npos;
    if (!is_stroke && !starts_with_box_character(line)) return false;
  }
  return true;
}

DataCells::DataCells(std::string_view text, const Dialect& dialect, bool ends_file)
    : rows_(text, dialect.cells->delimiter), layout_(*dialect.cells), dialect_(dialect), ends_file_(ends_file) {}

void DataCells::read_row() {
  row_.clear();
  given_ = 0;
  const std::string_view start = rows_.rest().substr(0, 0);
  const LineCount lines = rows_.lines();
  if (layout_.is_grid()) {
    read_grid_row();
  } else if (is_at_remark() || starts_with_header(rows_.rest(), layout_)) {
    rows_.read_line();
  } else {
    read_table_row();
  }
  const bool is_cut = rows_.is_done() && !ends_file_ && rows_.lines().line_start != rows_.rest().data();
  if (is_cut && (row_.empty() || row_.front().word.kind != Word::Kind::kOpenQuote))
    row_.assign(1, {{start, Word::Kind::kLongRow}, lines});
  if (!row_.empty()) row_.front().starts_row = true;
}

/// A comment, a code fence, or the line under the header of a Markdown table. With a quote, it is a row like any other.
bool DataCells::is_at_remark() const {
  const std::string_view rest = rows_.rest();
  if (rest.front() != '#' && rest.front() != '`' && layout_.delimiter != '|') return false;
  const std::string_view line(rest.begin(), std::ranges::find_if(rest, is_line_end));
  if (line.starts_with("# ") || line.starts_with("```"))
    return line.find_first_of(layout_.delimiter == ' ' ? "\"" : std::string{layout_.delimiter, '"'}) ==
           std::string_view::npos;
  return layout_.delimiter == '|' && line.find('-') != std::string_view::npos && is_drawn_line(line);
}

void DataCells::read_table_row() {
  DataCell last;
  std::size_t columns = 0;
  bool is_empty = true;
  std::optional<DataCell> fault;
  const bool takes_all = layout_.kind == CellLayout::Kind::kTable;
  const bool refuses_totals = dialect_.is_sequence && !dialect_.counts_totals;
  // A missing cell leaves no trace among spaces, and shifts those after it.
  const std::size_t fewest = layout_.delimiter == ' ' ? layout_.width : layout_.last + 1;
  const bool is_quoted = rows_.rest().starts_with('"');
  const CsvRows::End end = rows_.read_row([&](std::size_t column, std::string_view text, LineCount lines) {
    last.word.text = text;
    last.lines = lines;
    columns = column + 1;
    if (is_empty && refuses_totals && is_summary_label(trimmed(text))) fault = {{text, Word::Kind::kTotals}, lines};
    if (rows_.has_text_after_quote() && !fault) fault = {{text.substr(0, 1), Word::Kind::kTextAfterQuote}, lines};
    is_empty = is_empty && !has_content(text);
    if (column >= layout_.width && !fault && has_content(text))
      fault = {{text, Word::Kind::kExtraCell, static_cast<Value>(layout_.width)}, lines};
    if (column == layout_.first || column == layout_.last ||
        (takes_all && column > layout_.first && column < layout_.last))
      row_.push_back({{text}, lines});
  });
  if (end == CsvRows::End::kOpenQuote) {
    fault = {{last.word.text.substr(0, 1), Word::Kind::kOpenQuote}, last.lines};
  } else if (columns < fewest && !is_empty && !fault) {
    fault = {{last.word.text, Word::Kind::kMissingCell, static_cast<Value>(fewest)}, last.lines};
  }
  if (fault) return row_.assign(1, *fault);
  // An empty row holds no data, but "" is how a table of one column has a missing value.
  if (is_empty && !(dialect_.is_sequence && is_quoted && layout_.width == 1)) return row_.clear();
  if (dialect_.is_sequence) return settle_missing_values();
  if (std::ranges::any_of(row_, is_empty_cell)) settle_empty_cells();
}

void DataCells::settle_empty_cells() {
  const Word::Kind kind = std::ranges::all_of(row_, is_empty_cell) ? Word::Kind::kEmptyCell : Word::Kind::kBlankMark;
  for (DataCell& cell : row_) {
    if (is_empty_cell(cell)) cell.word = {cell.word.text.substr(0, 0), kind};
  }
}

void DataCells::settle_missing_values() {
  const auto is_missing = [](const DataCell& cell) {
    return is_empty_cell(cell) || is_missing_value(trimmed(cell.word.text));
  };
  const auto first = std::ranges::find_if(row_, is_missing);
  if (first == row_.end()) return;
  // A sequence that vanished would shift the answers after it.
  const bool would_vanish = dialect_.has_case_on_each_line && std::ranges::all_of(row_, is_missing);
  if (!dialect_.skips_missing || would_vanish) {
    const Word::Kind empty = would_vanish ? Word::Kind::kEmptyCell : Word::Kind::kEmptyValue;
    const Word::Kind named = would_vanish ? Word::Kind::kEmptyCell : Word::Kind::kMissing;
    row_.assign(1, {{trimmed(first->word.text), is_empty_cell(*first) ? empty : named}, first->lines});
  } else if (layout_.kind == CellLayout::Kind::kPairs) {
    ++left_out;
    row_.clear();
  } else {
    left_out += std::erase_if(row_, is_missing);
  }
}

void DataCells::read_grid_row() {
  const LineCount lines = rows_.lines();
  const std::string_view line = rows_.read_line();
  if (is_drawn_line(line)) return;
  const std::vector<std::string_view> cells = grid_cells(line, layout_.delimiter);
  if (std::ranges::all_of(cells, &std::string_view::empty)) return;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (!cells[column].empty()) {
      row_.push_back({{cells[column]}, lines});
    } else if (column >= layout_.first && column <= layout_.last) {
      row_.push_back({{cells[column], Word::Kind::kBlankMark}, lines});
    }
  }
}

}  // namespace loyd
