// Answers as text. Small boards come by the million, so this makes no call and no allocation for a case.
#pragma once

#include <algorithm>
#include <cstring>

#include "questions/question.hpp"

namespace loyd {

/// Text that is copied in steps of a fixed size, each of which is one instruction. It writes past its end.
class Snippet {
 public:
  static constexpr std::size_t kStep = 16;

  Snippet() = default;
  explicit Snippet(std::string text) : size_(text.size()), text_(std::move(text)) { text_.append(kStep, '\0'); }

  [[nodiscard]] std::size_t size() const { return size_; }

  char* write(char* out) const {
    const std::size_t size = size_;
    const char* text = text_.data();
    std::memcpy(out, text, kStep);
    for (std::size_t at = kStep; at < size; at += kStep) std::memcpy(out + at, text + at, kStep);
    return out + size;
  }

 private:
  std::size_t size_ = 0;
  std::string text_;
};

/// A writer that calls `write_lines(first, end, out)` for as many cases as surely fit in a piece.
template <class WriteLines>
Spool::Writer in_pieces(std::size_t cases, std::size_t longest_line, WriteLines write_lines) {
  constexpr std::size_t kRoomPastEnd = 32;
  return [=, first = std::size_t{0}](std::string& piece) mutable {
    const std::size_t end = std::min(cases, first + 1 + Spool::kPieceBytes / longest_line);
    piece.resize((end - first) * longest_line + kRoomPastEnd);
    piece.resize(static_cast<std::size_t>(write_lines(first, end, piece.data()) - piece.data()));
    first = end;
    return first < cases;
  };
}

/// The records of the questions that counting alone answers.
std::vector<std::string> verdict_fields(const AnswerStyle& style);
Spool::Writer verdict_records(const Cases& cases, const AnswerStyle& style);

}  // namespace loyd
