// From argv to Arguments.
#pragma once

#include <variant>

#include "cli/commands.hpp"

namespace loyd {

/// The arguments, or the text to print for --help or --version. Throws FaultError for a usage error.
std::variant<Arguments, std::string> parse_command_line(int count, const char* const* words);

}  // namespace loyd
