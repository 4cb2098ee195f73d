// Lines that a spreadsheet may have meant otherwise, in a format with lengths: 1,234 for one number, and (5) for a
// negative one.
#pragma once

#include <vector>

#include "text/tokenise.hpp"

namespace loyd {

/// The first token of each such line among a passage's first `tokens`. The cutter keeps lines this short whole.
std::vector<BadWord> find_ambiguous_lines(const Passage& passage, const Dialect& dialect, std::size_t tokens);

}  // namespace loyd
