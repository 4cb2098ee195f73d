// The head of a file as text: its lines, and the skipping of what comes before the data.
#pragma once

#include "files/reader.hpp"
#include "frame/input_file.hpp"

namespace loyd {

/// Reads lines without using them up, and waits for no more of a pipe than it is asked for.
class HeadText {
 public:
  HeadText(Reader& reader, std::size_t most_bytes) : reader_(reader), most_bytes_(most_bytes) {}

  /// The next line that is not empty. There is none at the end of the file or of the bytes allowed.
  /// It is valid until the reader is used again.
  std::optional<std::string_view> next();
  /// The same, but it must have a word.
  std::optional<std::string_view> next_with_word(const Dialect& dialect);

  /// The bytes up to the end of the last line, with the first byte of its line end.
  [[nodiscard]] std::size_t offset() const { return offset_; }

 private:
  Reader& reader_;
  std::size_t most_bytes_;
  std::size_t offset_ = 0;
};

/// The words of a line, or of other text with a readable byte before it.
std::vector<Word> words_of(std::string_view text, const Dialect& dialect);

/// `text` is the start of what has not been used up.
Place place_after(const InputFile& file, std::string_view text);

/// Uses up bytes that the reader has shown, and notes in `file` where its text now starts.
void skip_head(Reader& reader, InputFile& file, std::size_t bytes);

/// Completes `file.head`, once all has been skipped. Returns the text that follows, until the reader is used again.
std::string_view keep_head(Reader& reader, InputFile& file);

}  // namespace loyd
