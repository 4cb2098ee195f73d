#include "text/plain_rows.hpp"

namespace loyd {

PlainRows::PlainRows(std::string_view text, const Dialect& dialect)
    : rows_(text, dialect.cells->delimiter),
      layout_(*dialect.cells),
      is_sequence_(dialect.is_sequence),
      cells_(layout_.kind == CellLayout::Kind::kPairs ? 2 : layout_.last - layout_.first + 1) {}

bool PlainRows::next() {
  if (rows_.is_done() || rows_.rest().front() == '#' || starts_with_header(rows_.rest(), layout_)) return false;
  const std::size_t lines_before = rows_.lines().line_ends;
  const std::size_t first = layout_.first;
  const std::size_t last = layout_.last;
  const bool takes_all = layout_.kind == CellLayout::Kind::kTable;
  std::string_view* cell = cells_.data();
  std::size_t columns = 0;
  bool is_plain = true;
  const CsvRows::End end = rows_.read_row([&](std::size_t column, std::string_view text, LineCount /*lines*/) {
    columns = column + 1;
    if (column == first || column == last || (takes_all && column > first && column < last)) {
      *cell++ = text = trimmed(text);
      is_plain = is_plain && !text.empty();
    } else if (is_sequence_ && column < first) {
      is_plain = is_plain && !is_summary_label(trimmed(text));
    }
  });
  return is_plain && end == CsvRows::End::kLineEnd && rows_.lines().line_ends == lines_before + 1 &&
         !rows_.has_text_after_quote() && columns > last &&
         (layout_.delimiter == ' ' ? columns == layout_.width : columns <= layout_.width);
}

const char* end_of_row_at(std::string_view text, const char* until, char delimiter) {
  CsvRows rows(text, delimiter);
  while (!rows.is_done() && rows.rest().data() < until) rows.read_row([](std::size_t, std::string_view, LineCount) {});
  return rows.rest().data();
}

}  // namespace loyd
