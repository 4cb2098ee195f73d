// The delimiter, the header and the chosen columns of a CSV or TSV table.
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "detect/detect.hpp"

namespace loyd {
namespace {

/// Where two fit equally, the first wins: a cell is likelier to hold a comma than a tab.
constexpr std::string_view kDelimiters = "\t;|,";

struct HeadRow {
  std::vector<std::string> cells;
  std::string_view text;  ///< with its line end
  bool has_text_after_quote = false;
};

std::string unescaped(std::string_view cell) {
  return fmt::format("{}", fmt::join(split_at(trimmed(cell), "\"\""), "\""));
}

/// The first rows of a table, as one delimiter parts them. Empty rows and comments are left out.
struct HeadRows {
  HeadRows(std::string_view head, char parted_by) : delimiter(parted_by) {
    std::map<std::size_t, std::size_t> rows_by_width;
    for (CsvRows csv(head, delimiter); !csv.is_done();) {
      HeadRow row{.text = csv.rest()};
      csv.read_row([&](std::size_t, std::string_view text) { row.cells.push_back(unescaped(text)); });
      row.text.remove_suffix(csv.rest().size());
      row.has_text_after_quote = csv.has_text_after_quote();
      const bool is_remark = (row.text.starts_with("# ") && rows.empty()) || row.text.starts_with("sep=");
      if ((is_remark && (row.cells.size() <= 2 || delimiter == ' ')) ||
          std::ranges::all_of(row.cells, &std::string::empty))
        continue;
      if (const std::size_t count = ++rows_by_width[row.cells.size()]; count > agreeing || width == 1) {
        agreeing = count;
        width = row.cells.size();
      }
      rows.push_back(std::move(row));
    }
  }

  /// The first row that has the name, in any letter case.
  [[nodiscard]] const HeadRow* row_with(std::string_view name) const {
    for (const HeadRow& row : rows) {
      if (std::ranges::any_of(row.cells, [&](const auto& cell) { return is_same_text(cell, name); })) return &row;
    }
    return nullptr;
  }

  /// The first row that is no title. A spreadsheet pads a title with empty cells.
  [[nodiscard]] const HeadRow* first_full_row(std::size_t needed_column) const {
    const auto is_title = [&](const HeadRow& row) {
      const bool is_alone =
          std::ranges::count(row.cells, "") + 1 == std::ssize(row.cells) && holds_letter(row.cells[0]);
      return width > 1 && is_alone && (needed_column > 0 || row.cells.size() == 1);
    };
    const auto row = std::ranges::find_if_not(rows, is_title);
    return row == rows.end() ? nullptr : &*row;
  }

  char delimiter;
  std::vector<HeadRow> rows;
  std::size_t width = 1;     ///< the commonest number of cells
  std::size_t agreeing = 0;  ///< the rows that have it
};

/// Chooses the delimiter by the header that has the name, if there is one, and else by the most rows of one width.
HeadRows best_rows(std::string_view head, std::string_view name) {
  const auto fit = [name](const HeadRows& rows) {
    const HeadRow* header = name.empty() ? nullptr : rows.row_with(name);
    return std::pair(header != nullptr ? header->cells.size() : 0, rows.width > 1 ? rows.agreeing : 0);
  };
  HeadRows best(head, kDelimiters.front());
  for (const char delimiter : kDelimiters.substr(1)) {
    if (HeadRows rows(head, delimiter); fit(rows) > fit(best)) best = std::move(rows);
  }
  return best;
}

std::string_view first_lines(Reader& reader) {
  constexpr int kLines = 32;
  TextLines text(reader);
  for (int line = 0; line < kLines && text.next(); ++line) {
  }
  return reader.peek(text.offset()).text;
}

/// The index of a column among the `width` of a table, whose first row stands at `place`.
std::size_t find_column(const ColumnName& column, const HeadRow& row, std::size_t width, const Place& place) {
  const std::string& name = column.name;
  if (name.empty()) {
    // The bar that opens a row of Markdown has no cell before it.
    const std::size_t index = column.number - (row.text.starts_with('|') ? 0 : 1);
    if (index >= width) refuse_at(place, fmt::format("there is no column {}; the table has {}", column.number, width));
    return index;
  }
  const bool has_exact = std::ranges::count(row.cells, name) > 0;
  const auto matches = [&](const auto& cell) { return has_exact ? cell == name : is_same_text(cell, name); };
  const auto count = std::ranges::count_if(row.cells, matches);
  if (count > 1) refuse_at(place, fmt::format("{} columns are named {}; give the number of one", count, quote(name)));
  if (count == 0)
    refuse_at(place, fmt::format("there is no column {}; the first row has {}", quote(name), quoted_list(row.cells)));
  return static_cast<std::size_t>(std::ranges::find_if(row.cells, matches) - row.cells.begin());
}

/// How many cells a line has, if they count up from 0. Else 0.
std::size_t numbered_cells(std::string_view line, char delimiter) {
  std::vector<std::string_view> cells = grid_cells(line, delimiter);
  if (cells.front().empty()) cells.erase(cells.begin());  // pandas leaves the cell above its index empty.
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (cells[column] != std::to_string(column)) return 0;
  }
  return cells.size();
}

const std::string& header_name(const ColumnChoice& choice) {
  return choice.first.name.empty() ? choice.last.name : choice.first.name;
}

/// Runs of spaces part the cells only if nothing else gives the chosen column, since a cell may hold spaces.
HeadRows rows_for(std::string_view head, const ReadOptions& options) {
  const std::string& name = header_name(*options.columns);
  HeadRows best = best_rows(head, name);
  HeadRows spaced(head, ' ');
  if (spaced.width == 1) return best;
  if (!name.empty()) return best.row_with(name) == nullptr && spaced.row_with(name) != nullptr ? spaced : best;
  const bool is_one_word = options.reads_sequences() || is_digit_string(spaced.rows.back().cells.front(), options);
  return best.width == 1 && (options.columns->last.number > 1 || is_one_word) ? spaced : best;
}

}  // namespace

