#include "table/csv.hpp"

#include <algorithm>

namespace loyd {
namespace {

/// Whether a quote is the first of its cell. Any other, as in 5" disk, is just a character.
bool opens_cell(std::string_view text, std::size_t quote, char delimiter) {
  while (quote > 0 && text[quote - 1] == ' ' && delimiter != ' ') --quote;
  return quote == 0 || text[quote - 1] == delimiter || is_line_end(text[quote - 1]);
}

std::size_t closing_quote(std::string_view text, std::size_t opening) {
  std::size_t at = text.find('"', opening + 1);
  while (at != std::string_view::npos && text.substr(at).starts_with("\"\"")) at = text.find('"', at + 2);
  return at;
}

}  // namespace

CsvRows::CsvRows(std::string_view text, char delimiter)
    : next_(text.data()), end_(text.data() + text.size()), delimiter_(delimiter) {
  if (text.starts_with('\n') && next_[-1] == '\r') ++next_;
}

std::string_view CsvRows::read_line() {
  const std::string_view line(next_, std::find_if(next_, end_, is_line_end));
  next_ += line.size();
  if (next_ != end_) pass_line_end();
  return line;
}

std::string_view CsvRows::read_quoted() {
  const std::string_view text = rest();
  const std::size_t closing = closing_quote(text, 0);
  has_open_quote_ = closing == std::string_view::npos;
  if (has_open_quote_) {
    next_ = end_;
    return text;
  }
  const std::string_view inside = text.substr(1, closing - 1);
  if (inside.find('\n') != std::string_view::npos || inside.find('\r') != std::string_view::npos) {
    while ((next_ = std::find_if(next_, inside.end(), is_line_end)) != inside.end()) pass_line_end();
  }
  next_ = inside.end() + 1;
  if (read_bare().find_first_not_of(" \t\x1A") == std::string_view::npos) return inside;
  has_text_after_quote_ = true;
  return {text.data(), next_};
}

std::size_t length_of_whole_rows(std::string_view text, char delimiter) {
  std::size_t length = 0;
  for (std::size_t at = 0;;) {
    const std::size_t quote = text.find('"', at);
    const std::string_view unquoted = text.substr(at, quote - at);
    if (const std::size_t lines = unquoted.size() - last_line_of(unquoted).size(); lines > 0) length = at + lines;
    if (quote == std::string_view::npos) return length;
    at = opens_cell(text, quote, delimiter) ? closing_quote(text, quote) : quote;
    if (at == std::string_view::npos) return length;
    ++at;
  }
}

}  // namespace loyd
