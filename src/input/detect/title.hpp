// What stands above a file's first number: a byte-order mark, a header, title lines, and the name in "board = [[".
#pragma once

#include "files/reader.hpp"
#include "frame/input_file.hpp"

namespace loyd {

/// Lines that are skipped, for the one warning that names them.
class TitleLines {
 public:
  void add(std::uint64_t line, std::string_view text);
  /// Throws instead if the options allow no title.
  void warn(InputFile& file) const;

 private:
  std::vector<std::string> first_texts_;
  std::uint64_t first_line_ = 0;
  std::uint64_t last_line_ = 0;
};

void skip_byte_order_marks(Reader& reader, const ReadOptions& options);

/// Uses up the header and the title of a file that is no table. Throws if the options allow no title, or if a line is
/// likelier to be data with a typo.
void skip_title(Reader& reader, InputFile& file);

/// The word that `text` starts with, if that is likelier a spreadsheet's error value, such as #DIV/0! or ####, than
/// the start of a comment. Else it is empty.
std::string_view error_value_of(std::string_view text);

/// Whether a word holds a letter of any script.
bool holds_letter(std::string_view word);
/// The first few in quotes, with commas between.
std::string quoted_list(const std::vector<std::string>& texts);

}  // namespace loyd
