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

inline bool has_control_byte(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char byte) { return byte < ' '; });
}

/// Without spaces and in capitals. Texts that are then equal are the same answer.
std::string folded(std::string_view text);

class AnswerReader {
 public:
  /// With `threads`, a large file is prepared for reading ahead. Throws FaultError, as `next` does.
  explicit AnswerReader(const std::string& path, std::optional<unsigned> threads = {});

  // Reading ahead: a second reader starts, on any thread, at the line where a batch's answers probably start. If the
  // first then arrives just there, it can go on from where the second has stopped.
  [[nodiscard]] bool can_read_ahead() const { return lines_.has_value(); }
  AnswerReader(const AnswerReader& whole, std::uint64_t lines_before);
  /// Passes the rest of a line end, and with `passes_space` any white space, as far as that gets it there.
  bool reaches(const AnswerReader& ahead, bool passes_space);
  void go_on_after(const AnswerReader& ahead);

  /// The next word, which is empty at the end. Valid until the next call.
  std::string_view next();

  /// Whether white space or the end comes next. It may not after a very long word, of which `next` gives a part.
  bool is_at_gap() { return !has(1) || is_space(text_[at_]); }

  /// Passes these whole lines if they come next, byte for byte, and else nothing but white space.
  bool skip_lines(std::string_view lines);

  /// Passes white space, line ends too. False if the file ends there.
  bool skip_space();
  /// The next piece of the current line, spaces and all. Empty at its end. Valid until the next call.
  std::string_view next_in_line();
  /// Passes the end of the current line.
  void end_line();
  /// Passes the next line if it has nothing but white space, and else the white space at its start.
  void skip_empty_line();

  // The place of the next byte.
  [[nodiscard]] std::uint64_t line() const { return line_; }
  [[nodiscard]] std::uint64_t column() const { return column_; }

  /// The place of the last word, or of the end.
  [[nodiscard]] Place place() const { return Place(name_, line_, word_column_); }

 private:
  /// Whether `size` bytes are there, after waiting for them if need be.
  bool has(std::size_t size);
  void pass_space();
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
  std::uint64_t line_ = 1;
  std::uint64_t column_ = 1;
  std::uint64_t word_column_ = 1;
};

}  // namespace loyd
