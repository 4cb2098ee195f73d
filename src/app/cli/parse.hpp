// From argv to Arguments.
#pragma once

#include <variant>

#include "cli/problem_file.hpp"
#include "commands/command.hpp"

namespace loyd {

struct Invocation {
  Command command;
  Arguments arguments;

  /// Throws the fault that stops the job, if one does.
  [[nodiscard]] Status run() const;
};

/// Empty unless the line is one key with its value.
std::optional<ProblemKey> read_toml_line(std::string_view line);

/// What to run, or the text to print for --help or --version. Throws FaultError for a usage error.
std::variant<Invocation, std::string> parse_command_line(int count, const char* const* words);

}  // namespace loyd
