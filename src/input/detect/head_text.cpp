#include "detect/head_text.hpp"

#include <algorithm>

namespace loyd {
namespace {

constexpr std::size_t kKeptHeadBytes = std::size_t{64} << 10;

}  // namespace

std::optional<std::string_view> HeadText::next() {
  for (std::size_t wanted = 1024, least = offset_ + 1; offset_ < most_bytes_;) {
    const std::size_t size = std::min(offset_ + wanted, most_bytes_);
    const Head head = reader_.peek(size, least);
    const std::string_view rest = head.text.substr(offset_);
    const std::string_view line(rest.begin(), std::ranges::find_if(rest, is_line_end));
    if (line.size() < rest.size() || (head.is_whole() && !line.empty())) {
      offset_ += std::min(line.size() + 1, rest.size());
      if (!line.empty()) return line;
    } else if (!head.is_awaited()) {
      if (head.rest != Head::Rest::kMore || size == most_bytes_) break;
      wanted *= 4;
    }
    least = line.size() < rest.size() ? offset_ + 1 : head.text.size() + 1;
  }
  return std::nullopt;
}

std::optional<std::string_view> HeadText::next_with_word(const Dialect& dialect) {
  std::optional<std::string_view> line = next();
  while (line && !Scanner(*line, dialect, true).next()) line = next();
  return line;
}

std::vector<Word> words_of(std::string_view text, const Dialect& dialect) {
  std::vector<Word> words;
  Scanner scanner(text, dialect, true);
  while (const std::optional<Word> word = scanner.next()) words.push_back(*word);
  return words;
}

Place place_after(const InputFile& file, std::string_view text) {
  Place place(file.name, file.first_line, file.first_column);
  for (const char& byte : text) place.line += byte == '\r' || (byte == '\n' && (&byte)[-1] != '\r') ? 1 : 0;
  const std::string_view last_line = last_line_of(text);
  place.column = (last_line.size() < text.size() ? 1 : place.column) + columns_in(last_line);
  return place;
}

void skip_head(Reader& reader, InputFile& file, std::size_t bytes) {
  const std::string_view text = reader.peek(bytes, bytes).text;
  const Place start = place_after(file, text);
  file.first_line = start.line;
  file.first_column = start.column;
  file.head += text.substr(0, kKeptHeadBytes - file.head.size());
  reader.skip(bytes);
}

std::string_view keep_head(Reader& reader, InputFile& file) {
  Head head = reader.peek(kKeptHeadBytes);
  // A pipe may have given only its start, which will do unless brackets may end rows.
  const bool may_be_bare = file.options.format == nullptr || file.options.format->has_bare_boards();
  if (head.is_awaited() && may_be_bare && head.text.find_first_of("[({") != std::string_view::npos)
    head = reader.peek(kKeptHeadBytes, kKeptHeadBytes);
  file.data_start = file.head.size();
  if (file.data_start < kKeptHeadBytes) file.head += head.text;
  file.head_is_whole = file.data_start < kKeptHeadBytes && head.is_whole();
  return head.text;
}

}  // namespace loyd
