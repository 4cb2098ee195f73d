// The files that describe the command line. All come from the table of commands, so they cannot drift from it.
#pragma once

#include <string>
#include <string_view>

namespace loyd {

std::string man_page();
std::string bash_completion();
std::string zsh_completion();

/// `text` with `escape` before each of its characters that is in `special`.
inline std::string escaped(std::string_view text, std::string_view special, std::string_view escape = "\\") {
  std::string result;
  for (const char character : text) {
    if (special.find(character) != std::string_view::npos) result += escape;
    result += character;
  }
  return result;
}

}  // namespace loyd
