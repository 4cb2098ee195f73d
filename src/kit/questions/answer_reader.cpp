#include "questions/answer_reader.hpp"

#include <algorithm>

namespace loyd {
namespace {

/// A longer word is read in pieces, so that an endless one cannot fill the memory.
constexpr std::size_t kLongestWord = 4096;
constexpr std::size_t kLargeAnswerFile = std::size_t{256} << 10;

}  // namespace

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
    : name_(whole.name_), reader_(whole.reader_.mapping(), whole.lines_->start_after(lines_before)) {}

bool AnswerReader::reaches(const AnswerReader& ahead, bool passes_space) {
  const auto may_pass = [&](char byte) { return passes_space ? is_space(byte) : after_return_ && byte == '\n'; };
  while (offset() < ahead.first_offset_ && has(1) && may_pass(text_[at_])) pass_space();
  return offset() == ahead.first_offset_;
}

void AnswerReader::go_on_after(const AnswerReader& ahead) {
  reader_.skip(ahead.offset() - reader_.offset());
  text_ = {};
  at_ = 0;
  after_return_ = ahead.after_return_;
  line_ += ahead.line_ - 1;
  column_ = ahead.column_;
}

void AnswerReader::move_window(std::size_t size, std::size_t least) {
  const std::string_view passed = text_.substr(0, std::exchange(at_, 0));
  reader_.skip(passed.size());
  text_ = reader_.peek(size, least).text;
  if (reader_.failure()) throw FaultError(*reader_.failure());
  if (!reader_.mapping()) return;
  if (!passed.empty()) reader_.mapping()->release(passed);
  if (reader_.mapping()->has_shrunk()) fail_with(Status::kFailure, name_, "the file shrank while it was being read");
}

bool AnswerReader::has(std::size_t size) {
  constexpr std::size_t kWindow = std::size_t{64} << 10;
  if (text_.size() - at_ < size) move_window(kWindow, size);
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

std::string_view AnswerReader::next_in_line() {
  // Looking no further than this for a line end of either kind keeps a file with only one kind quick.
  constexpr std::size_t kLongestPiece = 2048;
  if (after_return_ && has(1) && text_[at_] == '\n') pass_space();
  if (!has(1)) return {};
  std::string_view piece = text_.substr(at_, kLongestPiece);
  piece = piece.substr(0, piece.find('\n'));
  piece = piece.substr(0, piece.find('\r'));
  at_ += piece.size();
  column_ += piece.size();
  after_return_ = false;
  return piece;
}

void AnswerReader::end_line() {
  if (has(1)) pass_space();
}

void AnswerReader::skip_empty_line() {
  for (const std::uint64_t first = line_; line_ == first && has(1) && is_space(text_[at_]);) pass_space();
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
  skip_space();
  move_window(lines.size(), 0);
  if (text_ != lines || lines.empty()) return false;
  at_ = lines.size();
  line_ += count_line_ends(lines);
  column_ = 1;
  after_return_ = false;
  return true;
}

}  // namespace loyd
