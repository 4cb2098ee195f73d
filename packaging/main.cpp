// Writes the man page and the shell completions into the current folder.
#include <fstream>
#include <iostream>

#include "documents.hpp"

namespace {

bool save(const char* name, const std::string& text) {
  std::ofstream file(name);
  file << text;
  file.close();
  if (file.fail()) std::cerr << "cannot write " << name << '\n';
  return !file.fail();
}

}  // namespace

int main() {
  const bool saved = save("loyd.1", loyd::man_page()) && save("loyd.bash", loyd::bash_completion()) &&
                     save("_loyd", loyd::zsh_completion());
  return saved ? 0 : 1;
}
