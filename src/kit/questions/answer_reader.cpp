#include "questions/answer_reader.hpp"

#include <algorithm>

namespace loyd {
namespace {

/// A longer word is read in pieces, so that an endless one cannot fill the memory.
constexpr std::size_t kLongestWord = 4096;
constexpr std::size_t kLargeAnswerFile = std::size_t{256} << 10;
constexpr std::size_t kAnswerWindow = std::size_t{64} << 10;

/// Where `text` has matched all of `wanted`, apart from white space and letter case.
template <class Iterator>
std::optional<std::size_t> match_loosely(Iterator text, Iterator text_end, Iterator wanted, Iterator wanted_end) {
  Iterator at = text;
  for (; wanted != wanted_end; ++wanted) {
    if (is_space(*wanted)) continue;
    while (at != text_end && is_space(*at)) ++at;
    if (at == text_end || lower_case(*at++) != lower_case(*wanted)) return std::nullopt;
  }
  return static_cast<std::size_t>(at - text);
}

}  // namespace

std::string_view take_word(std::string_view& text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  const std::string_view word(text.begin(), std::ranges::find_if(text, is_space));
  text.remove_prefix(word.size());
  return word;
}

bool take_start(std::string_view& text, std::string_view start) {
  const std::optional<std::size_t> size = match_loosely(text.begin(), text.end(), start.begin(), start.end());
  text.remove_prefix(size.value_or(0));
  return size.has_value();
}

bool take_end(std::string_view& text, std::string_view end) {
  const std::optional<std::size_t> size = match_loosely(text.rbegin(), text.rend(), end.rbegin(), end.rend());
  text.remove_suffix(size.value_or(0));
  return size.has_value();
}

std::string folded(std::string_view text) {
  std::string letters;
  for (const char byte : text) {
    if (byte != ' ') letters += byte >= 'a' && byte <= 'z' ? static_cast<char>(byte - 'a' + 'A') : byte;
  }
  return letters;
}

AnswerReader::AnswerReader(const std::string& path, std::optional<unsigned> threads)
    : name_(input_name(path)), reader_(path, threads ? std::optional(kLargeAnswerFile) : std::nullopt) {
  if (reader_.mapping()) lines_.emplace(reader_.mapping(), *threads);
  if (has(1) && text_[0] == kByteOrderMark[0] && has(kByteOrderMark.size()) && text_.starts_with(kByteOrderMark))
    at_ = kByteOrderMark.size();
}

AnswerReader::AnswerReader(const AnswerReader& whole, std::uint64_t lines_before)
    : name_(whole.name_),
      reader_(whole.reader_.mapping(), whole.lines_->start_after(lines_before)),
      first_line_(lines_before + 1) {}

bool AnswerReader::reaches(const AnswerReader& ahead) {
  pass_line_feed();
  return offset() == ahead.first_offset_ && (line_ == ahead.first_line_ || !has(1));
}

void AnswerReader::go_on_after(const AnswerReader& ahead) {
  reader_.skip(ahead.offset() - reader_.offset());
  text_ = {};
  at_ = 0;
  after_return_ = ahead.after_return_;
  line_ += ahead.line_ - ahead.first_line_;
  column_ = ahead.column_;
}

void AnswerReader::move_window(std::size_t size, std::size_t least) {
  const std::string_view passed = text_.substr(0, std::exchange(at_, 0));
  reader_.skip(passed.size());
  text_ = reader_.peek(size, least).text;
  throw_if_any(reader_.failure());
  if (!reader_.mapping()) return;
  if (!passed.empty()) reader_.mapping()->release(passed);
  if (reader_.mapping()->has_shrunk()) fail_with(Status::kFailure, name_, "the file shrank while it was being read");
}

bool AnswerReader::has(std::size_t size) {
  if (text_.size() - at_ < size) move_window(kAnswerWindow, size);
  return text_.size() - at_ >= size;
}

void AnswerReader::pass_space() {
  const char byte = text_[at_++];
  if (byte == '\r' || (byte == '\n' && !after_return_)) ++line_;
  column_ = is_line_end(byte) ? 1 : column_ + 1;
  after_return_ = byte == '\r';
}

bool AnswerReader::skip_space() {
  for (; has(1); pass_space()) {
    if (!is_space(text_[at_])) return true;
  }
  return false;
}

void AnswerReader::pass_line_feed() {
  if (after_return_ && has(1) && text_[at_] == '\n') pass_space();
  after_return_ = false;
}

std::size_t AnswerReader::find_line_end(std::size_t from) {
  // Looking no further than this for a line end of either kind keeps a file with only one kind quick.
  constexpr std::size_t kStep = 2048;
  while (from < kAnswerWindow && has(from + 1)) {
    const std::string_view step = text_.substr(at_ + from, std::min(kStep, kAnswerWindow - from));
    const std::string_view before_feed = step.substr(0, step.find('\n'));
    const std::size_t size = before_feed.substr(0, before_feed.find('\r')).size();
    from += size;
    if (size < step.size()) break;
  }
  return from;
}

LinePiece AnswerReader::peek_line() {
  pass_line_feed();
  const std::size_t size = find_line_end(0);
  return {text_.substr(at_, size < kAnswerWindow ? size : kAnswerWindow / 2), size < kAnswerWindow};
}

void AnswerReader::skip_line() {
  for (LinePiece piece{}; !piece.is_last; pass(piece.text.size())) piece = peek_line();
  if (has(1)) pass_space();
}

AnswerReader::LineAhead AnswerReader::look_ahead(unsigned lines) {
  constexpr std::size_t kLongestGap = 4096;
  pass_line_feed();
  for (std::size_t gap = 0;; --lines) {
    const std::size_t limit = std::min(gap + kLongestGap, kAnswerWindow);
    std::size_t start = gap;
    while (start < limit && has(start + 1) && is_space(text_[at_ + start])) ++start;
    if (start == limit || !has(start + 1)) return {};
    const std::size_t end = find_line_end(start);
    if (lines == 0)
      return {text_.substr(at_ + gap, start - gap), {text_.substr(at_ + start, end - start), end < kAnswerWindow}};
    gap = end;
  }
}

void AnswerReader::skip_empty_line() {
  for (const std::uint64_t first = line_; line_ == first && has(1) && is_space(text_[at_]);) pass_space();
  if (at_ < text_.size()) pass_line_feed();
}

std::string_view AnswerReader::next() {
  skip_space();
  std::size_t size = 0;
  while (size < kLongestWord && has(size + 1) && !is_space(text_[at_ + size])) ++size;
  word_column_ = std::exchange(column_, column_ + size);
  after_return_ = false;
  return text_.substr(std::exchange(at_, at_ + size), size);
}

bool AnswerReader::skip_lines(std::string_view lines) {
  pass_line_feed();
  move_window(lines.size(), 0);
  if (text_ != lines || lines.empty()) return false;
  at_ = lines.size();
  line_ += count_line_ends(lines);
  column_ = 1;
  return true;
}

}  // namespace loyd
