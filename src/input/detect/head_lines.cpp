#include "detect/head_lines.hpp"

#include <algorithm>

#include "frame/locator.hpp"

namespace loyd {

HeadLines::HeadLines(Reader& reader, const InputFile& file)
    : reader_(reader),
      file_(file),
      dialect_(file.dialect()),
      start_{.line = file.first_line, .column = file.first_column},
      first_tile_(file.layout.format != nullptr && file.layout.format->starts_with_count ? 1 : 0) {
  dialect_.marks_rows = dialect_.reads_past_bad_words = true;
  dialect_.checks_spelling = false;
  dialect_.spelling = {};
}

Passage HeadLines::next_passage() {
  // Most files are told by their first bytes, so the passages start short.
  constexpr std::size_t kShortest = 256;
  constexpr std::size_t kLongest = std::size_t{64} << 10;
  std::size_t target = std::min(std::clamp(offset_, kShortest, kLongest), kHeadBytes - offset_);
  for (std::size_t least = offset_ + 1;;) {
    Head head = reader_.peek(offset_ + target + kCutLookahead, least);
    least = head.text.size() + 1;
    head.text.remove_prefix(offset_);
    const std::size_t length = file_.chunk_length(head, target);
    const bool ends_file = head.is_whole() && length == head.text.size();
    if (length > 0 || ends_file) return {head.text.substr(0, length), start_.is_in_comment, ends_file};
    if (head.text.size() > target) {
      target = std::min(2 * target, kLongestRow);
      least = 0;
    } else if (!head.is_awaited()) {
      throw FaultError(*reader_.failure());
    }
  }
}

void HeadLines::note_places() {
  const auto place_of_token = [this](std::size_t index) {
    WordFinder finder(file_, passage_, dialect_);
    for (std::size_t word = 0; word <= index; ++word) finder.next();
    return start_.place_of(file_.name, finder.spot());
  };
  if (!first_place_ && start_.token + size_of(tokens_.numbers) > first_tile_)
    first_place_ = place_of_token(first_tile_ - start_.token);
  if (!bad_word_ && !tokens_.bad_words.empty()) {
    const BadWord& bad = tokens_.bad_words.front();
    bad_word_ = Fault{Severity::kFatal, place_of_token(bad.token), unexpected_word(bad.word, "a number")};
  }
}

bool HeadLines::has_token() {
  while (token_ == size_of(tokens_.numbers)) {
    if (passage_.ends_file || tokens_.stopped_at_bad_word) return false;
    ran_out_ = offset_ >= kHeadBytes;
    if (ran_out_) return false;
    start_ = start_.after(tokens_);
    passage_ = next_passage();
    offset_ += passage_.text.size();
    token_ = 0;
    file_.read(passage_, dialect_, tokens_);
    widen(tokens_);
    note_places();
  }
  return true;
}

std::optional<HeadLine> HeadLines::next(std::size_t most) {
  HeadLine line;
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

std::string HeadLines::first_cell() {
  if (!has_token()) return "";
  DataRows rows(passage_, *file_.table, dialect_);
  return rows.next() ? std::string(rows.cells().front().text) : "";
}

Fault HeadLines::fault(std::string message) const {
  return bad_word_.value_or(Fault{Severity::kFatal, first_place(), std::move(message)});
}

}  // namespace loyd
