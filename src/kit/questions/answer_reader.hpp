// Reads a file of answers word by word, as a judge's checker does: letter case, spacing and a byte-order mark do not
// count.
#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "files/line_index.hpp"
#include "files/reader.hpp"

namespace loyd {

constexpr bool is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

/// The text without spaces and in capitals. Texts that are then equal are the same answer.
std::string folded(std::string_view text);

/// Takes the first word off the text. It is empty if there is none.
std::string_view take_word(std::string_view& text);

/// Takes `start` off the text if that begins with it, apart from white space and letter case. `take_end` is its mirror.
bool take_start(std::string_view& text, std::string_view start);
bool take_end(std::string_view& text, std::string_view end);

/// Some of a line, without the line end.
struct LinePiece {
  std::string_view text;
  bool is_last;
};

class AnswerReader {
 public:
  /// With `threads`, a large file is prepared for reading ahead. Throws FaultError, as `next` does.
  explicit AnswerReader(const std::string& path, std::optional<unsigned> threads = {});

  // Reading ahead: a second reader starts, on any thread, at the line where a batch's answers probably start. If the
  // first then arrives just there, it can go on from where the second has stopped.
  [[nodiscard]] bool can_read_ahead() const { return lines_.has_value(); }
  AnswerReader(const AnswerReader& whole, std::uint64_t lines_before);
  /// Whether this reader stands where `ahead` started. It passes the rest of a line end, if that gets it there.
  bool reaches(const AnswerReader& ahead);
  void go_on_after(const AnswerReader& ahead);

  /// The next word, which is empty at the end. Valid until the next call.
  std::string_view next();
  /// Undoes the `next` that has just given this word.
  void put_back(std::string_view word) {
    at_ -= word.size();
    column_ = word_column_;
  }

  /// Whether white space or the end comes next. It may not after a very long word, of which `next` gives a part.
  bool is_at_gap() { return !has(1) || is_space(text_[at_]); }

  /// Passes these whole lines if they come next, byte for byte.
  bool skip_lines(std::string_view lines);
  /// Passes one line and its end if it is at hand and has this text, in any letter case.
  bool skip_line_of(std::string_view line) {
    const std::string_view next = text_.substr(at_);
    if (next.size() < line.size() + 2 || !is_same_text(next.substr(0, line.size()), line)) return false;
    const std::size_t feed = line.size() + (next[line.size()] == '\r' ? 1 : 0);
    if (next[feed] != '\n') return false;
    at_ += feed + 1;
    ++line_;
    column_ = 1;
    after_return_ = false;
    return true;
  }

  /// Passes white space, line ends too. False if the file ends there.
  bool skip_space();
  /// Shows the rest of the line, or a piece of it that is followed by at least as much. Valid until the next call.
  LinePiece peek_line();
  /// Passes bytes that `peek_line` has shown. They stay valid.
  void pass(std::size_t size) {
    at_ += size;
    column_ += size;
  }
  /// Passes the rest of the line, and its end.
  void skip_line();
  /// Passes the next line if it has nothing but white space, and else the white space at its start.
  void skip_empty_line();

  /// Shows the next line that has text, after passing `lines` such lines. The gap is the white space before it. Both
  /// are empty if the file ends first, or that line is far off. Valid until the next call.
  struct LineAhead {
    std::string_view gap;
    LinePiece line;
  };
  LineAhead look_ahead(unsigned lines = 0);

  // The place of the next byte.
  [[nodiscard]] std::uint64_t line() const { return line_; }
  [[nodiscard]] std::uint64_t column() const { return column_; }

  /// The place of the last word, or of the end.
  [[nodiscard]] Place place() const { return Place(name_, line_, word_column_); }
  /// The fault of an answer in this file. After the last case, the number is 0.
  [[nodiscard]] Fault fault_at(std::uint64_t line, std::uint64_t column, std::uint64_t case_number,
                               std::string message) const {
    return {Severity::kFatal, Place(name_, line, column).in_case(case_number), std::move(message)};
  }
  /// The fault of an answer at the last word, or at the end.
  [[nodiscard]] Fault fault_at_word(std::uint64_t case_number, std::string message) const {
    return fault_at(line_, word_column_, case_number, std::move(message));
  }

 private:
  /// Whether `size` bytes are there, after waiting for them if need be.
  bool has(std::size_t size);
  void pass_space();
  /// Passes the second half of a CR LF whose first has been passed.
  void pass_line_feed();
  /// How far ahead the line that goes on at `from` ends, or else the size of the window.
  std::size_t find_line_end(std::size_t from);
  /// Uses up what has been passed, and shows `size` bytes after it.
  void move_window(std::size_t size, std::size_t least);
  [[nodiscard]] std::uint64_t offset() const { return reader_.offset() + at_; }

  std::string name_;
  Reader reader_;
  std::optional<LineIndex> lines_;
  std::uint64_t first_offset_ = reader_.offset();
  std::string_view text_;  ///< what the reader has shown
  std::size_t at_ = 0;
  bool after_return_ = false;
  std::uint64_t first_line_ = 1;
  std::uint64_t line_ = first_line_;
  std::uint64_t column_ = 1;
  std::uint64_t word_column_ = 1;
};

}  // namespace loyd
