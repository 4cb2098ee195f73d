// Decides a file's format, size and running numbers from its head, once, before it is cut into chunks.
#pragma once

#include "files/reader.hpp"
#include "frame/input_file.hpp"

namespace loyd {

/// Fills in `file`, whose name and options are set. Throws FaultError if the head does not tell.
void detect_layout(Reader& reader, InputFile& file);

}  // namespace loyd