void detect_table(Reader& reader, InputFile& file) {
  const ColumnChoice& choice = *file.options.columns;
  const std::string& name = header_name(choice);
  const std::string_view head = first_lines(reader);
  const HeadRows table = rows_for(head, file.options);
  const HeadRow* first = name.empty() ? nullptr : table.row_with(name);
  if (first == nullptr) first = table.first_full_row(std::max<std::size_t>(choice.last.number, 1) - 1);
  if (first == nullptr && reader.failure()) throw FaultError(*reader.failure());
  if (first == nullptr) refuse_at(Place(file.name, 1, 1), "there is no row of a table at the start of the input");

  const bool has_header = file.options.has_header || !name.empty();
  const std::size_t width = has_header ? first->cells.size() : table.width;
  const Place place = file.place_after({head.begin(), first->text.begin()});
  const std::size_t from = find_column(choice.first, *first, width, place);
  const std::size_t to = find_column(choice.last, *first, width, place);
  if (choice.is_pair && from == to) refuse_at(place, "--column and --by name the same column");
  if (has_header && first->has_text_after_quote)
    refuse_at(place, unexpected_word({.kind = Word::Kind::kTextAfterQuote}, ""));
  file.table = {.kind = choice.is_pair ? InputTable::Kind::kPair : InputTable::Kind::kRange,
                .delimiter = table.delimiter,
                .first = std::min(from, to),
                .last = std::max(from, to),
                .is_swapped = from > to,
                .width = width};
  // A header such as 0,1,2 could come again as data.
  const std::string& label = has_header ? first->cells[file.table->last] : name;
  if (holds_letter(label) && !is_digit(label.front()) && !is_digit_string(label, file.options)) {
    const std::string_view line = first->text.substr(0, first->text.find_last_not_of("\r\n") + 1);
    if (last_line_of(line) == line) file.table->header = line;
  }

  TitleLines titles;
  for (const HeadRow* row = table.rows.data(); row != first; ++row)
    titles.add(file.place_after({head.begin(), row->text.begin()}).line, trimmed(row->text));
  titles.warn(file);
  skip_head(reader, file,
            static_cast<std::size_t>((has_header ? first->text.end() : first->text.begin()) - head.begin()));
}

std::vector<std::string> column_names(std::string_view head) {
  const std::string padded = '\n' + std::string(head);
  const HeadRows table = best_rows(std::string_view(padded).substr(1), "");
  const HeadRow* first = table.first_full_row(1);
  return first != nullptr ? first->cells : std::vector<std::string>();
}

std::size_t numbered_columns(Reader& reader, const InputFile& file) {
  constexpr std::size_t kMostBytes = std::size_t{64} << 10;
  const ReadOptions& options = file.options;
  if (options.has_header || (options.columns && !header_name(*options.columns).empty())) return 0;
  const std::string_view start = reader.peek(1, 1).text;
  if (start.empty() || start.find_first_of("0\",;\t") != 0) return 0;
  TextLines text(reader, kMostBytes);
  const std::string_view line = text.next().value_or("");
  std::size_t columns = 0;
  for (const char delimiter : kDelimiters) columns = std::max(columns, numbered_cells(line, delimiter));
  const std::size_t fewest = options.columns || options.reads_sequences() ? 2 : 3;
  return columns >= fewest && text.next() ? columns : 0;
}

}  // namespace loyd
