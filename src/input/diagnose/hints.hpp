// What to add to an error at the start of a file, whose likely cause is a wrong format.
#pragma once

#include "frame/input_file.hpp"

namespace loyd {

/// Adds what was assumed, and the other options under which the head of the file would be valid.
void add_format_hint(Fault& fault, const InputFile& file);

}  // namespace loyd
