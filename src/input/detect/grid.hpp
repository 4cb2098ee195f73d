// Boards in cells: drawn with lines, or saved by a spreadsheet.
#pragma once

#include "files/reader.hpp"
#include "frame/input_file.hpp"

namespace loyd {

/// Looks at the first board. Empty if the file is no such grid, and can be read as plain words.
std::optional<InputTable> detect_grid(Reader& reader, const InputFile& file);

/// On a board, a spreadsheet's #N/A starts a comment. Where the rows tell the size, that could leave a smaller board.
void refuse_error_values(Reader& reader, const InputFile& file);

}  // namespace loyd
