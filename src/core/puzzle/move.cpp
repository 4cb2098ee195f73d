#include "puzzle/move.hpp"

#include <algorithm>

#include "base/fault.hpp"

namespace loyd {

Letters parse_letters(std::string_view text) {
  // Without a quote or a backslash, a line of moves needs no escapes in a record.
  const auto is_fit = [&](char byte) {
    return byte > ' ' && byte <= '~' && byte != '"' && byte != '\\' && std::ranges::count(text, byte) == 1;
  };
  if (text.size() != 4 || !std::ranges::all_of(text, is_fit))
    fail("--letters must be four different letters, for up, down, left and right, not {}", quote(text));
  return Letters(text);
}

}  // namespace loyd
