#include "table/rows.hpp"

#include <algorithm>

namespace loyd {
namespace {

constexpr std::size_t kBoxBytes = 3;

/// The characters for drawing boxes are U+2500 to U+257F.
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

/// A header comes again where files have been joined.
bool starts_with_header(std::string_view text, const InputTable& table) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  const std::size_t size = table.header.size();
  return size > 0 && text.starts_with(table.header) && (text.size() == size || is_line_end(text[size]));
}

/// What spreadsheets put before the sum or the mean of a column.
bool is_summary_label(std::string_view text) {
  if (text.empty() || text.front() < 'A') return false;
  if (text.ends_with(':')) text.remove_suffix(1);
  constexpr auto kLabels =
      std::to_array<std::string_view>({"total", "totals", "grand total", "subtotal", "sum", "average", "mean"});
  return std::ranges::any_of(kLabels, [text](std::string_view label) { return is_same_text(text, label); });
}

/// Spares most cells, which end in a digit, the search for what a missing value is called.
bool lacks_value(std::string_view cell) {
  return (cell.empty() || !is_digit(cell.back())) && (!has_content(cell) || is_missing_value(trimmed(cell)));
}

}  // namespace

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

DataRows::DataRows(const Passage& passage, const InputTable& table, const Dialect& dialect)
    : csv_(passage.text, table.delimiter),
      table_(table),
      dialect_(dialect),
      ends_file_(passage.ends_file),
      cells_(table.is_grid() ? 1 : table.last - table.first + 1) {}

bool DataRows::next() {
  for (size_ = 0; size_ == 0 && !csv_.is_done();) {
    fault_.reset();
    const std::string_view start = csv_.rest().substr(0, 0);
    const std::size_t lines_before = csv_.line_ends();
    if (table_.is_grid()) {
      read_grid_row();
    } else if (is_at_skipped_line()) {
      csv_.read_line();
    } else {
      read_table_row();
    }
    const bool has_line_end = is_line_end(*(csv_.rest().data() - 1));
    is_one_line_ = has_line_end && csv_.line_ends() == lines_before + 1;
    const bool is_cut = !has_line_end && !ends_file_;
    if (is_cut && (!fault_ || fault_->kind != Word::Kind::kOpenQuote)) refuse(start, Word::Kind::kLongRow);
  }
  return size_ > 0;
}

void DataRows::refuse(std::string_view cell, Word::Kind kind, std::size_t columns) {
  fault_ = Word{cell, kind, static_cast<Value>(columns)};
  cells_.front() = cell;
  size_ = 1;
}

/// Reads a cell that is not chosen. False if it may make the row unsound.
bool DataRows::passes_other_cell(std::size_t column) {
  const std::string_view cell = csv_.read_cell();
  if (column == 0 && (!has_content(cell) || is_summary_label(trimmed(cell)))) return false;
  return !csv_.has_text_after_quote() && (!cell.empty() || table_.delimiter != ' ');
}

bool DataRows::is_at_skipped_line() const {
  // Most rows start with a digit, and few headers do.
  if (const char first = csv_.rest().front(); is_digit(first) && !table_.header.starts_with(first)) return false;
  return is_at_remark() || starts_with_header(csv_.rest(), table_);
}

/// A comment, a code fence, or the line under the header of a Markdown table. With a quote, it is a row like any other.
bool DataRows::is_at_remark() const {
  const std::string_view rest = csv_.rest();
  if (rest.front() != '#' && rest.front() != '`' && table_.delimiter != '|') return false;
  const std::string_view line(rest.begin(), std::ranges::find_if(rest, is_line_end));
  if (line.starts_with("# ") || line.starts_with("```"))
    return line.find_first_of(table_.delimiter == ' ' ? "\"" : std::string{table_.delimiter, '"'}) ==
           std::string_view::npos;
  return table_.delimiter == '|' && line.find('-') != std::string_view::npos && is_drawn_line(line);
}

void DataRows::read_table_row() {
  using enum Word::Kind;
  std::string_view last;
  std::size_t columns = 0;
  bool is_empty = true;
  const bool refuses_totals = dialect_.is_sequence && !dialect_.counts_totals;
  const bool is_quoted = csv_.rest().starts_with('"');
  const CsvRows::End end = csv_.read_row([&](std::size_t column, std::string_view text) {
    last = text;
    columns = column + 1;
    if (fault_) return;
    if (is_empty && refuses_totals && is_summary_label(trimmed(text))) return refuse(last, kTotals);
    if (csv_.has_text_after_quote()) return refuse(text.substr(0, 1), kTextAfterQuote);
    if (column >= table_.width && has_content(text)) return refuse(last, kExtraCell, table_.width);
    is_empty = is_empty && !has_content(text);
    const bool is_between = column > table_.first && column < table_.last && !table_.is_pair();
    if (column == table_.first || column == table_.last || is_between) cells_[size_++] = text;
  });
  if (end == CsvRows::End::kOpenQuote) return refuse(last.substr(0, 1), kOpenQuote);
  if (fault_) return;
  // A missing cell leaves no trace among spaces, and shifts those after it.
  const std::size_t fewest = table_.delimiter == ' ' ? table_.width : table_.last + 1;
  if (columns < fewest && !is_empty) return refuse(last, kMissingCell, fewest);
  // An empty row holds no data, but "" is how a table of one column has a missing value.
  if (is_empty && (!dialect_.is_sequence || !is_quoted || table_.width != 1)) {
    size_ = 0;
  } else if (dialect_.is_sequence && std::ranges::any_of(cells(), lacks_value)) {
    settle_missing_values();
  }
}

void DataRows::settle_missing_values() {
  using enum Word::Kind;
  // A sequence that vanished would shift the answers after it.
  const bool would_vanish = dialect_.has_case_on_each_line && std::ranges::all_of(cells(), lacks_value);
  if (!dialect_.skips_missing || would_vanish) {
    const std::string_view first = *std::ranges::find_if(cells(), lacks_value);
    const Word::Kind kind = has_content(first) ? kMissing : kEmptyValue;
    refuse(trimmed(first), would_vanish ? kEmptyCell : kind);
  } else if (table_.is_pair()) {
    ++left_out;
    size_ = 0;
  } else {
    const std::size_t missing = std::ranges::remove_if(std::span(cells_.data(), size_), lacks_value).size();
    left_out += missing;
    size_ -= missing;
  }
}

void DataRows::read_grid_row() {
  const std::string_view line = csv_.read_line();
  if (is_drawn_line(line)) return;
  const std::vector<std::string_view> cells = grid_cells(line, table_.delimiter);
  if (std::ranges::all_of(cells, &std::string_view::empty)) return;
  cells_.resize(cells.size());
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (!cells[column].empty() || (column >= table_.first && column <= table_.last)) cells_[size_++] = cells[column];
  }
}

}  // namespace loyd
