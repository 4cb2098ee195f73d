// Other programs, which are started from a list of words and never through a shell.
#pragma once

#include <optional>
#include <vector>

#include "process/process.hpp"

namespace loyd {

using CommandWords = std::vector<std::string>;

/// Splits at white space. Quotes and backslashes work as in a shell, but nothing is expanded. Empty for an open quote.
std::optional<CommandWords> split_command(std::string_view command);

/// Whether the path leads to a regular file that may be executed.
bool is_program(const std::string& path);
/// Looks for a program on the PATH as a shell does. Without one there, it returns the path in the current folder.
std::string find_program(const std::string& word);

/// The list that `exec` takes. It points into `words`.
std::vector<char*> exec_list(const CommandWords& words);

struct ProgramResult {
  int start_error = 0;  ///< the errno with which the program could not be started: ENOENT if it was not found
  Ending ending;
  std::string output;  ///< the first 64 KiB of its standard output and error together

  [[nodiscard]] bool is_success() const { return start_error == 0 && ending.is_success(); }
};

/// Runs a program to its end, with `variables` ("NAME=value") added to its environment.
ProgramResult run_program(const CommandWords& words, std::vector<std::string> variables = {});

}  // namespace loyd
