#include "detect/head.hpp"

#include <algorithm>

#include "frame/locator.hpp"

namespace loyd {

constexpr std::size_t kKeptHeadBytes = std::size_t{64} << 10;

std::optional<std::string_view> TextLines::next() {
  std::string_view line;
  const auto shows_line = [&](const Head& head) {
    const auto* start = std::find_if_not(head.text.begin() + offset_, head.text.end(), is_line_end);
    line = {start, std::find_if(start, head.text.end(), is_line_end)};
    offset_ = static_cast<std::size_t>(start - head.text.begin());
    return !line.empty() && (line.end() != head.text.end() || head.is_whole());
  };
  const Head head = reader_.peek_until(offset_ + 1024, most_bytes_, shows_line);
  if (!shows_line(head)) return std::nullopt;
  offset_ = std::min(offset_ + line.size() + 1, head.text.size());
  return line;
}

std::optional<std::string_view> TextLines::next_with_word(const Dialect& dialect) {
  std::optional<std::string_view> line = next();
  while (line && !Scanner(*line, dialect, true).next()) line = next();
  return line;
}

NumberLines::NumberLines(Reader& reader, const InputFile& file) : reader_(reader), file_(file) {
  dialect_.marks_rows = dialect_.reads_past_bad_words = true;
  dialect_.checks_spelling = false;
  if (has_count_) next(1);
}

bool NumberLines::has_token() {
  // Most files are told by their first bytes, so the cuts start short.
  constexpr std::size_t kShortest = 256;
  constexpr std::size_t kLongest = std::size_t{64} << 10;
  while (token_ == size_of(tokens_.numbers)) {
    if (cut_.passage.ends_file || tokens_.stopped_at_bad_word) return false;
    ran_out_ = offset_ >= kHeadBytes;
    if (ran_out_) return false;
    throw_if_any(cut_.failure);
    start_ = start_.after(tokens_);
    cut_ = *peek_cut(reader_, file_, offset_, std::min(std::clamp(offset_, kShortest, kLongest), kHeadBytes - offset_),
                     true);
    cut_.passage = {cut_.passage.text, start_.is_in_comment, cut_.passage.ends_file && !cut_.failure};
    offset_ += cut_.passage.text.size();
    token_ = 0;
    file_.read(cut_.passage, dialect_, tokens_);
    widen(tokens_);
  }
  return true;
}

std::optional<NumberLine> NumberLines::next(std::size_t most) {
  NumberLine line;
  // A pipe may be idle after a line, so its end is looked for before the next token is.
  const auto has_ended = [this] {
    const bool is_last = token_ == size_of(tokens_.numbers);
    return (is_last && tokens_.row_pending) || !has_token() || tokens_.starts_row(token_) ||
           (token_ == 0 && start_.starts_row);
  };
  while (line.numbers < most && (line.numbers == 0 ? has_token() : !has_ended())) {
    const auto token = static_cast<Tile>(number_at(tokens_.numbers, token_++));
    if (line.numbers < line.first.size()) line.first[line.numbers] = token;
    line.last = {line.last[1], token};
    line.blanks += token == 0 ? 1 : 0;
    ++line.numbers;
  }
  return line.numbers > 0 ? std::optional(line) : std::nullopt;
}

std::string NumberLines::first_cell() {
  if (!has_token()) return "";
  DataRows rows(cut_.passage, *file_.table, dialect_);
  return rows.next() ? std::string(rows.cells().front()) : "";
}

void NumberLines::require_whole_lines(std::string_view to_tell, std::string_view option) const {
  if (ran_out_) refuse(fmt::format("the first 16 MiB do not tell the {}; give {}", to_tell, option));
}

void NumberLines::refuse(std::string message, bool blames_bad_word) const {
  Place first_board(file_.name, 1, 1);
  WordFinder words(file_, {reader_.peek(offset_).text, false, cut_.passage.ends_file});
  for (std::size_t index = 0; const std::optional<Word> word = words.next(); ++index) {
    const auto place = [&] { return file_.start.place(file_.name, words.offset()); };
    if (word->is_bad() && blames_bad_word) refuse_at(place(), unexpected_word(*word, "a number"));
    if (index == (has_count_ ? 1 : 0)) first_board = place();
  }
  refuse_at(first_board, std::move(message));
}

std::vector<Word> words_of(std::string_view text, const Dialect& dialect) {
  std::vector<Word> words;
  Scanner scanner(text, dialect, true);
  while (const std::optional<Word> word = scanner.next()) words.push_back(*word);
  return words;
}

void skip_head(Reader& reader, InputFile& file, std::size_t bytes) {
  const std::string_view text = reader.peek(bytes, bytes).text;
  const Place end = file.place_after(text);
  file.start = {.line = end.line, .column = end.column};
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
