// The delimiter, the header and the chosen columns of a CSV or TSV table.
#pragma once

#include "files/reader.hpp"
#include "frame/input_file.hpp"

namespace loyd {

/// Sets `file.table`, and uses up all that stands above the data. Throws FaultError if a chosen column is not there.
void detect_table(Reader& reader, InputFile& file);

/// The cells of the row that would be the header, if `head` were the start of a table.
std::vector<std::string> column_names(std::string_view head);

/// How many columns the first line numbers from 0, as pandas does, if it has more below it and no header above. Else 0.
std::size_t numbered_columns(Reader& reader, const InputFile& file);

}  // namespace loyd
